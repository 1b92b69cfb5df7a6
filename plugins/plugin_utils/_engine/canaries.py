"""What baseline.yml and forget_baseline.yml share: each has a suite that handles the canaries, those in HDFS first."""

import functools
import posixpath
from dataclasses import replace
from typing import NamedTuple

from ...module_utils._services.declared import SERVICES
from .._facts.baseline import CANARY_FOLDER
from .._formats import loading
from .._model.results import Status, TestResult
from .._model.suite import Suite, Test
from .._policy.decision import Decision
from .._reports import screen
from .._steps.requirements import FACTS
from .state import Leftovers, State

_IN_HDFS = "canaries"  # the id of the test on which all depends


class Outcome(NamedTuple):
    in_hdfs: list[TestResult]
    in_services: list[tuple[Test, TestResult]]  # of those that are configured
    lines: list[screen.Line]  # the run's problems and leftovers


def of_services(skip_tags: list[str]) -> list[Suite]:
    """The services' suites, without the tests that the tags leave out."""
    suites = loading.load(list(SERVICES))
    return [replace(s, tests=tuple(t for t in s.tests if (t.tags | {s.name}).isdisjoint(skip_tags))) for s in suites]


def suite_of(mode: str, services: list[Suite]) -> Suite:
    """The tests for HDFS, and then the services' tests for this mode. One that reads another's canary comes last."""
    own = _for_hdfs(mode)
    theirs = [test for suite in services for test in suite.tests if test.during == mode]
    theirs.sort(key=lambda test: len(test.requires & SERVICES.keys()))
    # Without the canaries in HDFS there is no baseline, and nothing may be left for it elsewhere.
    names = {test.id: test.name for test in (*own.tests, *theirs) if mode == "baseline"}
    for position, test in enumerate(theirs):
        others = sorted(test.requires & names.keys() - {test.id})
        needs = [names[each] for each in (_IN_HDFS, *others) if each in names]
        theirs[position] = replace(test, needs=(*needs, *test.needs), requires=test.requires | {FACTS})
    return replace(own, tests=(*own.tests, *theirs))


@functools.cache
def _for_hdfs(mode: str) -> Suite:
    (suite,) = loading.load([str(loading.BUILT_IN_FOLDER / "baselining" / f"{mode}.yml")])
    return suite


def folder(state: State) -> str:
    """Where the canaries are: where the baseline says, or else beside the run's scratch folder."""
    return state.plan.canary_folder or posixpath.join(state.all(Leftovers)[0].hdfs_dir, CANARY_FOLDER)


def outcome(state: State, decision: Decision) -> Outcome:
    suite, client = state.plan.suites[-1], state.discovery(state.client)
    pairs = list(zip(suite.tests, (each for each in decision.results if each.suite == suite.name), strict=True))
    configured = client.services.keys() if client else set()
    left = [screen.Line(f"NOT removed: {each.host}: {item}") for each in state.all(Leftovers) for item in each.items]
    return Outcome(
        [result for test, result in pairs if not test.during],
        [(test, result) for test, result in pairs if test.during and test.requires & SERVICES.keys() <= configured],
        screen.problem_lines(decision.results) + left,
    )


def failure_of(own: list[TestResult]) -> str:
    """Why the canaries in HDFS were not handled. It is empty if they were."""
    (needed,) = (each for each in own if each.id == _IN_HDFS)
    if needed.status is Status.PASSED:
        return ""
    return next((each for each in own if each.status in (Status.FAILED, Status.ERROR)), needed).message.splitlines()[0]
