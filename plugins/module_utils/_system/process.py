"""Runs commands under a deadline, captures their output, and ends everything that they started."""

import contextlib
import ctypes
import os
import re
import selectors
import signal
import subprocess
import sys
import tempfile
import threading
import time
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

OUTPUT_LIMIT = 16 * 1024 * 1024
_PIPE_GRACE = 0.5
_TERM_GRACE = 3.0
_PR_SET_CHILD_SUBREAPER = 36


class Output(NamedTuple):
    rc: Optional[int]  # None when the command was stopped
    stdout: str
    stderr: str
    truncated: List[str]
    duration: float
    details: Optional[Dict[str, Any]] = None  # a job's or driver's counters, status, pairs, thrown; a server's host
    stopped_at: str = ""  # the failing command, or bash's own complaint, that ended a script early
    missing: str = ""  # the name, in quotes, of a command that bash could not find and that no `||` provides for


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def to_text(data: bytes) -> str:
    # With "replace", two different invalid bytes would compare as equal.
    return data.decode("utf-8", "backslashreplace")


class Processes:
    """The commands of one test. What they leave in the background lives until `close`."""

    def __init__(self, environment: Dict[str, str], folder: str = "/", limit: int = OUTPUT_LIMIT) -> None:
        self._environment = {to_bytes(name): to_bytes(value) for name, value in environment.items()}
        self._folder = folder
        self._limit = limit
        # A leader is not reaped before `close`, so no stranger can be given its process group id.
        self._leaders: List[subprocess.Popen] = []

    def __enter__(self) -> "Processes":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self,
        argv: Sequence[str],
        deadline: float,
        stop: Optional[threading.Event] = None,
        variables: Optional[Dict[str, str]] = None,
    ) -> Output:
        started = time.monotonic()
        added = {to_bytes(name): to_bytes(value) for name, value in (variables or {}).items()}
        try:
            leader = subprocess.Popen(
                [to_bytes(word) for word in argv],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self._folder,
                env={**self._environment, **added},
                start_new_session=True,
            )
        except OSError as problem:
            return Output(127, "", f"{argv[0]}: {problem}", [], 0.0)
        self._leaders.append(leader)
        streams = {"stdout": bytearray(), "stderr": bytearray()}
        rc = _capture(leader, streams, self._limit, deadline, stop or threading.Event())
        if rc is None:
            terminate(leader.pid)
        return Output(
            rc,
            to_text(bytes(streams["stdout"][: self._limit])),
            to_text(bytes(streams["stderr"][: self._limit])),
            [name for name, data in streams.items() if len(data) > self._limit],
            round(time.monotonic() - started, 3),
        )

    def close(self) -> None:
        for leader in self._leaders:
            with contextlib.suppress(OSError):
                os.killpg(leader.pid, signal.SIGKILL)
            with contextlib.suppress(subprocess.TimeoutExpired):
                leader.wait(_TERM_GRACE)
            for pipe in filter(None, (leader.stdout, leader.stderr)):
                pipe.close()
        self._leaders = []


def run_once(argv: Sequence[str], environment: Dict[str, str], seconds: float, limit: int = OUTPUT_LIMIT) -> Output:
    with Processes(environment, limit=limit) as processes:
        return processes.run(argv, time.monotonic() + seconds)


@contextlib.contextmanager
def private_folder(prefix: str) -> Iterator[str]:
    """A temporary folder that is removed even if the connection drops. Only the main thread may ask for one."""
    before = {number: signal.signal(number, lambda *_: sys.exit(1)) for number in (signal.SIGHUP, signal.SIGTERM)}
    try:
        with tempfile.TemporaryDirectory(prefix=prefix, dir=plain_temporary_folder()) as folder:
            yield folder
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def plain_temporary_folder() -> str:
    """Hadoop splits options at blanks and reads local paths as URIs, so it cannot work below every folder."""
    usual = tempfile.gettempdir()
    return usual if re.fullmatch(r"[\w./@+-]+", usual, re.ASCII) else "/tmp"


def adopt_orphans() -> None:
    """Makes this process the parent of descendants that detach themselves, so that `end_orphans` finds them."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_orphans(but: Optional[int] = None) -> None:
    """Kills every remaining descendant but one. Call it only when no command is meant to be running."""
    deadline = time.monotonic() + _TERM_GRACE
    while time.monotonic() < deadline:
        children = [pid for pid, _, parent, _ in _process_table() if parent == os.getpid() and pid != but]
        if not children:
            return
        for pid in children:
            with contextlib.suppress(OSError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, os.WNOHANG)
        time.sleep(0.01)


def _capture(
    leader: subprocess.Popen, streams: Dict[str, bytearray], limit: int, deadline: float, stop: threading.Event
) -> Optional[int]:
    rc = None
    pause = 0.0002
    with selectors.PollSelector() as selector:
        for name, data in streams.items():
            selector.register(getattr(leader, name), selectors.EVENT_READ, data)
        while time.monotonic() < deadline and not stop.is_set():
            if selector.get_map():
                for key, _ in selector.select(0.05):
                    chunk = os.read(key.fd, 65536)
                    if not chunk:
                        selector.unregister(key.fileobj)
                    elif len(key.data) <= limit:
                        key.data.extend(chunk)
            elif rc is not None:
                break
            else:
                time.sleep(pause)
                pause = min(pause * 2, 0.05)
            if rc is None:
                rc = _exit_code(leader.pid)
                if rc is not None:
                    # A child in the background may hold the pipes open for ever.
                    deadline = time.monotonic() + _PIPE_GRACE
    return rc


def _exit_code(pid: int) -> Optional[int]:
    status = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    if status is None:
        return None
    return status.si_status if status.si_code == os.CLD_EXITED else 128 + status.si_status


def terminate(session: int) -> None:
    """Ends a whole session, since `timeout` and job control start new process groups within it."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        for pid in _living(session):
            with contextlib.suppress(OSError):
                os.kill(pid, number)
        deadline = time.monotonic() + _TERM_GRACE
        while _living(session):
            if time.monotonic() > deadline:
                break
            time.sleep(0.05)
        else:
            return


def _living(session: int) -> List[int]:
    return [pid for pid, state, _, its_session in _process_table() if its_session == session and state != b"Z"]


def _process_table() -> Iterator[Tuple[int, bytes, int, int]]:
    """Yields the id, state, parent and session of each process."""
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, ValueError), open(f"/proc/{name}/stat", "rb") as stat:
            state, parent, _, session = stat.read().rpartition(b")")[2].split()[:4]
            yield int(name), state, int(parent), int(session)
