"""The stage in which a host runs its tests, and the controller judges each as it ends."""

import time
from collections import Counter, deque
from typing import Any

from ...module_utils._commands.records import Order, Outcome, decode_outcome, decode_preparation
from .._judging.tests import judge_outcome
from .._reports.results import Finding, Status, TestResult, not_run
from .._suites.loading import PREFLIGHT
from .._suites.model import Suite, Test
from . import preflight
from .console import Progress
from .host import Host, HostError, Unreachable
from .link import Link, command_set
from .schedule import Schedule, unmet_need
from .settings import Settings
from .state import Discovery, Leftovers, State

_SECONDS_BETWEEN_POLLS = 2


def execute(host: Host, state: State) -> dict[str, Any]:
    work = [(suite, test) for suite, test in state.plan.work_of(host.name, state.client) if not test.is_rule]
    found = state.get(Discovery, host.name)
    if work and found:
        with Progress(state) as progress:
            _Execution(host, state, found, progress).run(work)
    return {}


def needs_another_attempt(test: Test, result: TestResult) -> bool:
    problems = [finding for finding in result.findings if finding.status is not Status.SKIPPED]
    return result.attempts <= test.retries and any(finding.is_mismatch for finding in problems)


class _Execution:
    def __init__(self, host: Host, state: State, found: Discovery, progress: Progress) -> None:
        self._host, self._state, self._found, self._progress = host, state, found, progress
        self._results: dict[tuple[str, str], TestResult] = {}
        self._unfinished: Counter[str] = Counter()
        self._work: list[tuple[Suite, Test]] = []
        self._attempts: Counter[int] = Counter()
        self._retry_at: dict[int, float] = {}
        self._running: dict[int, str] = {}

    def run(self, work: list[tuple[Suite, Test]]) -> None:
        self._unfinished.update(suite.name for suite, _ in work)
        self._work = [(suite, test) for suite, test in work if not self._skip_if_blocked(suite, test, ())]
        settings = self._found.settings
        if not self._work or settings is None:
            return
        plan = self._state.plan
        command_sets = [command_set(test, settings.timeout, {}) for _, test in self._work]
        link = None
        try:
            link = Link(self._host, plan.run, plan.seed, settings, command_sets)
            self._prepare(link, settings)
            self._follow(link, settings)
            leftovers = link.close()
        except HostError as problem:
            self._lose_host(problem)
            leftovers = [f"perhaps {folder}" for folder in link.folders] if link else []
        self._state.add(Leftovers([f"{self._host.name}: {item}" for item in leftovers]))

    def _prepare(self, link: Link, settings: Settings) -> None:
        while not (events := link.poll()):
            self._progress.waiting_for(["making the scratch folders"])
        kind, detail = events[0]
        if kind != "prepared":
            raise HostError(f"the scratch folders could not be made: {detail}")
        for check in preflight.check_services(self._found, decode_preparation(detail), settings):
            self._progress.ended(check)

    def _follow(self, link: Link, settings: Settings) -> None:
        schedule = Schedule(self._work)
        outcomes: deque[Outcome] = deque()
        while True:
            for number in schedule.release():
                suite, test = self._work[number]
                if self._skip_if_blocked(suite, test, test.needs):
                    schedule.ended(number)
                else:
                    self._order(link, number)
            if schedule.is_finished:
                return
            for number in [number for number, due in self._retry_at.items() if due <= time.monotonic()]:
                del self._retry_at[number]
                self._order(link, number)

            for kind, detail in link.poll():
                if kind == "started":
                    self._running[detail["number"]] = self._work[detail["number"]][1].name
                else:
                    outcomes.append(decode_outcome(detail))
                    del self._running[outcomes[-1].number]
            next_poll = time.monotonic() + _SECONDS_BETWEEN_POLLS
            while outcomes and time.monotonic() < next_poll:
                outcome = outcomes.popleft()
                if self._judge(outcome, link, settings):
                    schedule.ended(outcome.number)
            self._progress.waiting_for([*self._running.values()] or ["a pause before a retry"])

    def _order(self, link: Link, number: int) -> None:
        self._attempts[number] += 1
        link.order(Order(number, self._attempts[number], alone=not self._work[number][0].parallel))

    def _judge(self, outcome: Outcome, link: Link, settings: Settings) -> bool:
        """Returns whether the result is final."""
        suite, test = self._work[outcome.number]
        result = judge_outcome(suite.name, test, self._host.name, outcome, test.timeout or settings.timeout)
        result.attempts, result.started = self._attempts[outcome.number], link.epoch + outcome.started
        if needs_another_attempt(test, result):
            self._retry_at[outcome.number] = time.monotonic() + test.delay
            return False
        self._end(result)
        return True

    def _skip_if_blocked(self, suite: Suite, test: Test, needs: tuple[str, ...]) -> bool:
        cause = preflight.blocker(test.requires, self._found.blocked) or (
            needs and unmet_need(suite, test, self._results)
        )
        if cause:
            self._end(not_run(suite.name, test.name, self._host.name, Status.SKIPPED, f"blocked by: {cause}", True))
        return bool(cause)

    def _lose_host(self, problem: HostError) -> None:
        name = "the host runs its tests to the end"
        finding = Finding(
            Status.FAILED if isinstance(problem, Unreachable) else Status.ERROR, str(problem), self._host.name
        )
        self._progress.ended(TestResult(PREFLIGHT, name, self._host.name, [finding]))
        self._found.blocked[preflight.HOST] = name
        for suite, test in self._work:
            if (suite.name, test.name) not in self._results:
                self._skip_if_blocked(suite, test, ())

    def _end(self, result: TestResult) -> None:
        self._results[result.suite, result.name] = result
        self._progress.ended(result)
        self._unfinished[result.suite] -= 1
        if not self._unfinished[result.suite]:
            self._progress.suite_ended(result.suite)
