"""Watches a call to a host. Ansible would wait for ever, in silence, on one that accepts a login and then hangs."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator


class Overdue(BaseException):
    """Raised when a call takes too long. It is no Exception, which a connection plugin would catch and retry."""


@contextlib.contextmanager
def watched(seconds: float, tick: Callable[[], None]) -> Iterator[None]:
    """Calls `tick` at the start and then every second. Ansible's own time-out owns the alarm signal."""
    deadline, caller, ended = time.monotonic() + seconds, threading.get_ident(), threading.Event()

    def watch() -> None:
        while not ended.wait(1):
            if time.monotonic() > deadline:
                return signal.pthread_kill(caller, signal.SIGUSR2)
            tick()

    def give_up(*_: object) -> None:
        if not ended.is_set():
            raise Overdue

    tick()
    signal.signal(signal.SIGUSR2, give_up)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
