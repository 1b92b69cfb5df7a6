"""The stage in which the client logs in, reads the cluster and the listed paths, and completes the surveys."""

import time
from typing import Any

from ..._ansible.host import Host
from ..._facts import cluster
from ..._model.errors import HostError
from ..._steps.requirements import CLIENT, HOST
from .. import client_info, named_nodes, preflight, reading, service_surveys, sinks, surveys, waiting
from ..result_sink import ResultSink
from ..state import Discovery, Reading, Scouting, State, Visit

_FRESH_SECONDS = 20


def run(host: Host, state: State) -> dict[str, Any]:
    with sinks.early(host, state) as sink:
        _try_keytabs(host, state, sink)
        client = state.discovery(state.client)
        if not state.plan.choice.uses_facts:
            return {}
        first = _first_reading(host, state, client, sink)
        if not (client and first):
            state.remove(Reading)
            return {}
        refusal = preflight.closed_daemons(host.name, first.cluster)
        if refusal:
            sink.check(refusal)
    _find_named_nodes(state, first)
    waits = state.plan.choice.wait and not refusal
    answer = waiting.until_healthy(host, state, client, first) if waits else first
    state.add(answer, key="opening")
    state.add(reading.list_paths(host, state, answer, client), key="listing")
    with sinks.early(host, state) as sink:
        service_surveys.take(host, state, answer, client, sink)
    state.add(Scouting(False, answer.cluster["is_secured"]), key="scouting")
    joined = cluster.join_inventory(answer.cluster, reading.expected_of(state, host.name))
    return {"has_surveys": surveys.complete(host, state, joined, client, anew=answer is not first)}


def _first_reading(host: Host, state: State, client: Discovery | None, sink: ResultSink) -> Reading | None:
    """The scout's, if that is the client and the other hosts' visits did not take long."""
    if not client or client.unmet & {HOST, CLIENT}:
        sink.check(preflight.unread_facts(state.client, None))
        return None
    scouted = state.get(Reading, "opening")
    if scouted and scouted.host == host.name and time.time() - scouted.taken < _FRESH_SECONDS:
        return scouted
    try:
        return reading.ask(host, client)
    except HostError as problem:
        sink.check(preflight.unread_facts(host.name, problem))
        return None


def _find_named_nodes(state: State, answer: Reading) -> None:
    expected = state.plan.hosts.expected
    if not set(expected.nodes) <= expected.aliases.keys():
        joined = cluster.join_inventory(answer.cluster, reading.expected_of(state, state.client))
        expected.nodes = named_nodes.in_cluster(expected.nodes, expected.aliases, joined)
        state.add(state.plan, key="plan")


def _try_keytabs(host: Host, state: State, sink: ResultSink) -> None:
    """Logs the client in with each account's keytab.

    A host that was one of several candidates for the client's work has not tried them yet.
    """
    visit = state.get(Visit, state.client) or Visit(state.client)
    for found in (each for each in visit.accounts.values() if each.keytab_works is None):
        try:
            info = client_info.ask(host, state, host.settings.for_account(found.account), found, use_keytab=True)
            problem = info["problem"] or info["access"].get("kerberos", "")
        except HostError as failure:
            problem, found.keytab_works = str(failure), False
        if CLIENT in state.plan.accounts_on(host.name)[found.account]:
            found.checks.append(preflight.check_access(found, "kerberos", problem))
            sink.check(found.checks[-1])
        state.add(visit, key=visit.host)
