"""Gives a run its baseline: the controller's file, or the copy that a client keeps if that is newer."""

import base64
import zlib

from .._ansible.host import Host
from .._facts import baseline
from .._facts.baseline import Baseline
from .._model.errors import Refusal
from .plan import BaselineOutline, BaselineUse, Plan
from .state import BaselineCopy, Discovery, State

FORGET_IT = "ansible-playbook forget_baseline.yml"


def load(plan: Plan) -> Baseline | None:
    """Reads the controller's file, if the run has a use for it. Raises Refusal."""
    path, use = plan.baseline_path, plan.choice.baseline_use
    if use is BaselineUse.TAKE and path.exists():
        raise _exists(str(path))
    if use is BaselineUse.FORGET and path.is_file():
        plan.canary_folder = baseline.canary_folder_in(path.read_bytes())
        plan.canary_names = baseline.canary_names_in(path.read_bytes())
    return _outlined(plan, baseline.load(path), "") if use is BaselineUse.COMPARE and path.exists() else None


def fetch_copy(host: Host, state: State, found: Discovery) -> None:
    """Fetches this account's copy, if it has one that the run needs and no other host has given. Raises HostError."""
    plan, copy = state.plan, found.baseline_copy
    is_newer = not plan.settings.baseline and copy["taken"] > (plan.baseline.taken + 1 if plan.baseline else 0)
    is_needed = plan.choice.baseline_use is BaselineUse.FORGET or (plan.choice.baseline_use and is_newer)
    if copy["path"] and is_needed and not state.get(BaselineCopy, str(copy["taken"])):
        content = host.module("baseline_copy", action="read", names=[copy["path"]])["content"]
        state.add(BaselineCopy(f"{host.name}:{copy['path']}", copy["taken"], content), key=str(copy["taken"]))


def adopt_copy(state: State) -> None:
    """Lets the run use the newest copy that was fetched. Raises Refusal."""
    plan, copy = state.plan, max(state.all(BaselineCopy), key=lambda each: each.taken, default=None)
    if copy is None:
        return
    content = zlib.decompress(base64.b64decode(copy.content))
    if plan.choice.baseline_use is BaselineUse.TAKE:
        raise _exists(copy.source)
    if plan.choice.baseline_use is BaselineUse.FORGET:
        folder = baseline.canary_folder_in(content)
        plan.leaves_copy = bool(plan.settings.baseline) and plan.canary_folder not in ("", folder) and bool(folder)
        plan.canary_folder = plan.canary_folder if plan.leaves_copy else folder or plan.canary_folder
        plan.canary_names = (
            plan.canary_names if plan.leaves_copy else baseline.canary_names_in(content) or plan.canary_names
        )
    else:
        kept = baseline.parse(content, copy.source)
        if not plan.baseline or kept.taken > plan.baseline.taken:
            state.add(_outlined(plan, kept, copy.source), key="baseline")
    state.add(plan, key="plan")


def packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


def _outlined(plan: Plan, loaded: Baseline, source: str) -> Baseline:
    plan.baseline = BaselineOutline(loaded.taken, loaded.problems, loaded.facts["run"]["services"], source)
    plan.canary_folder = loaded.canary_folder
    plan.canary_names = {name: each["canary"] for name, each in loaded.facts["services"].items() if each}
    return loaded


def _exists(place: str) -> Refusal:
    return Refusal(f"a baseline exists at {place}, and is never replaced. To take a new one, first run: {FORGET_IT}")
