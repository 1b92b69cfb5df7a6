"""Shows lines through Ansible's display, at once and in Ansible's colours."""

import atexit
import pickle
import time
from collections.abc import Iterable
from pathlib import Path

from ansible import constants
from ansible.utils.display import Display

from .._model.results import Status
from .._model.text import printable, shorten
from .._reports import screen

_QUIET_SECONDS = 10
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


def is_verbose() -> bool:
    return bool(Display().verbosity)


def warn(message: str) -> None:
    Display().warning(printable(message))
