"""The stage that reads the cluster once more after the commands: for the rules, and for the stacks of failing hosts."""

import contextlib
from typing import Any

from ..._ansible import console
from ..._ansible.host import Host
from ..._model.errors import HostError
from ..._model.facts import Facts
from ..._model.results import Status
from ..._policy.decision import decide
from .. import evidence, preflight, reading, rulebook, sinks
from ..state import ClosingResults, Discovery, Evidence, LatestFacts, Leftovers, State

# A failover or a restart that the tests caused may take a few seconds to settle.
_READINGS, _SECONDS_BETWEEN = 3, 5


def run(host: Host, state: State) -> dict[str, Any]:
    plan, client = state.plan, state.discovery(state.client)
    if not (plan.choice.reads_again and client and (facts := state.facts)):
        return {}
    if state.all(Leftovers):
        facts = _judge_again(host, state, client) or facts
    decision = decide(state.results, plan.planned(state.client), plan.terms)
    wanted = evidence.wanted(state, facts, decision)
    _read_stacks(host, client, list(wanted.values()))
    for name, each in wanted.items():
        state.add(each, key=name)
    return {"suspects": [name for name in wanted if evidence.can_log_in(state, name)]}


def _read_stacks(host: Host, client: Discovery, wanted: list[Evidence]) -> None:
    """Only the client is sure to have a ticket and a trust store."""
    if urls := [url for each in wanted for url in each.urls.values()]:
        host.run_as(client.user)
        with contextlib.suppress(HostError):  # the verdict does not depend on them
            stacks = host.module("daemon_evidence", urls=urls, site=client.site, **host.settings.for_modules)["stacks"]
            for each in wanted:
                each.stacks = {role: host.settings.hidden.hide(stacks.get(url, "")) for role, url in each.urls.items()}


def _judge_again(host: Host, state: State, client: Discovery) -> Facts | None:
    plan = state.plan
    rules = [(suite, test) for suite, test in plan.work_of(state.client, state.client) if test.is_rule]
    opening = state.early_results
    host.activity = "reading the cluster again"
    for left in reversed(range(_READINGS)):
        try:
            facts = reading.facts_of(state, reading.ask(host, client), client)
        except HostError as problem:
            with sinks.early(host, state) as sink:
                sink.check(preflight.unread_closing_facts(host.name, problem))
            return None
        changed = rulebook.judge_again(rules, opening, facts, plan.terms)
        settled = decide(changed, [(suite, test, state.client) for suite, test in rules], plan.terms).results
        late = [each for result in settled for each in result.findings if each.message.startswith(rulebook.AT_THE_END)]
        if not left or not any(each.status in (Status.FAILED, Status.ERROR) for each in late):
            break
        host.wait(_SECONDS_BETWEEN)
    state.add(LatestFacts(facts), key="facts")
    state.add(ClosingResults(list(map(console.secrets().shown_result, changed))))
    return facts
