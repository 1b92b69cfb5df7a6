"""What baseline.yml and forget_baseline.yml do differently from smoke.yml: their suites, and their last stage."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..._ansible import console
from ..._facts import baseline
from ..._formats import loading
from ..._model.errors import Refusal
from ..._model.results import Status, TestResult
from ..._model.suite import Suite
from ..._model.text import count
from ..._policy.waivers import problems_of
from ..._reports import screen
from .. import selection
from ..settings import Settings
from ..state import BASELINE, FORGET, Facts, Leftovers, State

_FORGET_IT = "ansible-playbook forget_baseline.yml"


def suites_for(purpose: str, path: Path, settings: Settings) -> list[Suite]:
    (own,) = loading.load([str(loading.BUILT_IN_FOLDER / "baselining" / f"{purpose}.yml")])
    if purpose == FORGET:
        return [own]
    if path.exists():
        raise Refusal(f"a baseline exists at {path}, and is never replaced. To take a new one, first run: {_FORGET_IT}")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):
        raise Refusal(f"cannot write the baseline in {path.parent}")
    health = selection.select(loading.load(["health"]), [], settings.skip_tags)
    return [*health, replace(own, tests=tuple(replace(test, keeps_output=True) for test in own.tests))]


def conclude(state: State, results: list[TestResult]) -> dict[str, Any]:
    plan = state.plan
    (own,) = [result for result in results if result.suite == plan.suites[-1].name]
    console.show(screen.problem_lines(results))
    console.say(*(f"NOT removed: {item}" for each in state.all(Leftovers) for item in each.items))
    if own.status is not Status.PASSED:
        what = "No baseline was taken" if plan.purpose == BASELINE else "The baseline was kept"
        return {"failed": True, "msg": f"{what}: {own.message.splitlines()[0]}"}
    path = plan.baseline_path
    try:
        if plan.purpose == BASELINE:
            files = json.loads(own.commands[0].stdout)
            taken = baseline.take(state.all(Facts)[0].document, plan.canary_folder, files, problems_of(results))
            baseline.save(taken, path)
            message = (
                f"The baseline is in {path}: {count(len(taken.datanodes), 'DataNode')}, {count(len(files), 'file')}"
            )
            message += f" and {count(len(taken.problems), 'known problem')}. Its canaries are in {plan.canary_folder}."
        else:
            message = f"The canaries in {plan.canary_folder} are removed."
            if path.exists():
                message += f" The baseline's file is now {path.replace(f'{path}.{plan.run}')}."
    except OSError as problem:
        return {
            "failed": True,
            "msg": f"Cannot write {path}: {problem.strerror}. Remove the canaries with: {_FORGET_IT}",
        }
    console.say("", message)
    return {"changed": True}
