"""Shows lines through Ansible's display, at once, in Ansible's colours and without secrets."""

import atexit
import contextlib
import functools
import os
import pickle
import select
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.utils.display import Display

from .._model.results import Status
from .._model.secrets import Secrets
from .._model.text import printable, shorten
from .._reports import screen

_QUIET_SECONDS = 10
_MOST_VERBOSITY_WITHOUT_OUTPUT = 2
_COLOURS = {
    Status.PASSED: constants.COLOR_OK,
    Status.WARNED: constants.COLOR_WARN,
    Status.FAILED: constants.COLOR_ERROR,
    Status.ERROR: constants.COLOR_ERROR,
    Status.SKIPPED: constants.COLOR_SKIP,
}


class _Screen:
    last_output = 0.0
    secrets = Secrets()
    last_screen_file: Path | None = None  # Ansible's workers are forks, so they see what its main process has set


def hide(secrets: Secrets) -> None:
    _Screen.secrets = secrets


def secrets() -> Secrets:
    return _Screen.secrets


def shown(text: str) -> str:
    """The text without the secrets of this task's host."""
    return _Screen.secrets.shown(text)


def show(lines: Iterable[screen.Line]) -> None:
    _Screen.last_output = time.monotonic()
    for line in lines:
        Display().display(_text(line), color=line.status and _COLOURS[line.status], stderr=_prints_json())


def _text(line: screen.Line) -> str:
    return printable(line.text).replace("\n", "\\n")


def _prints_json() -> bool:
    return "json" in _callback()


def _callback() -> str:
    return str(constants.DEFAULT_STDOUT_CALLBACK).rpartition(".")[2]


def _is_read_by_a_program() -> bool:
    return _prints_json() or _callback() == "awx_display"


def keep_last_screen_last() -> None:
    """Moves the last screen below the recap, which has a line for each host. Call it in Ansible's main process."""
    if _Screen.last_screen_file is None and not _is_read_by_a_program():
        path = _Screen.last_screen_file = Path(constants.DEFAULT_LOCAL_TMP) / "last-screen"
        atexit.register(lambda: show(pickle.loads(path.read_bytes()) if path.exists() else []))


def show_last(lines: list[screen.Line]) -> dict[str, Any]:
    """Returns what the task's result gets of it."""
    if _Screen.last_screen_file and not _Screen.last_screen_file.exists():
        _Screen.last_screen_file.write_bytes(pickle.dumps(lines))
    else:
        show(lines)
    return {"screen": list(map(_text, lines))} if _is_read_by_a_program() else {}


@functools.cache
def outlast_a_closed_pipe() -> None:
    """Discards output once its reader has gone, as after `| head`. Call it in Ansible's main process.

    The thread that shows the workers' lines also collects their results. It ends at a failed write, and Ansible then
    waits for ever.
    """
    display = Display().display

    def display_or_discard(*arguments: Any, **options: Any) -> None:
        try:
            display(*arguments, **options)
        except BrokenPipeError:
            streams = select.poll()
            for descriptor in (1, 2):
                streams.register(descriptor, select.POLLERR)
            for descriptor, _ in streams.poll(0):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)

    Display().display = display_or_discard


@contextlib.contextmanager
def unlogged() -> Iterator[None]:
    """Keeps hosts' answers out of Ansible's verbose output.

    From -vvv on, Ansible shows and logs all that a host answers, which can hold secrets.
    """
    levels = {name: getattr(Display(), name, 0) for name in ("verbosity", "log_verbosity")}
    for name, level in levels.items():
        setattr(Display(), name, min(level, _MOST_VERBOSITY_WITHOUT_OUTPUT))
    try:
        yield
    finally:
        for name, level in levels.items():
            setattr(Display(), name, level)


def sign_of_life(what: str) -> None:
    if time.monotonic() - _Screen.last_output >= _QUIET_SECONDS:
        say(f"        running: {shorten(what, 100)}")


def say(*lines: str) -> None:
    show(screen.Line(shown(line)) for line in lines)


def is_verbose() -> bool:
    return bool(Display().verbosity)


def warn(message: str) -> None:
    Display().warning(printable(shown(message)))
