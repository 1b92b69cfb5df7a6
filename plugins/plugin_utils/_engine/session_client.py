"""The controller's end of a session on a host. Every poll is also its heartbeat."""

import base64
import contextlib
import json
import os
import posixpath
import re
import shlex
import time
import zlib
from typing import Any

from ...module_utils._session.session import PATIENCE_SECONDS, POLL_FILE, RECONNECT_SECONDS
from ...module_utils._steps.records import Order, Preparation, decode_preparation, encode
from .._ansible import console
from .._ansible.host import MODULE_SECONDS, Host
from .._model.errors import HostError, Unreachable
from .._model.settings import Settings
from .payload import HostPayload
from .plan import Plan
from .state import Discovery

_MOST_ORDERS_A_POLL = 2000  # they travel as one argument of a command
_SECONDS_BETWEEN_HEARTBEATS = 5


class SessionClient:
    def __init__(
        self, host: Host, plan: Plan, settings: Settings, payload: HostPayload, found: Discovery, login_seconds: float
    ) -> None:
        self._host = host
        self._orders: list[Order] = []
        self._seen = 0
        self._slowest_login = login_seconds
        own = {"SMOKE_SEED": plan.seed, "SMOKE_QUEUE": settings.queue}
        if settings.debug_port:
            own["SMOKE_DEBUG_PORT"] = str(settings.debug_port)
            console.say(f"Driver tests wait for a debugger at 127.0.0.1:{settings.debug_port} on {host.name}.")
        started = host.module(
            "command_set",
            session=plan.run,
            patience=self._patience,
            command_sets=encode(payload.command_sets),
            contents=payload.contents,
            **settings.for_modules | {"environment": own | settings.environment},
            secrets=settings.secrets,
            parallel=settings.parallel,
            hdfs_dir=settings.hdfs_dir,
            queue=settings.queue,
            site=found.site,
            nameservices=payload.nameservices,
        )
        self.epoch = time.time()
        self.folders = [f"local folder {started['folder']}"]
        if any("hdfs" in each.requires for each in payload.command_sets):
            self.folders.append(f"HDFS folder {started['hdfs_folder']}")
        self._poll = [started["python"], "-I", "-S", posixpath.join(started["folder"], POLL_FILE)]

    @property
    def _patience(self) -> float:
        """How long the host waits for a poll. A login may come between two polls, and each poll needs its own."""
        return max(PATIENCE_SECONDS, RECONNECT_SECONDS + 3 * self._slowest_login)

    def wait_until_prepared(self) -> Preparation:
        while not (events := self.poll("making the scratch folders, and asking for room in the queue")):
            pass
        kind, detail = events[0]
        if kind != "prepared":
            raise HostError(f"the scratch folders could not be made: {detail}")
        prepared = decode_preparation(detail)
        self.folders[1:] = [f"HDFS folder {prepared.hdfs_folder}"] if prepared.hdfs else []
        return prepared

    def order(self, order: Order) -> None:
        self._orders.append(order)

    def poll(self, activity: str) -> list[tuple[str, Any]]:
        self._host.activity = activity
        if self._host.is_abandoned:
            self.close()
            os._exit(1)
        orders, self._orders = self._orders[:_MOST_ORDERS_A_POLL], self._orders[_MOST_ORDERS_A_POLL:]
        started = time.monotonic()
        events = self._ask(orders, close=False)
        self._slowest_login = max(self._slowest_login, time.monotonic() - started)
        self._seen += len(events)
        return events

    def kept_alive(self) -> contextlib.AbstractContextManager[None]:
        """Sends heartbeats during long work between polls. The events stay with the session until the next poll."""
        return self._host.repeating(self._command([], close=False), _SECONDS_BETWEEN_HEARTBEATS)

    def close(self) -> list[list[str]]:
        """Ends the session. Returns this run's leftovers, and those of runs that died."""
        self._host.activity = "cleaning up"
        return next(list(detail) for kind, detail in self._ask([], close=True) if kind == "closed")

    def _command(self, orders: list[Order], close: bool) -> str:
        request = {"orders": orders, "seen": self._seen, "close": close, "patience": round(self._patience)}
        return shlex.join([*self._poll, json.dumps(request, separators=(",", ":"))])

    def _ask(self, orders: list[Order], close: bool) -> list[tuple[str, Any]]:
        give_up = None
        while True:
            try:
                with console.unlogged():
                    output = self._host.shell(self._command(orders, close), MODULE_SECONDS)
                break
            except Unreachable:
                give_up = give_up or time.monotonic() + RECONNECT_SECONDS / 2
                if time.monotonic() > give_up:
                    raise
                time.sleep(1)
            except HostError as problem:
                if re.search("No such file|ConnectionRefusedError", str(problem)):
                    raise HostError("the process that ran the tests was killed, or gave up waiting for us") from None
                raise
        reply = re.search(r"^REPLY ([\w+/=]+)\r?$", output, re.MULTILINE)
        try:
            return list(map(tuple, json.loads(zlib.decompress(base64.b64decode(reply.group(1) if reply else "")))))
        except (ValueError, zlib.error):
            raise HostError("the process that ran the tests gave no reply") from None
