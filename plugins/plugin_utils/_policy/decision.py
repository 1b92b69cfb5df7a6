"""Turns what was observed into results and a verdict. No other code changes a status.

`decide` does it for a whole run. While the run lasts, the engine gives the same `Policy` one result at a time, to
learn what to show and what to start next.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .._facts.names import Names
from .._model.results import PREFLIGHT, Finding, Problem, Status, TestResult, Verdict, not_run
from .._model.settings import Waiver
from .._model.suite import OTHER_SERVICES, Suite, Test
from . import proofs, waivers
from .dependencies import Dependencies, Obstacle
from .known_problems import KnownProblems, is_no_worse
from .verdict import verdict_of

Planned = tuple[Suite, Test, str]  # the last is its host, or nothing if none of its hosts is in the play
_KNOWN = "already so at the baseline"


@dataclass(frozen=True)
class Terms:
    """What the user's settings and the baseline say about the results."""

    waivers: Sequence[Waiver] = ()
    known: Sequence[Problem] = ()
    down_hosts: Sequence[str] = ()
    named_suites: Collection[str] = ()
    must_run: Collection[tuple[str, str]] = ()  # the keys of the tests that a rerun is for
    must_prove: Mapping[str, Collection[str]] = field(default_factory=dict)  # each named node's roles


class Decision(NamedTuple):
    results: list[TestResult]
    verdict: Verdict
    reason: str
    used_waivers: set[Waiver]


def decide(observed: Iterable[TestResult], planned: list[Planned], terms: Terms) -> Decision:
    policy = Policy(terms)
    results = policy.account_for(observed, planned)
    if terms.must_prove and verdict_of(results, terms.named_suites)[0] is Verdict.GO:
        built_in = {suite.name for suite, _, _ in planned if suite.is_built_in}
        results += filter(None, [proofs.unproved(terms.must_prove, [r for r in results if r.suite in built_in])])
    return Decision(results, *verdict_of(results, terms.named_suites), policy.used_waivers)


class Policy:
    def __init__(self, terms: Terms) -> None:
        self.used_waivers: set[Waiver] = set()
        self._terms = terms
        self._down = Names({name: [] for name in terms.down_hosts})
        self._known = KnownProblems(terms.known)
        self._dependencies = Dependencies()
        self._excuses: dict[tuple[str, str], str] = {}  # of rules' findings, by host and message

    def account_for(self, observed: Iterable[TestResult], planned: list[Planned]) -> list[TestResult]:
        """Gives the preflight checks, and then a result for every planned test, whether or not one was observed."""
        observed = list(observed)
        checks = [self.settle(each) for each in observed if each.suite == PREFLIGHT]
        by_place = {(each.suite, each.name, each.host): each for each in observed}
        results = {}
        for position, (suite, test, host) in sorted(enumerate(planned), key=lambda pair: not pair[1][1].is_rule):
            if result := by_place.get((suite.name, test.name, host)):
                results[position] = self.settle(result, suite, test)
            else:
                results[position] = self.blocked(suite, test, host) or self.settle(
                    _absent(suite, test, host), suite, test
                )
        return sorted(checks, key=lambda check: check.host) + [results[position] for position in sorted(results)]

    def blocked(self, suite: Suite, test: Test, host: str, with_needs: bool = True) -> TestResult | None:
        """Settles a test as skipped if something that it depends on did not pass."""
        obstacle: Obstacle | None = None
        if host:
            obstacle = self._dependencies.unmet_requirement(suite, test, host)
            obstacle = obstacle or (self._dependencies.unmet_need(suite, test, host) if with_needs else None)
        if obstacle is None:
            return None
        skipped = not_run(suite.name, test.name, host, Status.SKIPPED, f"blocked by: {obstacle.cause}")
        return self.settle(
            replace(skipped, is_gap=obstacle.is_gap, follows_failure=obstacle.follows_failure), suite, test
        )

    def settle(self, observed: TestResult, suite: Suite | None = None, test: Test | None = None) -> TestResult:
        """Gives a result its final status, and remembers it for the tests that depend on it."""
        if suite and test:
            observed = replace(observed, id=test.id, account=str(suite.account_of(test)))
        result = replace(observed, findings=[self._settled(each, observed, suite, test) for each in observed.findings])
        result.is_gap |= result.status is Status.SKIPPED and result.key in self._terms.must_run
        self._dependencies.add(result, test)
        return result

    def _settled(self, finding: Finding, result: TestResult, suite: Suite | None, test: Test | None) -> Finding:
        """Gives a finding its final status.

        In this order: the test's severity, a host that is declared down, a waiver, and a known problem.
        """
        if finding.is_unread and (cause := self._dependencies.why_facts_are_unread):
            return Finding(Status.SKIPPED, f"blocked by: {cause}")  # which is itself an error
        if finding.status not in (Status.FAILED, Status.WARNED):
            return finding  # a check that could not be made is never excused
        if test and test.severity is Status.WARNED:
            finding = _excused(finding)
        if test and test.requires & OTHER_SERVICES and self._down.host_of(finding.host):
            return replace(finding, status=Status.SKIPPED, message="declared down")

        excuse = self._waiver(finding, result, test)
        may_be_known = not (test and (test.strict or test.guards))
        before = self._known.value_before(result, finding) if may_be_known else None
        if not excuse and before is not None:
            if not is_no_worse(finding, before):
                return _noted(finding, f"at the baseline: {before}")
            excuse = _KNOWN
        if suite and test and test.is_rule and finding.host:
            excuse = self._shared(excuse, finding, suite, may_be_known)
        return _noted(_excused(finding), excuse) if excuse else finding

    def _waiver(self, finding: Finding, result: TestResult, test: Test | None) -> str:
        names = test.names if test else {result.name}
        for waiver in self._terms.waivers:
            if waivers.covers(waiver, result.suite, names, finding.host or result.host):
                self.used_waivers.add(waiver)
                return f"waived until {waiver.until}: {waiver.reason}"
        return ""

    def _shared(self, excuse: str, finding: Finding, suite: Suite, may_be_known: bool) -> str:
        """Gives a finding the excuse of its twin.

        Suites that can run alone repeat a rule, and the same finding then has the same excuse. A waiver names one
        suite's test, so only the built-in suites share theirs.
        """
        key = finding.host, finding.message
        if excuse:
            if excuse == _KNOWN or suite.is_built_in:
                self._excuses.setdefault(key, excuse)
            return excuse
        earlier = self._excuses.get(key, "")
        return earlier if may_be_known and (earlier == _KNOWN or suite.is_built_in) else ""


def _absent(suite: Suite, test: Test, host: str) -> TestResult:
    if host:
        return not_run(suite.name, test.name, host, Status.ERROR, "its result was lost")
    return not_run(suite.name, test.name, host, Status.SKIPPED, "none of its hosts is in this play")


def _excused(finding: Finding) -> Finding:
    return replace(finding, status=Status.WARNED, is_excused=finding.is_excused or finding.status is Status.FAILED)


def _noted(finding: Finding, note: str) -> Finding:
    first, newline, rest = finding.message.partition("\n")
    return replace(finding, message=f"{first} ({note}){newline}{rest}")
