"""The stages that read the cluster, survey its hosts, and judge the rules before any command runs."""

import contextlib
import time
from collections import defaultdict
from dataclasses import replace
from typing import Any

from .._facts import changes, document
from .._judging.rules import judge_rule
from .._reports.results import Finding, Status, TestResult, not_run
from .._suites.loading import PREFLIGHT
from .._suites.requirements import CLIENT, FACTS
from . import preflight
from .console import Progress
from .host import Host, HostError
from .ledger import Ledger, needs_another_attempt
from .state import Daemons, Discovery, Facts, Health, Reading, State

_READABLE = "the cluster's facts can be read"


def read_cluster(host: Host, state: State) -> dict[str, Any]:
    client = state.get(Discovery, state.client)
    if not state.plan.uses_facts or not client or preflight.blocker(frozenset([CLIENT]), client.blocked):
        return {}
    try:
        reading = _read(host, client)
    except HostError as problem:
        with Progress(state) as progress:
            progress.ended(TestResult(PREFLIGHT, _READABLE, host.name, [Finding(Status.ERROR, str(problem))]))
        return {}
    state.add(reading)
    on_host = defaultdict(list, {name: [{"role": "client"}] for name in state.plan.clients})
    for daemon in document.join_inventory(reading.cluster, _expected(state))["daemons"]:
        on_host[daemon["host"]].append({"role": daemon["role"], "url": daemon["url"]})
    surveyed = {name: on_host[name] for name in state.plan.involved if name in on_host}
    if reading.cluster["is_secured"] and client.settings:
        # Only the client is sure to have a ticket and a trust store.
        asked = [each for daemons in surveyed.values() for each in daemons if each["role"] != "client"]
        with contextlib.suppress(HostError):  # each host then asks for itself
            arguments = client.settings.for_modules | {"daemons": asked, "salt": state.plan.salt, "only_ask": True}
            for daemon, answer in zip(asked, host.module("daemon_info", **arguments)["daemons"], strict=True):
                daemon["running"] = answer["running"]
    for name, daemons in surveyed.items():
        state.add(Daemons(daemons), key=name)
    return {}


def survey(host: Host, state: State) -> dict[str, Any]:
    daemons, found = state.get(Daemons, host.name), state.get(Discovery, host.name)
    if daemons and found and found.settings:
        arguments = {"daemons": daemons.items, "salt": state.plan.salt, "environment": found.settings.environment}
        try:
            items = host.module("daemon_info", **arguments)["daemons"]
        except HostError as problem:
            items = [{"role": each["role"], "properties": None, "problem": str(problem)} for each in daemons.items]
        state.add(Daemons([each | {"host": host.name} for each in items], surveyed=True), key=host.name)
    return {}


def judge_rules(host: Host, state: State) -> dict[str, Any]:
    if not state.plan.uses_facts:
        return {}
    client = state.get(Discovery, state.client) or Discovery(state.client)
    work = [(suite, test) for suite, test in state.plan.work_of(state.client, state.client) if test.is_rule]
    facts = next((_document(state, reading, client) for reading in state.all(Reading)), {})
    own_blocks = dict(client.blocked)
    reported: dict[tuple[str, str], str] = {}
    with Progress(state) as progress:
        ledger = Ledger(replace(client, blocked=own_blocks | ({} if facts else {FACTS: _READABLE})), work, progress)
        for suite, test in work:
            if ledger.rules_out(suite, test, facts) or ledger.skips(suite, test):
                continue
            started = time.time()
            result = judge_rule(suite.name, test, state.client, facts)
            while needs_another_attempt(test, result):
                host.activity = test.name
                host.wait(test.delay)
                try:
                    facts = _document(state, _read(host, client), client)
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


def _read(host: Host, client: Discovery) -> Reading:
    arguments = client.settings.for_modules if client.settings else {}
    return Reading(host.module("cluster_facts", **arguments)["ansible_facts"]["hadoop_cluster"])


def _expected(state: State) -> document.Expected:
    names = {each.host: each.names for each in state.all(Discovery)}
    return replace(state.plan.expected, client=state.client, aliases=state.plan.expected.aliases | names)


def _document(state: State, reading: Reading, client: Discovery) -> dict[str, Any]:
    plan, expected = state.plan, _expected(state)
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
