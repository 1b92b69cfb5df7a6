"""The stage in which the client logs in, reads the cluster's facts, and finds out which daemons each host has."""

import contextlib
from collections import defaultdict
from typing import Any

from ..._ansible.host import Host
from ..._facts import cluster
from ..._model.errors import HostError
from ..._steps.requirements import CLIENT, HOST
from .. import client_info, preflight, reading, sinks
from ..result_sink import ResultSink
from ..state import Daemons, Discovery, Reading, State, Visit

_MOST_DAEMONS_A_CALL = 200  # each call has a time limit


def run(host: Host, state: State) -> dict[str, Any]:
    with sinks.early(host, state) as sink:
        _try_keytabs(host, state, sink)
        client = state.discovery(state.client)
        if not state.plan.choice.uses_facts:
            return {}
        if not client or client.unmet & {HOST, CLIENT}:
            sink.check(preflight.unread_facts(state.client, None))
            return {}
        try:
            answer = state.get(Reading, "opening") or reading.ask(host, client)
        except HostError as problem:
            sink.check(preflight.unread_facts(host.name, problem))
            return {}
        if refusal := preflight.closed_daemons(host.name, answer.cluster):
            sink.check(refusal)
    state.add(answer, key="opening")
    _prepare_surveys(host, state, answer, client)
    return {}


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


def _prepare_surveys(host: Host, state: State, answer: Reading, client: Discovery) -> None:
    plan = state.plan
    on_host = defaultdict(list, {name: [{"role": "client"}] for name in plan.hosts.clients})
    for daemon in cluster.join_inventory(answer.cluster, reading.expected_of(state))["daemons"]:
        on_host[daemon["host"]].append({"role": daemon["role"], "url": daemon["url"]})
    surveyed = {name: on_host[name] for name in plan.hosts.involved if name in on_host}
    if answer.cluster["is_secured"]:
        # Only the client is sure to have a ticket and a trust store.
        asked = [each for daemons in surveyed.values() for each in daemons if each["role"] != "client"]
        with contextlib.suppress(HostError):  # each host then asks for itself
            host.run_as(client.user)
            arguments = host.settings.for_modules | {"salt": plan.salt, "only_ask": True, "site": client.site}
            for start in range(0, len(asked), _MOST_DAEMONS_A_CALL):
                batch = asked[start : start + _MOST_DAEMONS_A_CALL]
                answers = host.module("daemon_info", daemons=batch, **arguments)["daemons"]
                for daemon, own in zip(batch, answers, strict=True):
                    daemon["running"] = own["running"]
    for name, daemons in surveyed.items():
        state.add(Daemons(daemons), key=name)
