"""The helper's JVM, which runs Hadoop's shell commands without a start-up for each. Server.java has the protocol."""

import base64
import contextlib
import json
import os
import select
import subprocess
import tempfile
import threading
import time
from typing import Any, Dict, List, Optional

from .._system.process import OUTPUT_LIMIT, Output, run_once, terminate, to_bytes, to_text
from .helper_jar import BASE64

_QUICK_START = "-XX:TieredStopAtLevel=1 -XX:-UsePerfData"
_NEVER = threading.Event()


class HelperError(Exception):
    pass


class NoAnswer(HelperError):
    """One of the helper's own commands failed, or ran out of time."""

    def __init__(self, output: Output) -> None:
        said = [line[len("Error: ") :] for line in output.stderr.splitlines() if line.startswith("Error: ")]
        silent = f"no answer in {output.duration:.0f} s" if output.rc is None else output.stderr.strip()[-300:]
        super().__init__(said[-1] if said else silent)
        self.output = output


class _Stopped(Exception):
    pass


def install(jar: str) -> None:
    with open(jar, "wb") as file:
        file.write(base64.b64decode(BASE64))


def ask_once(environment: Dict[str, str], jar: str, command: List[str], seconds: float = 60) -> List[Dict[str, Any]]:
    """Runs one of Main.java's commands in a JVM of its own. `jar` is where the helper may be written."""
    install(jar)
    options = f"{environment.get('HADOOP_CLIENT_OPTS', '')} -Djava.io.tmpdir={os.path.dirname(jar)} {_QUICK_START}"
    environment = dict(environment, HADOOP_CLIENT_OPTS=options)
    return _rows(run_once(["hadoop", "jar", jar, *command], environment, seconds, 8 * OUTPUT_LIMIT))


def _rows(output: Output) -> List[Dict[str, Any]]:
    if output.rc != 0:
        raise NoAnswer(output)
    try:
        return list(json.loads(output.stdout.rstrip().rpartition("\n")[2]))  # a site's scripts may print too
    except ValueError:
        raise HelperError("the `hadoop` command did not run the helper") from None


class Helper:
    def __init__(self, environment: Dict[str, str], jar: str, name: str) -> None:
        """`name` tells its log from that of another JVM on the same jar."""
        self.user = ""  # as Hadoop sees this account, once the JVM has started
        self._environment = environment
        self.jar = jar
        self._log = f"{jar}.{name}.log"
        self._process: Optional[subprocess.Popen] = None
        self._pending = bytearray()
        self._turn = threading.Lock()

    @property
    def pid(self) -> Optional[int]:
        return self._process.pid if self._process else None

    def ask(self, command: List[str], seconds: float, stop: Optional[threading.Event] = None) -> List[Dict[str, Any]]:
        """Runs one of Main.java's commands, and returns its rows. Raises HelperError."""
        return _rows(self._own("Main", command, seconds, stop))

    def shell(self, arguments: List[str], seconds: float) -> Output:
        """Runs `hadoop fs`."""
        return self._own("FsShell", arguments, seconds, None)

    def _own(self, tool: str, arguments: List[str], seconds: float, stop: Optional[threading.Event]) -> Output:
        """Runs a command of the run's own. Each of those is bounded, so its time begins when it has its turn."""
        with self._turn:
            try:
                return self._exchange([tool, "/", "", "", *arguments], time.monotonic() + seconds, stop or _NEVER)
            except (HelperError, OSError) as problem:
                return Output(1, "", f"Error: {problem}", [], 0.0)

    def start(self, deadline: float, stop: threading.Event) -> None:
        self.call([], deadline, stop)

    def call(self, request: List[str], deadline: float, stop: threading.Event) -> Output:
        """Runs one command in the JVM. A command that does not end costs the JVM, and the next one gets a new JVM."""
        if not self._turn.acquire(timeout=max(0.0, deadline - time.monotonic())):
            raise HelperError("another test's command kept the helper's JVM until this test's time was up")
        try:
            return self._exchange(request, deadline, stop)
        finally:
            self._turn.release()

    def _exchange(self, request: List[str], deadline: float, stop: threading.Event) -> Output:
        started = time.monotonic()
        stopped = Output(None, "", "", [], 0.0)
        try:
            if self._process is None:
                self._launch()
                self.user = to_text(self._reply(deadline, stop)[0])
            if not request:
                return stopped
            self._send(request)
            reply = self._reply(deadline, stop)
        except _Stopped:
            self.close()
            return stopped._replace(duration=round(time.monotonic() - started, 3))
        if len(reply) == 1:
            raise HelperError(to_text(reply[0]))
        rc, *streams = reply
        truncated = [name for name, data in zip(("stdout", "stderr"), streams) if len(data) > OUTPUT_LIMIT]
        stdout, stderr = (to_text(data[:OUTPUT_LIMIT]) for data in streams)
        return Output(int(rc), stdout, stderr, truncated, round(time.monotonic() - started, 3))

    def close(self) -> None:
        if self._process:
            terminate(self._process.pid)
            with contextlib.suppress(OSError), self._process:
                self._process, self._pending = None, bytearray()

    def _launch(self) -> None:
        # Driver tests use its working directory as a container's, so each JVM gets an empty one.
        folder = tempfile.mkdtemp(prefix="working-", dir=os.path.dirname(self._log))
        with open(self._log, "wb") as log:
            self._process = subprocess.Popen(
                ["hadoop", "jar", self.jar, "serve"],  # not by the classpath, which a site may overwrite
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=folder,
                env={to_bytes(name): to_bytes(value) for name, value in self._environment.items()},
                start_new_session=True,
            )

    def _send(self, words: List[str]) -> None:
        assert self._process and self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # the reading then says why
            self._process.stdin.write(b" ".join(base64.b64encode(to_bytes(word)) for word in words) + b"\n")
            self._process.stdin.flush()

    def _reply(self, deadline: float, stop: threading.Event) -> List[bytes]:
        assert self._process and self._process.stdout
        has_line = b"\n" in self._pending
        while True:
            while has_line:
                line, _, self._pending = self._pending.partition(b"\n")
                has_line = b"\n" in self._pending
                if line.startswith(b"REPLY "):  # the launcher may print too
                    return [base64.b64decode(word) for word in line.split(b" ")[1:]]
            if time.monotonic() > deadline or stop.is_set():
                raise _Stopped
            if select.select([self._process.stdout], [], [], 0.1)[0]:
                chunk = os.read(self._process.stdout.fileno(), 1 << 20)
                if not chunk:
                    self.close()
                    with open(self._log, "rb") as log:
                        raise HelperError("the helper's JVM ended: " + to_text(log.read()[-300:]).strip())
                self._pending += chunk
                has_line = b"\n" in chunk
