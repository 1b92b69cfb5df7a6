"""Carries out one stage for the action run_stage."""

import contextlib
import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._ansible import console, filters
from .._ansible.host import Host, controller_folder
from .._compare import comparators
from .._model.errors import Refusal
from . import modes, refusal
from .plan import Plan
from .stages import (
    assign,
    cleanup,
    conclude,
    discover,
    examine,
    execute,
    keep,
    plan,
    read,
    reread,
    rules,
    scout,
    survey,
    verdict,
)
from .state import State

_STAGES: dict[str, Callable[[Host, State], dict[str, Any]]] = {
    stage.__name__.rpartition(".")[2]: stage.run
    for stage in (
        *(scout, discover, assign, read, survey, rules, execute),
        *(reread, examine, conclude, keep, verdict, cleanup),
    )
}
STAGES = ("plan", *_STAGES)


def run(action: Any, variables: dict[str, Any], stage: str, mode: str, folder: str) -> dict[str, Any]:
    """Runs one stage, and returns the task's result.

    `folder` is that of the run's state. The stages of cleanup.yml share Ansible's own temporary folder.
    """
    # This is a short-lived fork. Python would scan Ansible's whole heap for cycles, again and again as results pile up.
    gc.freeze()
    gc.set_threshold(100_000)
    comparators.filter_finders.add(filters.find)
    state = State(Path(folder) if folder else controller_folder())
    try:
        host = Host(action, variables)
        with contextlib.suppress(Refusal):  # a stage that needs the settings says what is wrong with them
            console.hide(host.settings.hidden)
        result = plan.run(host, mode) if stage == "plan" else _STAGES[stage](host, state)
    except Refusal as problem:
        made = next(iter(state.all(Plan)), None)
        if made and modes.named(made.mode).HAS_REPORTS:
            return refusal.refuse(problem, made.run, made.started, made.folder)
        return refusal.refuse(problem, "", 0, None)
    from_modules = {"ansible_facts": host.ansible_facts, "warnings": host.warnings}
    return {key: value for key, value in from_modules.items() if value} | {"changed": False} | result
