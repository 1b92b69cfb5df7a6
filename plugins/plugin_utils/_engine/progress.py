"""Shows one host's results as they come, and keeps them for the verdict."""

from .._ansible import console
from .._formats.loading import PREFLIGHT
from .._model.results import Status, TestResult
from .._model.suite import Test
from .._policy.waivers import Exceptions
from .._reports import screen
from .state import State

_MOST_LINES_A_SUITE = 100


class Progress:
    def __init__(self, state: State) -> None:
        self.results: list[TestResult] = []
        self._state = state
        plan = state.plan
        self._sizes = {suite.name: len(suite.tests) * len(plan.hosts_of(suite, "")) for suite in plan.suites}
        known = plan.baseline.problems if plan.baseline else []
        self._exceptions = Exceptions(plan.settings.waivers, known, plan.settings.down_hosts)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._state.add(*self.results)

    def ended(self, result: TestResult, test: Test | None = None) -> None:
        self._exceptions.apply(result, test)
        self.results.append(result)
        position = "" if result.suite == PREFLIGHT else f"{self._state.count_one()}/{sum(self._sizes.values())}"
        verbose = console.is_verbose()
        is_routine = result.status in (Status.PASSED, Status.SKIPPED) and not result.retry_note
        if verbose or not is_routine or 0 < self._sizes.get(result.suite, 0) < _MOST_LINES_A_SUITE:
            console.show(screen.test_lines(result, position, result.host != self._state.client, verbose))

    def suite_ended(self, name: str) -> None:
        if self._sizes[name] >= _MOST_LINES_A_SUITE:
            console.show([screen.suite_line([each for each in self.results if each.suite == name])])
