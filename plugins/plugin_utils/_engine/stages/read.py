"""The stage in which the client logs in, reads the cluster and the listed paths, and prepares the surveys."""

from typing import Any

from ..._ansible.host import Host
from ..._model.errors import HostError
from ..._steps.requirements import CLIENT, HOST
from .. import client_info, preflight, reading, sinks, surveys
from ..result_sink import ResultSink
from ..state import Reading, State, Visit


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
    state.add(reading.list_paths(host, state, answer, client), key="listing")
    surveys.prepare(host, state, answer, client)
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
