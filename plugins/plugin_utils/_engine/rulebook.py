"""Judges a run's rules: before the commands, and again after them."""

import time
from collections.abc import Callable
from dataclasses import replace

from .._model.facts import Facts
from .._model.results import Finding, Status, TestResult
from .._model.suite import Work
from .._policy.decision import Policy, Terms
from .._policy.known_problems import is_no_worse
from .._steps.conditions import unmet_condition
from .._steps.findings import proved
from .._steps.judging import needs_another_attempt
from .._steps.kinds.rule import judge_rule
from .result_sink import ResultSink
from .state import Discovery

AT_THE_END = "at the end of the run, "


def judge(
    rules: Work, client: Discovery, facts: Facts | None, sink: ResultSink, read_after: Callable[[float], Facts | None]
) -> Facts | None:
    """Judges every rule, and returns the latest facts.

    `read_after` waits that many seconds, and reads the cluster again if it can.
    """
    for suite, test in rules:
        if sink.rules_out(suite, test, client, facts) or sink.skips(suite, test):
            continue
        assert facts
        started = time.time()
        result = judge_rule(suite.name, test, client.host, facts)
        while needs_another_attempt(test, result) and (fresh := read_after(test.delay)):
            facts = fresh
            result = replace(judge_rule(suite.name, test, client.host, facts), attempts=result.attempts + 1)
        sink.end(replace(result, started=started, duration=time.time() - started), suite, test)
    return facts


def judge_again(rules: Work, opening: list[TestResult], facts: Facts, terms: Terms) -> list[TestResult]:
    """The results of the rules that the closing facts give new findings, each with its old findings too.

    A rule that a test of commands needs is that test's precondition, and is not judged again.
    """
    judged = {(result.suite, result.name): result for result in opening}
    policy, changed = Policy(terms), []
    for suite, test in rules:
        result = judged.get((suite.name, test.name))
        if result is None or policy.blocked(suite, test, result.host):
            continue
        is_precondition = any(test.name in other.needs for other in suite.tests if not other.is_rule)
        if result.commands and not is_precondition:
            closing = unmet_condition(suite.name, test, result.host, facts) or judge_rule(
                suite.name, test, result.host, facts
            )
            if (findings := _merged(result.findings, closing.findings)) != result.findings:
                result = replace(result, findings=findings, proved=proved(result.proved, findings))
                changed.append(result)
        policy.settle(result, suite, test)
    return changed


def _merged(opening: list[Finding], closing: list[Finding]) -> list[Finding]:
    """Joins the findings of two readings. A count that has grown takes the place of the earlier one."""
    findings = list(opening)
    places = {_key(finding): position for position, finding in enumerate(opening)}
    for finding in closing:
        late = replace(finding, message=AT_THE_END + finding.message)
        place = places.get(_key(finding))
        if place is None and finding.status is not Status.SKIPPED:
            findings.append(late)
        elif place is not None and finding.less_is_better and not is_no_worse(finding, opening[place].value):
            findings[place] = late
    return findings


def _key(finding: Finding) -> tuple[object, ...]:
    return finding.status, finding.expectation, finding.about or (finding.host, finding.item)
