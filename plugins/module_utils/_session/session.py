"""A detached process that takes orders from the controller, and cleans up by itself if the controller goes quiet.

The controller polls a socket in the scratch folder. A request is one line of JSON with the `orders` to run, the
number of events `seen`, whether to `close`, and the seconds of `patience` to have until the next request. The reply
lists the later events. Repeating a request is harmless.
"""

import contextlib
import json
import os
import signal
import socket
import threading
import time
from typing import Any, Dict, List, Set

from .._steps.records import CommandSet, Order, encode
from .executor import Executor
from .workspace import Workspace

PATIENCE_SECONDS = 40  # at the least; with the clean-up, that is within a minute
RECONNECT_SECONDS = 20  # after a poll that was cut off, as by Ctrl-C
_POLL_SECONDS = 2.0

# The controller runs this file with a request. A login shell such as tcsh could not be given several lines.
# A socket's path must be short.
# The last line tells the session that the reply got as far as the connection.
POLL_FILE = "poll.py"
_POLL_SCRIPT = """
import base64, os, socket, sys, zlib
os.chdir(os.path.dirname(sys.argv[0]))
link = socket.socket(socket.AF_UNIX)
link.settimeout(300)
link.connect("session")
link.sendall(sys.argv[1].encode() + b"\\n")
sys.stdout.buffer.write(b"\\nREPLY " + base64.b64encode(zlib.compress(link.makefile("rb").read(), 1)) + b"\\n")
sys.stdout.flush()
link.sendall(b"delivered")
"""


def detach(workspace: Workspace, command_sets: List[CommandSet], parallel: int, patience: float) -> None:
    os.chdir(workspace.folder)
    with open(POLL_FILE, "w", encoding="ascii") as script:
        script.write(_POLL_SCRIPT)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind("session")
    listener.listen(4)
    os.chdir("/")
    ready, says_ready = os.pipe()
    if os.fork():
        # Once the module returns, a terminal's hang-up reaches all that is still in its session.
        os.close(says_ready)
        os.read(ready, 1)
        return
    try:
        os.setsid()
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nothing, descriptor)
        os.close(says_ready)
        _Session(workspace, command_sets, parallel).serve(listener, patience)
    finally:
        os._exit(0)


class _Session:
    def __init__(self, workspace: Workspace, command_sets: List[CommandSet], parallel: int) -> None:
        self._workspace = workspace
        self._executor = Executor(workspace, command_sets, parallel, self._record)
        self._preparing = threading.Thread(target=self._prepare, args=(command_sets,))
        self._ordered: Set[Order] = set()
        self._events: List[List[Any]] = []
        self._events_dropped = 0
        self._news = threading.Condition()
        self._ending = False
        self._closed = False

    def serve(self, listener: socket.socket, patience: float) -> None:
        signal.signal(signal.SIGTERM, lambda *_: setattr(self, "_ending", True))
        self._preparing.start()
        listener.settimeout(0.5)
        give_up = time.monotonic() + patience
        try:
            while not self._ending and time.monotonic() < give_up:
                with contextlib.suppress(OSError, ValueError), listener.accept()[0] as link:
                    link.settimeout(RECONNECT_SECONDS)
                    with link.makefile("rb") as reader:
                        request = json.loads(reader.readline().decode())
                        reply = json.dumps(self._answer(request)).encode()
                        give_up = time.monotonic() + RECONNECT_SECONDS
                        link.sendall(reply)
                        link.shutdown(socket.SHUT_WR)
                        link.settimeout(request["patience"])
                        if reader.read():
                            give_up = time.monotonic() + request["patience"]
        finally:
            listener.close()
            self._close()

    def _answer(self, request: Dict[str, Any]) -> List[List[Any]]:
        orders = [order for order in map(Order._make, request["orders"]) if order not in self._ordered]
        self._ordered.update(orders)
        self._executor.submit(orders)
        if request["close"]:
            self._close()
        with self._news:
            del self._events[: request["seen"] - self._events_dropped]
            self._events_dropped = request["seen"]
            self._news.wait_for(lambda: any(kind != "started" for kind, _ in self._events), _POLL_SECONDS)
        # Many quick tests then share one poll.
        self._executor.wait_until_idle(0.5 if self._executor.backlog > 100 else 0.1)
        with self._news:
            return list(self._events)

    def _prepare(self, command_sets: List[CommandSet]) -> None:
        try:
            self._record("prepared", self._workspace.prepare(command_sets))
        except Exception as error:  # the controller waits for one event or the other
            self._record("crashed", repr(error))

    def _record(self, kind: str, detail: Any) -> None:
        with self._news:
            self._events.append([kind, encode(detail)])
            self._news.notify_all()

    def _close(self) -> None:
        if not self._closed:
            self._closed = self._ending = True
            self._workspace.closing.set()
            self._preparing.join()
            self._executor.stop()
            self._record("closed", [self._workspace.close(), self._workspace.of_dead_runs])
