"""The controller's end of a session on a host. Every poll is also its heartbeat."""

import base64
import json
import os
import re
import shlex
import time
import zlib
from typing import Any

from ...module_utils._session.session import HEARTBEAT_SECONDS, POLL_SCRIPT
from ...module_utils._steps.records import Order, encode
from .._ansible import console
from .._ansible.host import MODULE_SECONDS, Host, HostError, Unreachable
from .payload import Parcel
from .settings import Settings

_MOST_ORDERS_A_POLL = 2000  # they travel as one argument of a command


class Link:
    def __init__(self, host: Host, run: str, seed: str, settings: Settings, parcel: Parcel) -> None:
        self._host = host
        self._orders: list[Order] = []
        self._seen = 0
        self._heard = time.monotonic()
        own = {"SMOKE_SEED": seed, "SMOKE_QUEUE": settings.queue}
        if settings.debug_port:
            own["SMOKE_DEBUG_PORT"] = str(settings.debug_port)
            console.say(f"Driver tests wait for a debugger at 127.0.0.1:{settings.debug_port} on {host.name}.")
        started = host.module(
            "command_set",
            session=run,
            command_sets=encode(parcel.command_sets),
            contents=parcel.contents,
            **settings.for_modules | {"environment": own | settings.environment},
            secrets=settings.secrets,
            parallel=settings.parallel,
            hdfs_dir=settings.hdfs_dir,
            queue=settings.queue,
        )
        self.epoch = time.time()
        self.folders = [f"local folder {started['folder']}"]
        if any("hdfs" in each.requires for each in parcel.command_sets):
            self.folders.append(f"HDFS folder {started['hdfs_folder']}")
        self._poll = [started["python"], "-I", "-S", "-c", POLL_SCRIPT, started["folder"]]

    def order(self, order: Order) -> None:
        self._orders.append(order)

    def poll(self, activity: str) -> list[tuple[str, Any]]:
        self._host.activity = activity
        if self._host.is_abandoned:
            self.close()
            os._exit(1)
        orders, self._orders = self._orders[:_MOST_ORDERS_A_POLL], self._orders[_MOST_ORDERS_A_POLL:]
        events = self._ask(orders, close=False)
        self._seen += len(events)
        return events

    def keep_alive(self) -> None:
        """For long work between polls. The events stay with the session until the next poll."""
        if time.monotonic() - self._heard > HEARTBEAT_SECONDS / 4:
            self._ask([], close=False)

    def close(self) -> list[list[str]]:
        """Returns this run's leftovers, and those of runs that died."""
        self._host.activity = "cleaning up"
        return next(list(detail) for kind, detail in self._ask([], close=True) if kind == "closed")

    def _ask(self, orders: list[Order], close: bool) -> list[tuple[str, Any]]:
        request = json.dumps({"orders": orders, "seen": self._seen, "close": close}, separators=(",", ":"))
        give_up = time.monotonic() + HEARTBEAT_SECONDS / 2
        while True:
            try:
                output = self._host.shell(shlex.join([*self._poll, request]), MODULE_SECONDS)
                break
            except Unreachable:
                if time.monotonic() > give_up:
                    raise
                time.sleep(1)
        reply = re.search(r"^REPLY ([\w+/=]+)\r?$", output, re.MULTILINE)
        try:
            events = list(map(tuple, json.loads(zlib.decompress(base64.b64decode(reply.group(1) if reply else "")))))
        except (ValueError, zlib.error):
            raise HostError("the process that ran the tests gave no reply") from None
        self._heard = time.monotonic()
        return events
