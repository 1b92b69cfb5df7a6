"""forget_baseline.yml: removes the canaries, and sets the baseline's file aside, even a damaged one."""

from ..._facts import baseline
from ..._model.results import Status
from ..._policy.decision import Decision
from ..._reports.screen import Line
from .. import canaries
from ..plan import Choice, Request
from ..state import Ending, State

HAS_REPORTS = False


def choose(request: Request) -> Choice:
    suite = canaries.suite_of("forget_baseline")
    return Choice([suite], canary_folder=baseline.canary_folder_in(request.baseline_path))


def finish(state: State, decision: Decision) -> Ending:
    plan, path = state.plan, state.plan.baseline_path
    own, lines = canaries.outcome(state, decision)
    if own.status is not Status.PASSED:
        return Ending(lines, f"The baseline was kept: {own.message.splitlines()[0]}", failed=True)
    message = f"The canaries in {canaries.folder(state)} are removed."
    try:
        if path.is_file():
            message += f" The baseline's file is now {path.replace(f'{path}.{plan.run}')}."
    except OSError as problem:
        return Ending(lines, f"{message} Cannot rename {path}: {problem.strerror}.", failed=True)
    return Ending([*lines, Line(""), Line(message)], "", failed=False, changed=True)
