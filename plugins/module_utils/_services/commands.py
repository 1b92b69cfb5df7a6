"""Runs a service's commands: for a test's step, for the facts, and to remove what a run has left."""

import os
import posixpath
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable, Dict, List, Optional, Sequence, TypeVar

from .._hadoop import helper, overlay
from .._hadoop.discovery import Client
from .._hadoop.masking import MASK, secret_values, without_credentials
from .._system import reach
from .._system.process import Output, Processes
from . import calls
from .declared import SERVICES
from .installation import Variables
from .registry import MODULES

T = TypeVar("T")
_SECONDS = 150


def qualified(service: str, environment: Variables, name: str) -> str:
    """A name of the run's, as the service spells it and in the place that is set for it. Any other stays as it is."""
    if not name.startswith("clustersmoke-"):
        return name
    spell = getattr(MODULES.get(service), "qualified", None)
    folder = environment.get(SERVICES[service].get("place", ""), "")
    return str(spell(environment, name)) if spell else posixpath.join(folder, name)


def call(service: str, caller: calls.Caller, words: List[str]) -> List[calls.Row]:
    """Raises Failed."""
    if SERVICES[service].get("on_hadoop"):
        return calls.on_hadoop(caller, [service, *words], {})
    rows: List[calls.Row] = MODULES[service].call(caller, words)
    return rows


class Clients:
    """The services' clients, outside any test. `folder` is private, and gets their temporary files."""

    def __init__(self, client: Client, folder: str) -> None:
        self._folder, self._jar = folder, os.path.join(folder, "helper.jar")
        helper.install(self._jar)
        self._environment = dict(client.environment, SMOKE_USER=client.user, TMPDIR=folder)
        self._environment.update(overlay.java_options(client.environment, folder))
        self._client = client
        self._stop = threading.Event()

    def shown(self, text: str) -> str:
        """What a client said, without the passwords of the services' addresses."""
        addresses = {each["address"]: self._environment.get(each["address"], "") for each in SERVICES.values()}
        for value in sorted(secret_values(addresses), key=len, reverse=True):
            text = text.replace(value, MASK)
        return without_credentials(text)

    def each(self, services: Sequence[str], task: Callable[[str], T]) -> Dict[str, T]:
        """Does a task for those services that have commands, side by side."""
        names = [name for name in services if SERVICES[name].get("on_hadoop") or hasattr(MODULES.get(name), "call")]
        with ThreadPoolExecutor(len(names) or 1) as pool:
            try:
                return dict(zip(names, pool.map(task, names)))
            except BaseException:  # such as the end of the connection
                self._stop.set()
                raise

    def survey(self, service: str, lists_objects: bool, canary: str) -> Dict[str, Any]:
        found: Dict[str, Any] = {"canary": qualified(service, self._environment, canary), "rows": [], "said": ""}
        try:
            found["rows"] = self._call(service, ["survey", *["objects"] * lists_objects])
        except calls.Failed as problem:
            found["said"] = self.shown(calls.last_words(problem.output))
        with_hosts = [row for row in found["rows"] if row["kind"] in ("instance", "listed", "trouble") and row["name"]]
        with ThreadPoolExecutor(16) as pool:
            for row, addresses in zip(with_hosts, pool.map(reach.resolve, [row["name"] for row in with_hosts])):
                row.update(addresses=addresses, said=self.shown(row.get("said", "")))
        return found

    def remove(self, service: str, runs: Sequence[str], only_lists: bool) -> List[str]:
        """Removes what carries the name of one of these runs, and describes each. Raises Failed."""
        kind: Optional[str] = SERVICES[service].get("makes")
        names = [qualified(service, self._environment, run) for run in runs]
        rows = self._call(service, ["list" if only_lists else "remove", *names]) if kind and names else []
        return [f"{kind} {row['name']}" for row in rows]

    def _call(self, service: str, words: List[str]) -> List[calls.Row]:
        deadline = time.monotonic() + _SECONDS

        def run(argv: List[str], variables: Variables) -> Output:
            with Processes(self._environment, self._folder) as processes:
                return processes.run(argv, deadline, self._stop, variables)

        return call(service, calls.Caller(self._environment, self._jar, self._folder, run, self._client), words)
