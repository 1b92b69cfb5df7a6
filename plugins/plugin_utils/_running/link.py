"""The controller's end of a session on a host. Every poll is also its heartbeat."""

import base64
import json
import os
import re
import shlex
import time
from typing import Any

from ...module_utils._commands.records import Command, CommandSet, Order, encode
from ...module_utils._commands.session import HEARTBEAT_SECONDS, POLL_SCRIPT
from .._judging import queries
from .._suites.model import SERVICES, FactsFile, Step, Test
from .host import Host, HostError, Unreachable
from .settings import Settings

_MOST_ORDERS_A_POLL = 2000  # they travel as one argument of a command


def command_set(test: Test, timeout: float, facts: dict[str, Any]) -> CommandSet:
    def commands(steps: tuple[Step, ...]) -> list[Command]:
        return [Command(s.run, None if s.rc is None else list(s.rc), s.retries, s.delay, s.references) for s in steps]

    def content(source: bytes | FactsFile) -> bytes:
        if not isinstance(source, FactsFile):
            return source
        value = queries.search(source.query, facts)
        return "".join(
            queries.as_text(item) + "\n" for item in (value if isinstance(value, list) else [value])
        ).encode()

    return CommandSet(
        test.name,
        commands(test.setup),
        commands(test.steps),
        commands(test.cleanup),
        test.timeout or timeout,
        [service for service in SERVICES if service in test.requires],
        {name: base64.b64encode(content(source)).decode() for name, source in test.files.items()},
    )


class Link:
    def __init__(self, host: Host, run: str, seed: str, settings: Settings, command_sets: list[CommandSet]) -> None:
        self._host = host
        self._controller = os.getppid()
        self._orders: list[Order] = []
        self._seen = 0
        started = host.module(
            "command_set",
            session=run,
            command_sets=encode(command_sets),
            environment={"SMOKE_SEED": seed, "SMOKE_QUEUE": settings.queue} | settings.environment,
            parallel=settings.parallel,
            hdfs_dir=settings.hdfs_dir,
            queue=settings.queue,
        )
        self.epoch = time.time()
        self.folders = [f"local folder {started['folder']}"]
        if any("hdfs" in each.requires for each in command_sets):
            self.folders.append(f"HDFS folder {started['hdfs_folder']}")
        self._poll = [started["python"], "-I", "-S", "-c", POLL_SCRIPT, started["folder"]]

    def order(self, order: Order) -> None:
        self._orders.append(order)

    def poll(self) -> list[tuple[str, Any]]:
        # Ansible's worker outlives a controller that was killed, and would carry on unseen.
        if os.getppid() != self._controller:
            self.close()
            os._exit(1)
        orders, self._orders = self._orders[:_MOST_ORDERS_A_POLL], self._orders[_MOST_ORDERS_A_POLL:]
        return self._ask(orders, close=False)

    def close(self) -> list[str]:
        """Returns the leftovers."""
        return next(list(detail) for kind, detail in self._ask([], close=True) if kind == "closed")

    def _ask(self, orders: list[Order], close: bool) -> list[tuple[str, Any]]:
        request = json.dumps({"orders": orders, "seen": self._seen, "close": close}, separators=(",", ":"))
        give_up = time.monotonic() + HEARTBEAT_SECONDS / 2
        while True:
            try:
                output = self._host.shell(shlex.join([*self._poll, request]))
                break
            except Unreachable:
                if time.monotonic() > give_up:
                    raise
                time.sleep(1)
        reply = re.search(r"^REPLY (\[.*\])\r?$", output, re.MULTILINE)
        if reply is None:
            raise HostError("the process that ran the tests gave no reply")
        events = [(kind, detail) for kind, detail in json.loads(reply.group(1))]
        self._seen += len(events)
        return events
