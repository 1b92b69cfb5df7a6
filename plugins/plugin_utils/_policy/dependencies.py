"""What keeps a test from running: a requirement that is not met, or a needed test that did not pass."""

from collections import defaultdict
from typing import NamedTuple

from .._model.results import Status, TestResult
from .._model.suite import Suite, Test
from .._steps.requirements import FACTS, HOST, STATE

_EVERYWHERE = ("", "")


class Obstacle(NamedTuple):
    cause: str  # the name of a test or of a preflight check
    is_gap: bool  # whether a GO needs the test all the same
    follows_failure: bool


class Dependencies:
    def __init__(self) -> None:
        self._results: dict[tuple[str, str], dict[str, TestResult]] = defaultdict(dict)  # by suite and test, and host
        self._unmet: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)  # by host and account
        self._only_warn: set[tuple[str, str]] = set()

    def add(self, result: TestResult, test: Test | None) -> None:
        """Takes a result after waivers and known problems were applied."""
        if test is None:
            for requirement in result.guards:
                place = _EVERYWHERE if requirement in (FACTS, STATE) else (result.host, result.account)
                self._unmet[place].setdefault(requirement, result.name)
            return
        self._results[result.suite, test.name][result.host] = result
        if test.severity is Status.WARNED:
            self._only_warn.add((result.suite, test.name))
        for requirement in test.guards if result.status is Status.FAILED else ():
            self._unmet[_EVERYWHERE].setdefault(requirement, test.name)

    @property
    def why_facts_are_unread(self) -> str:
        """The name of the preflight check that explains it, if one does."""
        return self._unmet[_EVERYWHERE].get(STATE, "")

    def unmet_requirement(self, suite: Suite, test: Test, host: str) -> Obstacle | None:
        for place in ((host, str(suite.account_of(test))), _EVERYWHERE):
            for requirement, cause in self._unmet[place].items():
                if requirement == HOST or requirement in test.requires:
                    return Obstacle(cause, is_gap=True, follows_failure=True)
        return None

    def unmet_need(self, suite: Suite, test: Test, host: str) -> Obstacle | None:
        obstacles = filter(None, (self._obstacle(suite, test, name, host) for name in test.needs))
        return max(obstacles, key=lambda each: (each.is_gap, each.follows_failure), default=None)

    def _obstacle(self, suite: Suite, test: Test, name: str, host: str) -> Obstacle | None:
        needed = self._results[suite.name, name].get(host)
        if needed is None or needed.is_gap:
            return Obstacle(name, is_gap=True, follows_failure=True)
        if needed.held:
            return None
        if needed.status is Status.SKIPPED and not needed.follows_failure:
            return Obstacle(name, is_gap=False, follows_failure=False)
        # Only a test that could not have failed the run may be lost to one that only warns.
        is_foreseen = needed.status is Status.SKIPPED or (suite.name, name) in self._only_warn
        return Obstacle(name, is_gap=not (is_foreseen and test.severity is Status.WARNED), follows_failure=True)
