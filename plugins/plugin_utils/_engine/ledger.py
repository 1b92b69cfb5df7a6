"""One host's results so far, and what they mean for its other tests."""

from collections import Counter
from typing import Any

from ...module_utils._hadoop import services
from .._model.results import Finding, Status, TestResult, not_run
from .._model.suite import Suite, Test, Work
from .._steps.rule import unmet_condition
from . import preflight
from .progress import Progress
from .state import Discovery


def needs_another_attempt(test: Test, result: TestResult) -> bool:
    problems = [finding for finding in result.findings if finding.status is not Status.SKIPPED]
    return result.attempts <= test.retries and any(finding.is_mismatch for finding in problems)


def _was_optional(suite: Suite, result: TestResult | None) -> bool:
    """Whether the suite's author foresaw that a needed test might not pass. A waiver does not cover other tests."""
    if result is None or result.status is Status.SKIPPED:
        return result is not None and not result.blocked
    return any(test.name == result.name and test.severity is Status.WARNED for test in suite.tests)


class Ledger:
    def __init__(self, found: Discovery, work: Work, progress: Progress) -> None:
        self.blocked = found.blocked
        self._host, self._progress = found.host, progress
        self._absent = services.SERVICES.keys() - found.services.keys()
        self._unfinished = Counter(suite.name for suite, _ in work)
        self._results: dict[tuple[str, str], TestResult] = {}

    def recall(self, results: list[TestResult]) -> None:
        self._results.update({(each.suite, each.name): each for each in results if each.host == self._host})

    def has_ended(self, suite: Suite, test: Test) -> bool:
        return (suite.name, test.name) in self._results

    def end(self, test: Test, result: TestResult) -> None:
        self._progress.ended(result, test)
        self._results[result.suite, result.name] = result
        if result.status is Status.FAILED:
            self.blocked.update({service: test.name for service in test.guards if service not in self.blocked})
        self._unfinished[result.suite] -= 1
        if not self._unfinished[result.suite]:
            self._progress.suite_ended(result.suite)

    def skips(self, suite: Suite, test: Test, with_needs: bool = True) -> bool:
        """Ends the test if something that it depends on did not pass."""
        needed = {name: self._results.get((suite.name, name)) for name in test.needs if with_needs}
        unmet = {name: result for name, result in needed.items() if not (result and result.held)}
        blocker = preflight.blocker(test.requires, self.blocked)
        if cause := blocker or next(iter(unmet), ""):
            is_gap = bool(blocker) or not all(_was_optional(suite, result) for result in unmet.values())
            self.end(test, not_run(suite.name, test.name, self._host, Status.SKIPPED, f"blocked by: {cause}", is_gap))
        return bool(cause)

    def rules_out(self, suite: Suite, test: Test, facts: dict[str, Any]) -> bool:
        """Ends the test if a requirement is blocked, or if the facts are lacking or say that it does not apply."""
        if self.skips(suite, test, with_needs=False):
            return True
        if absent := sorted(self._absent & test.requires):
            finding = Finding(Status.SKIPPED, f"not configured on {self._host}", subject=absent[0])
            self.end(test, TestResult(suite.name, test.name, self._host, [finding], checked=False))
            return True
        result = unmet_condition(suite.name, test, self._host, facts)
        if result:
            self.end(test, result)
        return result is not None
