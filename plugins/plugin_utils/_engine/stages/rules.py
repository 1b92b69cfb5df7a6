"""The stage that judges the rules before any command runs, and gives tests the values that come from the facts."""

from dataclasses import replace
from typing import Any

from ..._ansible.host import Host
from ..._model.errors import HostError
from ..._model.facts import Facts
from ..._steps import for_each
from .. import reading, rulebook, selection, sinks
from ..state import Discovery, LatestFacts, Reading, State


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    if not plan.choice.uses_facts:
        return {}
    client = state.discovery(state.client) or Discovery(state.client)

    def read_after(seconds: float) -> Facts | None:
        host.activity = "waiting to read the cluster again"
        host.wait(seconds)
        try:
            return reading.facts_of(state, reading.ask(host, client), client)
        except HostError:
            return None

    rules = [(suite, test) for suite, test in plan.work_of(state.client, state.client) if test.is_rule]
    facts = next((reading.facts_of(state, answer, client) for answer in state.all(Reading)), None)
    with sinks.early(host, state) as sink:
        facts = rulebook.judge(rules, client, facts, sink, read_after)
    if facts:
        state.add(LatestFacts(facts), key="facts")
        if plan.hosts.expected.nodes:
            for node in [*(facts["hdfs"]["datanodes"] or []), *(facts["yarn"]["nodemanagers"] or [])]:
                plan.roles_to_prove.setdefault(node["host"], []).append(node["role"])
        if any(test.for_each for suite in plan.suites for test in suite.tests):
            suites = [replace(suite, tests=for_each.expand(suite.tests, facts)) for suite in plan.suites]
            plan.choice.suites = (
                selection.for_rerun(suites, plan.earlier.keys, every_rule=True) if plan.earlier else suites
            )
        state.add(plan, key="plan")
    return {}
