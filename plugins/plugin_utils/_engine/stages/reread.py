"""The stage that reads the cluster once more after the commands, and judges the rules on that reading too."""

from typing import Any

from ..._ansible import console
from ..._ansible.host import Host
from ..._model.errors import HostError
from ..._model.results import Status
from ..._policy.decision import decide
from .. import preflight, reading, rulebook, sinks
from ..state import ClosingResults, LatestFacts, Leftovers, State

# A failover or a restart that the tests caused may take a few seconds to settle.
_READINGS, _SECONDS_BETWEEN = 3, 5


def run(host: Host, state: State) -> dict[str, Any]:
    plan, client = state.plan, state.discovery(state.client)
    if not (plan.choice.reads_again and client and state.facts and state.all(Leftovers)):
        return {}
    rules = [(suite, test) for suite, test in plan.work_of(state.client, state.client) if test.is_rule]
    opening = state.early_results
    host.activity = "reading the cluster again"
    for left in reversed(range(_READINGS)):
        try:
            facts = reading.facts_of(state, reading.ask(host, client), client)
        except HostError as problem:
            with sinks.early(host, state) as sink:
                sink.check(preflight.unread_closing_facts(host.name, problem))
            return {}
        changed = rulebook.judge_again(rules, opening, facts, plan.terms)
        settled = decide(changed, [(suite, test, state.client) for suite, test in rules], plan.terms).results
        late = [each for result in settled for each in result.findings if each.message.startswith(rulebook.AT_THE_END)]
        if not left or not any(each.status in (Status.FAILED, Status.ERROR) for each in late):
            break
        host.wait(_SECONDS_BETWEEN)
    state.add(LatestFacts(facts), key="facts")
    state.add(ClosingResults(list(map(console.secrets().shown_result, changed))))
    return {}
