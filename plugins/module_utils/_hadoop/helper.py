"""The helper's JVM, which runs Hadoop's shell commands without a start-up for each. Server.java has the protocol."""

import base64
import contextlib
import os
import select
import subprocess
import threading
import time
from typing import Dict, List, Optional

from .._system.process import OUTPUT_LIMIT, Output, terminate, to_bytes, to_text


class HelperError(Exception):
    pass


class _Stopped(Exception):
    pass


class Helper:
    def __init__(self, environment: Dict[str, str], jar: str) -> None:
        self.user = ""  # as Hadoop sees this account, once the JVM has started
        classpath = ":".join(filter(None, [environment.get("HADOOP_CLASSPATH"), jar]))
        self._environment = dict(environment, HADOOP_CLASSPATH=classpath)
        if environment.get("SMOKE_DEBUG_PORT"):
            address = "127.0.0.1:" + environment["SMOKE_DEBUG_PORT"]
            agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=" + address
            self._environment["HADOOP_CLIENT_OPTS"] = f"{environment.get('HADOOP_CLIENT_OPTS', '')} {agent}"
        self.jar = jar
        self._log = jar + ".log"
        self._process: Optional[subprocess.Popen] = None
        self._pending = bytearray()
        self._turn = threading.Lock()

    def start(self, deadline: float, stop: threading.Event) -> None:
        self.call([], deadline, stop)

    def call(self, request: List[str], deadline: float, stop: threading.Event) -> Output:
        """Runs one command in the JVM. A command that does not end costs the JVM, and the next one gets a new JVM."""
        started = time.monotonic()
        stopped = Output(None, "", "", [], 0.0)
        if not self._turn.acquire(timeout=max(0.0, deadline - started)):
            raise HelperError("another test's command kept the helper's JVM until this test's time was up")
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
        finally:
            self._turn.release()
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
        with open(self._log, "wb") as log:
            self._process = subprocess.Popen(
                ["hadoop", "clustersmoke.Main", "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=os.path.dirname(self._log),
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
