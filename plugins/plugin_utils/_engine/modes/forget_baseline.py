"""forget_baseline.yml: removes the canaries and the client's copy, and sets the file aside, even a damaged one."""

from ..._policy.decision import Decision
from ..._reports.screen import Line
from .. import canaries
from ..plan import BaselineUse, Choice, Request
from ..state import Ending, State, Visit

HAS_REPORTS = False


def choose(_: Request) -> Choice:
    return Choice([canaries.suite_of("forget_baseline")], baseline_use=BaselineUse.FORGET)


def finish(state: State, decision: Decision) -> Ending:
    plan, path = state.plan, state.plan.baseline_path
    own, lines = canaries.outcome(state, decision)
    if cause := canaries.failure_of(own):
        return Ending(lines, f"The baseline was kept: {cause}", failed=True)
    message = f"The canaries in {canaries.folder(state)} are removed."
    try:
        if path.is_file():
            message += f" The baseline's file is now {path.replace(f'{path}.{plan.run}')}."
    except OSError as problem:
        return Ending(lines, f"{message} Cannot rename {path}: {problem.strerror}.", failed=True)
    holders = [
        found.host for visit in state.all(Visit) for found in visit.accounts.values() if found.baseline_copy["path"]
    ]
    keepers = [] if plan.leaves_copy else sorted(holders)
    return Ending([*lines, Line(""), Line(message)], "", failed=False, changed=True, keepers=keepers)
