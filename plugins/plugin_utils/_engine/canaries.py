"""What baseline.yml and forget_baseline.yml share: each has a suite whose last test handles the canaries."""

import posixpath

from .._facts.baseline import CANARY_FOLDER
from .._formats import loading
from .._model.results import Status, TestResult
from .._model.suite import Suite
from .._policy.decision import Decision
from .._reports import screen
from .state import Leftovers, State


def suite_of(mode: str) -> Suite:
    (suite,) = loading.load([str(loading.BUILT_IN_FOLDER / "baselining" / f"{mode}.yml")])
    return suite


def folder(state: State) -> str:
    """Where the canaries are: where the baseline says, or else beside the run's scratch folder."""
    return state.plan.canary_folder or posixpath.join(state.all(Leftovers)[0].hdfs_dir, CANARY_FOLDER)


def outcome(state: State, decision: Decision) -> tuple[list[TestResult], list[screen.Line]]:
    """That suite's results, and the lines that show the run's problems and leftovers."""
    own = [result for result in decision.results if result.suite == state.plan.suites[-1].name]
    left = [screen.Line(f"NOT removed: {each.host}: {item}") for each in state.all(Leftovers) for item in each.items]
    return own, screen.problem_lines(decision.results) + left


def failure_of(own: list[TestResult]) -> str:
    """Why the suite's last test, which handles the canaries, did not pass. It is empty if that did."""
    if own[-1].status is Status.PASSED:
        return ""
    return next((each for each in own if each.status in (Status.FAILED, Status.ERROR)), own[-1]).message.splitlines()[0]
