"""Decides who asks each daemon for its configuration, and stores the answers."""

import contextlib
from collections import defaultdict
from typing import Any

from .._ansible.host import Host
from .._facts import cluster
from .._model.errors import HostError
from . import reading
from .state import Daemons, Defaults, Discovery, Reading, State, Visit

Record = dict[str, Any]
_MOST_DAEMONS_A_CALL = 200  # each call has a time limit
_MOST_REMOTE_WORKERS = 200  # daemons, each of which answers with a quarter of a megabyte


def prepare(host: Host, state: State, answer: Reading, client: Discovery) -> None:
    """Gives each host its daemons to survey. The client asks those on whose hosts the run is not logged in."""
    plan = state.plan
    usable = {visit.host for visit in state.all(Visit) if any(each.is_usable for each in visit.accounts.values())}
    own: dict[str, list[Record]] = defaultdict(list)
    remote: list[Record] = []
    with_hadoop = (name for name in plan.hosts.candidates if (found := state.discovery(name)) and found.exports)
    for name in plan.hosts.clients or with_hadoop:
        own[name].append({"role": "client"})
    for daemon in cluster.join_inventory(answer.cluster, reading.expected_of(state))["daemons"]:
        asked = {"role": daemon["role"], "url": daemon["url"]}
        if daemon["host"] in usable:
            own[daemon["host"]].append(asked)
        else:
            remote.append(asked | {"host": daemon["host"]})
    workers = sorted((each for each in remote if each["role"] in cluster.WORKERS), key=lambda each: each["host"])
    remote = [each for each in remote if each["role"] not in cluster.WORKERS] + workers[:_MOST_REMOTE_WORKERS]

    host.run_as(client.user)
    arguments = host.settings.for_modules | {"site": client.site}
    if answer.cluster["is_secured"]:
        # Only the client is sure to have a ticket and a trust store.
        asked_daemons = [each for daemons in own.values() for each in daemons if each["role"] != "client"]
        with contextlib.suppress(HostError):  # each host then asks for itself
            for batch in _batches(asked_daemons):
                for daemon, said in zip(batch, _ask(host, state, batch, only_ask=True, **arguments), strict=True):
                    daemon["running"] = said["running"]
    for batch in _batches(remote):
        daemons = [{"role": each["role"], "url": each["url"], "is_remote": True} for each in batch]
        items = survey(host, state, daemons, **arguments)
        state.add(Daemons([item | {"host": each["host"]} for item, each in zip(items, batch, strict=True)], True))
    for name in usable & own.keys():
        state.add(Daemons(own[name]), key=name)


def survey(host: Host, state: State, daemons: list[Record], **arguments: Any) -> list[Record]:
    try:
        items = _ask(host, state, daemons, **arguments)
    except HostError as problem:
        items = [{"role": each["role"], "properties": None, "problem": str(problem)} for each in daemons]
    texts = ("properties", "loaded", "scripts", "queue_file", "jvm_options", "other_edits", "log_errors", "problem")
    return [each | host.settings.hidden.hide({key: each[key] for key in texts if key in each}) for each in items]


def _ask(host: Host, state: State, daemons: list[Record], **arguments: Any) -> list[Record]:
    answer = host.module("daemon_info", daemons=daemons, salt=state.plan.salt, **arguments)
    for key, properties in answer["defaults"].items():
        state.add(Defaults(key, properties), key=key)
    return list(answer["daemons"])


def _batches(daemons: list[Record]) -> list[list[Record]]:
    return [daemons[start : start + _MOST_DAEMONS_A_CALL] for start in range(0, len(daemons), _MOST_DAEMONS_A_CALL)]
