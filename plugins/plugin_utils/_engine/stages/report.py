"""The stage that accounts for every planned test, and writes the reports."""

import time
from typing import Any

from ..._ansible import command_line
from ..._ansible.host import Host
from ..._facts import changes
from ..._formats.loading import PREFLIGHT
from ..._model.results import Change, Report, Status, TestResult, Verdict, not_run
from ..._model.text import some
from ..._policy.verdict import decide
from ..._reports import store, summary
from .. import rerun
from ..settings import RESULT_VARIABLE
from ..state import SMOKE, Discovery, Facts, Leftovers, State


def run(_: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    if plan.purpose != SMOKE:
        return {}
    tests = every_result(state)
    facts = next((each.document for each in state.all(Facts)), {})
    changed = changes.table(plan.baseline, facts) if plan.baseline and facts else []
    again = plan.earlier.tests if plan.earlier else set()
    for test in tests:
        test.blocked |= test.status is Status.SKIPPED and (test.suite, test.name) in again
    verdict, reason = decide(tests, plan.named_suites)
    if plan.earlier:
        reason += f"; this covers only what did not pass in run {plan.earlier.run}"
    leftovers = sorted(item for each in state.all(Leftovers) for item in each.items)
    duration = time.time() - plan.started
    lines = _summary(state, facts, tests, changed)
    report = Report(plan.run, verdict, reason, plan.started, duration, plan.seed, lines, leftovers, tests, changed)
    report.rerun = rerun.command(tests, plan.folder, _secrets(state))
    try:
        store.write(plan.folder, report)
    except OSError as problem:
        report.reason += f"; the reports could not be written: {problem.strerror}"
        report.verdict = Verdict.INCOMPLETE if verdict is Verdict.GO else verdict
    state.add(report)
    outcome = {RESULT_VARIABLE: {"verdict": report.verdict.value, "counts": report.counts, "report": str(plan.folder)}}
    return {"ansible_facts": outcome, "ansible_stats": {"data": outcome, "per_host": False, "aggregate": False}}


def _secrets(state: State) -> list[str]:
    every_host = [state.plan.settings, *(each.settings for each in state.all(Discovery) if each.settings)]
    return [value for settings in every_host for value in settings.hidden]


def every_result(state: State) -> list[TestResult]:
    recorded = state.all(TestResult)
    results = sorted((each for each in recorded if each.suite == PREFLIGHT), key=lambda each: each.host)
    by_key = {(each.suite, each.name, each.host): each for each in recorded}
    for suite in state.plan.suites:
        hosts = state.plan.hosts_of(suite, state.client)
        for test in suite.tests:
            if not hosts:
                results.append(not_run(suite.name, test.name, "", Status.SKIPPED, "none of its hosts is in this play"))
            for host in hosts:
                lost = not_run(suite.name, test.name, host, Status.ERROR, "its result was lost")
                results.append(by_key.get((suite.name, test.name, host), lost))
    return results


def _summary(state: State, facts: dict[str, Any], tests: list[TestResult], changed: list[Change]) -> dict[str, str]:
    plan, found = state.plan, state.get(Discovery, state.client)
    lines = {}
    if facts:
        lines = summary.of_cluster(facts, tests) | {"Baseline": summary.of_baseline(plan.baseline, changed)}
    elif found and found.exports:
        lines["Client"] = f"{found.host}, Hadoop {found.exports.get('HADOOP_VERSION', 'of an unknown version')}"
    if exceptions := summary.of_exceptions(plan.settings.down_hosts, plan.settings.waivers):
        lines["Excepted"] = exceptions
    if dead := {host: items for each in state.all(Leftovers) for host, items in each.of_dead_runs.items()}:
        items = some([f"{host}: {item}" for host in sorted(dead) for item in dead[host]], 2)
        lines["Dead runs"] = f"left {items}; remove with: {command_line.cleanup(sorted(dead), _secrets(state))}"
    limits = [f"only the tags {some(plan.settings.tags)}"] if plan.settings.tags else []
    limits += [f"not the tags {some(plan.settings.skip_tags)}"] if plan.settings.skip_tags else []
    limits += [f"not the hosts {some(plan.left_out)}"] if plan.left_out else []
    ran = [test.suite for test in tests if test.suite != PREFLIGHT and test.status is not Status.SKIPPED]
    lines["Scope"] = "; ".join([some(list(dict.fromkeys(ran)), 10) or "nothing", *limits])
    return lines
