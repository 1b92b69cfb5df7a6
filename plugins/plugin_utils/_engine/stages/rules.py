"""The stage that judges the rules, before any command runs."""

import time
from dataclasses import replace
from typing import Any

from ..._ansible.host import Host, HostError
from ..._facts import changes, document
from ..._model.results import Status, TestResult, not_run
from ..._steps.requirements import FACTS
from ..._steps.rule import judge_rule
from ..ledger import Ledger, needs_another_attempt
from ..progress import Progress
from ..state import Daemons, Discovery, Facts, Health, Reading, State
from .read import READABLE, ask_cluster, expected_of


def run(host: Host, state: State) -> dict[str, Any]:
    if not state.plan.uses_facts:
        return {}
    client = state.get(Discovery, state.client) or Discovery(state.client)
    work = [(suite, test) for suite, test in state.plan.work_of(state.client, state.client) if test.is_rule]
    facts = next((_document(state, reading, client) for reading in state.all(Reading)), {})
    own_blocks = dict(client.blocked)
    reported: dict[tuple[str, str], str] = {}
    with Progress(state) as progress:
        ledger = Ledger(replace(client, blocked=own_blocks | ({} if facts else {FACTS: READABLE})), work, progress)
        for suite, test in work:
            if ledger.rules_out(suite, test, facts) or ledger.skips(suite, test):
                continue
            started = time.time()
            result = judge_rule(suite.name, test, state.client, facts)
            while needs_another_attempt(test, result):
                host.activity = test.name
                host.wait(test.delay)
                try:
                    facts = _document(state, ask_cluster(host, client), client)
                except HostError:
                    break
                result = replace(judge_rule(suite.name, test, state.client, facts), attempts=result.attempts + 1)
            result.started, result.duration = started, time.time() - started
            ledger.end(test, result if test.guards else _once(result, reported))
        for_every_host = {key: name for key, name in ledger.blocked.items() if key not in own_blocks}
        state.add(Facts(facts), Health(progress.results, for_every_host))
    return {}


def _once(result: TestResult, reported: dict[tuple[str, str], str]) -> TestResult:
    """Suites that can run alone repeat a rule. Together they report its findings once."""
    problems = [(each.host, each.message) for each in result.findings if each.status is not Status.SKIPPED]
    if problems and all(host and (host, message) in reported for host, message in problems):
        why = f"blocked by: {reported[problems[0]]}"
        return not_run(result.suite, result.name, result.host, Status.SKIPPED, why)
    if result.status is Status.FAILED:
        reported.update(dict.fromkeys(problems, result.name))
    return result


def _document(state: State, reading: Reading, client: Discovery) -> dict[str, Any]:
    plan, expected = state.plan, expected_of(state)
    surveys = [item for each in state.all(Daemons) if each.surveyed for item in each.items]
    surveys.sort(key=lambda survey: (survey["host"], survey["role"]))
    clocks = sorted((each.clock for each in state.all(Discovery) if each.clock), key=lambda clock: clock["host"])
    facts = document.join_hosts(document.join_inventory(reading.cluster, expected), surveys, clocks, expected)
    facts["baseline"] = plan.baseline and changes.compare(plan.baseline, facts)
    facts["run"] = {
        "host": client.host,
        "client_version": client.exports.get("HADOOP_VERSION"),
        "lists_workers": plan.lists_workers,
        "baseline_path": str(plan.baseline_path),
        "canary_folder": plan.canary_folder,
        "allows_failover": plan.settings.allow_failover,
        "services": sorted(client.services),
        "skip_tags": plan.settings.skip_tags,
        "listed_paths": plan.settings.baseline_paths,
    }
    return facts
