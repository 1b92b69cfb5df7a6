"""Shows lines through Ansible's display, at once and in Ansible's colours."""

import time
from collections.abc import Iterable

from ansible import constants
from ansible.utils.display import Display

from .._judging.exceptions import Exceptions
from .._reports import screen
from .._reports.results import Status, TestResult
from .._suites.loading import PREFLIGHT
from .._suites.model import Test
from .._text import some
from .state import State

_QUIET_SECONDS = 10
_MOST_LINES_A_SUITE = 100
_COLOURS = {
    Status.PASSED: constants.COLOR_OK,
    Status.WARNED: constants.COLOR_WARN,
    Status.FAILED: constants.COLOR_ERROR,
    Status.ERROR: constants.COLOR_ERROR,
    Status.SKIPPED: constants.COLOR_SKIP,
}


def show(lines: Iterable[screen.Line]) -> None:
    for line in lines:
        Display().display(screen.printable(line.text), color=line.status and _COLOURS[line.status])


def say(*lines: str) -> None:
    show(map(screen.Line, lines))


def warn(message: str) -> None:
    Display().warning(screen.printable(message))


class Progress:
    """Shows one host's results as they come, and keeps them for the verdict."""

    def __init__(self, state: State) -> None:
        self.results: list[TestResult] = []
        self._state = state
        plan = state.plan
        self._sizes = {suite.name: len(suite.tests) * len(plan.hosts_of(suite, "")) for suite in plan.suites}
        self._spoke = time.monotonic()
        self._exceptions = Exceptions(plan.settings.waivers, plan.baseline.problems if plan.baseline else [])

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._state.add(*self.results)

    def ended(self, result: TestResult, test: Test | None = None) -> None:
        self._exceptions.apply(result, test)
        self.results.append(result)
        position = "" if result.suite == PREFLIGHT else f"{self._state.count_one()}/{sum(self._sizes.values())}"
        verbose = Display().verbosity > 0
        is_routine = result.status in (Status.PASSED, Status.SKIPPED) and not result.retry_note
        if verbose or not is_routine or 0 < self._sizes.get(result.suite, 0) < _MOST_LINES_A_SUITE:
            self._show(screen.test_lines(result, position, result.host != self._state.client, verbose))

    def suite_ended(self, name: str) -> None:
        if self._sizes[name] >= _MOST_LINES_A_SUITE:
            self._show([screen.suite_line([each for each in self.results if each.suite == name])])

    def waiting_for(self, names: list[str]) -> None:
        if time.monotonic() - self._spoke >= _QUIET_SECONDS:
            self._show([screen.Line(f"        running: {some(names, 3)}")])

    def _show(self, lines: list[screen.Line]) -> None:
        self._spoke = time.monotonic()
        show(lines)
