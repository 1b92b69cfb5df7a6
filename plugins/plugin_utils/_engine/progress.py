"""Shows results as they come."""

from .._ansible import console
from .._model.results import PREFLIGHT, Status, TestResult
from .._reports import screen
from .state import State

_MOST_LINES_A_SUITE = 100


class Progress:
    def __init__(self, state: State) -> None:
        self._state = state
        plan = state.plan
        self._sizes = {suite.name: len(suite.tests) * len(plan.hosts_of(suite, "")) for suite in plan.suites}
        self._of_large_suites: dict[str, list[TestResult]] = {}

    def show(self, result: TestResult) -> None:
        position = "" if result.suite == PREFLIGHT else f"{self._state.count_one()}/{sum(self._sizes.values())}"
        verbose, size = console.is_verbose(), self._sizes.get(result.suite, 0)
        is_routine = result.status in (Status.PASSED, Status.SKIPPED) and not result.retry_note
        if verbose or not is_routine or 0 < size < _MOST_LINES_A_SUITE:
            console.show(screen.test_lines(result, position, result.host != self._state.client, verbose))
        if size >= _MOST_LINES_A_SUITE:
            self._of_large_suites.setdefault(result.suite, []).append(result)

    def show_large_suites(self) -> None:
        """Gives one line to each suite whose tests were too many for a line each."""
        console.show(map(screen.suite_line, self._of_large_suites.values()))
