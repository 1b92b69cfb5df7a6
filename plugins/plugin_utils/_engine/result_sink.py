"""Takes each result as it is observed: masks it, keeps it for the verdict, and shows what the policy makes of it."""

import time
from collections.abc import Callable

from .._model.facts import Facts
from .._model.results import PREFLIGHT, Finding, Status, TestResult
from .._model.secrets import Secrets
from .._model.suite import OTHER_SERVICES, Suite, Test
from .._policy.decision import Policy
from .._steps.conditions import unmet_condition
from .state import Discovery


class ResultSink:
    def __init__(self, host: str, policy: Policy, secrets: Secrets, show: Callable[[TestResult], None]) -> None:
        self.observed: list[TestResult] = []
        self._host, self._policy, self._secrets, self._show = host, policy, secrets, show
        self._ended: set[tuple[str, str]] = set()

    def has_ended(self, suite: Suite, test: Test) -> bool:
        return (suite.name, test.name) in self._ended

    def check(self, result: TestResult) -> None:
        """Takes a preflight check."""
        result.started = result.started or time.time()
        self.end(result)

    def end(self, result: TestResult, suite: Suite | None = None, test: Test | None = None) -> None:
        self.observed.append(self._secrets.shown_result(result))
        self._ended_as(self._policy.settle(self.observed[-1], suite, test))

    def skips(self, suite: Suite, test: Test, with_needs: bool = True) -> bool:
        """Ends the test if something that it depends on did not pass."""
        if blocked := self._policy.blocked(suite, test, self._host, with_needs):
            self._ended_as(blocked)
        return blocked is not None

    def rules_out(self, suite: Suite, test: Test, found: Discovery, facts: Facts | None) -> bool:
        """Ends the test if a requirement is not met, or if the facts are lacking or say that it does not apply."""
        if self.skips(suite, test, with_needs=False):
            return True
        result = unmet_condition(suite.name, test, self._host, facts)
        if absent := sorted(test.requires & OTHER_SERVICES - found.services.keys()):
            finding = Finding(Status.SKIPPED, f"not configured on {self._host}", subject=absent[0])
            result = TestResult(suite.name, test.name, self._host, [finding], checked=False)
        if result:
            self.end(result, suite, test)
        return result is not None

    def _ended_as(self, result: TestResult) -> None:
        if result.suite != PREFLIGHT:
            self._ended.add((result.suite, result.name))
        self._show(result)
