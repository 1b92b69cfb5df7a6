"""Shows lines through Ansible's display, at once and in Ansible's colours."""

import atexit
import pickle
import time
from collections.abc import Iterable
from pathlib import Path

from ansible import constants
from ansible.utils.display import Display

from .._judging.exceptions import Exceptions
from .._reports import screen
from .._reports.results import Status, TestResult
from .._suites.loading import PREFLIGHT
from .._suites.model import Test
from .._text import printable, shorten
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


class _Screen:
    spoke = 0.0
    last_waits_in: Path | None = None  # Ansible's workers are forks, so they see what its main process has set


def show(lines: Iterable[screen.Line]) -> None:
    _Screen.spoke = time.monotonic()
    for line in lines:
        Display().display(printable(line.text).replace("\n", "\\n"), color=line.status and _COLOURS[line.status])


def keep_last_screen_last() -> None:
    """For Ansible's main process. Its recap has a line for each host, and would push the verdict out of sight."""
    if _Screen.last_waits_in is None:
        path = _Screen.last_waits_in = Path(constants.DEFAULT_LOCAL_TMP) / "last-screen"
        atexit.register(lambda: show(pickle.loads(path.read_bytes()) if path.exists() else []))


def show_last(lines: list[screen.Line]) -> None:
    if _Screen.last_waits_in and not _Screen.last_waits_in.exists():
        _Screen.last_waits_in.write_bytes(pickle.dumps(lines))
    else:
        show(lines)


def sign_of_life(what: str) -> None:
    if time.monotonic() - _Screen.spoke >= _QUIET_SECONDS:
        say(f"        running: {shorten(what, 100)}")


def say(*lines: str) -> None:
    show(map(screen.Line, lines))


def warn(message: str) -> None:
    Display().warning(printable(message))


class Progress:
    """Shows one host's results as they come, and keeps them for the verdict."""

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
        verbose = Display().verbosity > 0
        is_routine = result.status in (Status.PASSED, Status.SKIPPED) and not result.retry_note
        if verbose or not is_routine or 0 < self._sizes.get(result.suite, 0) < _MOST_LINES_A_SUITE:
            show(screen.test_lines(result, position, result.host != self._state.client, verbose))

    def suite_ended(self, name: str) -> None:
        if self._sizes[name] >= _MOST_LINES_A_SUITE:
            show([screen.suite_line([each for each in self.results if each.suite == name])])
