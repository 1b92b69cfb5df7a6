"""The problems that a baseline records, and whether a later finding is one of them."""

from collections.abc import Iterable
from dataclasses import replace

from .._compare.value_comparators import parse_number
from .._facts.names import Names
from .._model.results import Finding, Problem, Status, TestResult


def problems_of(results: Iterable[TestResult]) -> list[Problem]:
    return [
        _problem(result, finding)
        for result in results
        for finding in result.findings
        if finding.is_mismatch and finding.status in (Status.FAILED, Status.WARNED)
    ]


def is_no_worse(finding: Finding, before: str) -> bool:
    now, then = parse_number(finding.value), parse_number(before)
    return finding.value == before or (finding.less_is_better and now is not None and then is not None and now < then)


class KnownProblems:
    def __init__(self, problems: Iterable[Problem]) -> None:
        problems = list(problems)
        self._names = Names({problem.host: [] for problem in problems if problem.host})
        self._values = {self._identity(problem): problem.value for problem in problems}

    def value_before(self, result: TestResult, finding: Finding) -> str | None:
        """What the baseline had, if it had this problem."""
        if not (self._values and finding.is_mismatch):
            return None
        problem = _problem(result, finding)
        by_host = self._identity(replace(problem, about=""))
        return self._values.get(self._identity(problem), self._values.get(by_host))

    def _identity(self, problem: Problem) -> tuple[str, ...]:
        names = [self._names.host_of(name) or name for name in (problem.host, problem.item)]
        return problem.suite, problem.test, problem.expectation, *([problem.about] if problem.about else names)


def _problem(result: TestResult, finding: Finding) -> Problem:
    return Problem(*result.key, finding.expectation, finding.host, finding.item, finding.about, finding.value)
