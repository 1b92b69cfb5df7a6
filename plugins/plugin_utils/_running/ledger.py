"""One host's results so far, and what they mean for its other tests."""

from collections import Counter
from typing import Any

from .._judging.tests import unmet_condition
from .._reports.results import Status, TestResult, not_run
from .._suites.model import Suite, Test
from . import preflight
from .console import Progress


def needs_another_attempt(test: Test, result: TestResult) -> bool:
    problems = [finding for finding in result.findings if finding.status is not Status.SKIPPED]
    return result.attempts <= test.retries and any(finding.is_mismatch for finding in problems)


class Ledger:
    def __init__(self, host: str, work: list[tuple[Suite, Test]], blocked: dict[str, str], progress: Progress) -> None:
        self.blocked = blocked
        self._host, self._progress = host, progress
        self._unfinished = Counter(suite.name for suite, _ in work)
        self._statuses: dict[tuple[str, str], Status] = {}

    def recall(self, results: list[TestResult]) -> None:
        self._statuses.update({(each.suite, each.name): each.status for each in results if each.host == self._host})

    def has_ended(self, suite: Suite, test: Test) -> bool:
        return (suite.name, test.name) in self._statuses

    def end(self, test: Test, result: TestResult) -> None:
        self._progress.ended(result, test)
        self._statuses[result.suite, result.name] = result.status
        if result.status is Status.FAILED:
            self.blocked.update({service: test.name for service in test.guards if service not in self.blocked})
        self._unfinished[result.suite] -= 1
        if not self._unfinished[result.suite]:
            self._progress.suite_ended(result.suite)

    def skips(self, suite: Suite, test: Test, with_needs: bool = True) -> bool:
        """Ends the test if something that it depends on did not pass."""
        needs = test.needs if with_needs else ()
        unmet = next((name for name in needs if self._statuses.get((suite.name, name)) is not Status.PASSED), "")
        cause = preflight.blocker(test.requires, self.blocked) or unmet
        if cause:
            self.end(test, not_run(suite.name, test.name, self._host, Status.SKIPPED, f"blocked by: {cause}", True))
        return bool(cause)

    def rules_out(self, suite: Suite, test: Test, facts: dict[str, Any]) -> bool:
        """Ends the test if a requirement is blocked, or if the facts lack what it needs or say that it does not apply."""
        if self.skips(suite, test, with_needs=False):
            return True
        result = unmet_condition(suite.name, test, self._host, facts)
        if result:
            self.end(test, result)
        return result is not None
