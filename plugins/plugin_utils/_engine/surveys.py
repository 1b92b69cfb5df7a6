"""Decides who asks each daemon for its configuration, and stores the answers."""

import contextlib
from collections import defaultdict
from typing import Any

from .._ansible.host import Host
from .._facts import cluster
from .._model.errors import HostError
from .plan import Hosts
from .state import Daemons, Defaults, Discovery, Scouting, State, Visit

Record = dict[str, Any]
_MOST_DAEMONS_A_CALL = 200  # each call has a time limit
_MOST_REMOTE_WORKERS = 200  # daemons, each of which answers with a quarter of a megabyte
_TEXTS = ("properties", "loaded", "scripts", "queue_file", "jvm_options", "other_edits", "log_errors", "problem")


def hand_out(host: Host, state: State, joined: Record, scout: Discovery) -> None:
    """Gives each host that is yet to be visited the daemons that the inventory's names lead to."""
    of_host = _by_host(joined)
    _leave(host, state, scout, {name: of_host[name] for name in state.plan.hosts.involved if name in of_host})


def complete(host: Host, state: State, joined: Record, client: Discovery, anew: bool) -> bool:
    """Has the client survey what no visit can. Returns whether other hosts have daemons left to survey."""
    of_host, left = _by_host(joined), {}
    for visit in (each for each in state.all(Visit) if each.usable and (each.is_in_batch or each.host == host.name)):
        due = with_client(state.plan.hosts, visit, of_host.pop(visit.host, []))
        if _keys(due) != visit.surveyed or (anew and due):
            left[visit.host] = due
    _leave(host, state, client, left)
    remote = [each | {"host": name} for name in sorted(of_host) for each in of_host[name]]
    workers = [each for each in remote if each["role"] in cluster.WORKERS]
    remote = [each for each in remote if each["role"] not in cluster.WORKERS] + workers[:_MOST_REMOTE_WORKERS]
    host.run_as(client.user)
    for batch in _batches(remote):
        daemons = [{"role": each["role"], "url": each["url"], "is_remote": True} for each in batch]
        try:
            items = _shown(host, _ask(host, state, daemons, site=client.site, **host.settings.for_modules))
        except HostError as problem:
            items = _unread(host, daemons, problem)
        state.add(Daemons([item | {"host": each["host"]} for item, each in zip(items, batch, strict=True)], True))
    catch_up(host, state)
    return any(due for name, due in left.items() if name != host.name)


def with_client(hosts: Hosts, visit: Visit, daemons: list[Record]) -> list[Record]:
    """Adds the host's client, if it is declared as one or, without such a group, was found to have one."""
    has_hadoop = visit.host in hosts.candidates and any(each.exports for each in visit.accounts.values())
    return [{"role": "client"}, *daemons] if (visit.host in hosts.clients if hosts.clients else has_hadoop) else daemons


def catch_up(host: Host, state: State) -> None:
    due, visit = state.get(Daemons, host.name), state.get(Visit, host.name)
    if due and visit and not due.surveyed:
        of_usable_host(host, state, visit, due.items)


def of_usable_host(host: Host, state: State, visit: Visit, daemons: list[Record]) -> None:
    if daemons and (found := visit.usable):
        host.run_as(found.user)
        try:
            on_own_host(host, state, visit, daemons)
        except HostError as problem:
            _store(state, visit, daemons, _unread(host, daemons, problem))


def on_own_host(host: Host, state: State, visit: Visit, daemons: list[Record]) -> Record:
    """Stores the surveys, and returns the module's whole answer. Raises HostError."""
    scouting = state.get(Scouting, "scouting")
    needs_login = (not scouting or scouting.is_secured) and any("running" not in each for each in daemons)
    find_client = needs_login or any(each["role"] == "client" for each in daemons)
    answer = _ask(host, state, daemons, environment=host.settings.environment, find_client=find_client)
    _store(state, visit, daemons, _shown(host, answer))
    return answer


def _store(state: State, visit: Visit, daemons: list[Record], items: list[Record]) -> None:
    if not state.plan.hosts.clients:
        # The client that comes with a daemon need not be like the others.
        items = [each | {"is_incidental": each["role"] == "client" and len(items) > 1} for each in items]
    state.add(Daemons([each | {"host": visit.host} for each in items], surveyed=True), key=visit.host)
    visit.surveyed = _keys(daemons)


def _by_host(joined: Record) -> dict[str, list[Record]]:
    of_host: dict[str, list[Record]] = defaultdict(list)
    for daemon in cluster.to_survey(joined):
        of_host[daemon["host"]].append({"role": daemon["role"], "url": daemon["url"]})
    return of_host


def _keys(daemons: list[Record]) -> set[tuple[str, str | None]]:
    return {(each["role"], each.get("url")) for each in daemons}


def _leave(host: Host, state: State, client: Discovery, of_host: dict[str, list[Record]]) -> None:
    """Leaves each host its daemons. Only the client is sure to have a ticket and a trust store, so it asks for them."""
    scouting = state.get(Scouting, "scouting")
    if scouting and scouting.is_secured:
        host.run_as(client.user)
        arguments = host.settings.for_modules | {"site": client.site, "only_ask": True}
        with contextlib.suppress(HostError):  # each host then asks for itself
            for batch in _batches([each for own in of_host.values() for each in own if each["role"] != "client"]):
                for daemon, said in zip(batch, _ask(host, state, batch, **arguments)["daemons"], strict=True):
                    daemon["running"] = said["running"]
    for name, daemons in of_host.items():
        state.add(Daemons(daemons), key=name)


def _ask(host: Host, state: State, daemons: list[Record], **arguments: Any) -> Record:
    answer = host.module("daemon_info", daemons=daemons, salt=state.plan.salt, **arguments)
    for key, properties in answer["defaults"].items():
        state.add(Defaults(key, properties), key=key)
    return answer


def _shown(host: Host, answer: Record) -> list[Record]:
    hide = host.settings.hidden.hide
    return [each | hide({key: each[key] for key in _TEXTS if key in each}) for each in answer["daemons"]]


def _unread(host: Host, daemons: list[Record], problem: HostError) -> list[Record]:
    why = host.settings.hidden.hide(str(problem))
    return [{"role": each["role"], "properties": None, "problem": why} for each in daemons]


def _batches(daemons: list[Record]) -> list[list[Record]]:
    return [daemons[start : start + _MOST_DAEMONS_A_CALL] for start in range(0, len(daemons), _MOST_DAEMONS_A_CALL)]
