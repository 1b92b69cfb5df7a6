"""The stage in which a host runs its tests, and the controller judges each as it ends."""

import time
from collections import Counter, deque
from functools import partial
from typing import Any

from ...module_utils._commands.records import Order, Outcome, Preparation, decode_outcome, decode_preparation
from .._judging.commands import judge_outcome
from .._judging.secrecy import Secrets
from .._reports.results import Finding, Status, TestResult
from .._suites.loading import PREFLIGHT
from .._suites.model import Suite, Test
from .._suites.requirements import FACTS
from .._text import some
from . import preflight
from .console import Progress
from .host import Host, HostError, Unreachable
from .ledger import Ledger, needs_another_attempt
from .link import Link
from .parcel import Parcel
from .schedule import Schedule
from .settings import Settings
from .state import Discovery, Facts, Health, Leftovers, State

_SECONDS_BETWEEN_POLLS = 2


def execute(host: Host, state: State) -> dict[str, Any]:
    plan, found = state.plan, state.get(Discovery, host.name)
    work = [(suite, test) for suite, test in plan.work_of(host.name, state.client) if not test.is_rule]
    if not work or not found:
        return {}
    for each in state.all(Health):
        found.blocked |= {key: name for key, name in each.blocked.items() if key not in found.blocked}
    facts = state.all(Facts)[0].document if any(FACTS in test.requires for _, test in work) else {}
    with Progress(state) as progress:
        ledger = Ledger(found, work, progress)
        if host.name == state.client:
            ledger.recall([result for each in state.all(Health) for result in each.rules])
        if facts and any(test.on_disposable_cluster for _, test in work):
            check = preflight.check_disposable(host.name, plan.settings.disposable_cluster, facts)
            progress.ended(check)
            if check.status is Status.PASSED:
                work = [(suite, test.on_disposable_cluster or test) for suite, test in work]
        work = [(suite, test) for suite, test in work if not ledger.rules_out(suite, test, facts)]
        if not work or not found.settings:
            return {}
        parcel = Parcel([test for _, test in work], found.settings.timeout, facts)
        link, earlier = None, list[str]()
        try:
            link = Link(host, plan.run, plan.seed, found.settings, parcel)
            for check in preflight.check_services(found, _wait_until_prepared(link), found.settings):
                progress.ended(check)
            dispatcher = _Dispatcher(host.name, work, found.settings, link, ledger)
            dispatcher.run()
            leftovers, earlier = link.close()
            leftovers += dispatcher.leftovers
        except HostError as problem:
            _lose_host(host.name, problem, work, ledger, progress)
            leftovers = [f"perhaps {folder}" for folder in link.folders] if link else []
    state.add(Leftovers([f"{host.name}: {item}" for item in leftovers], {host.name: earlier} if earlier else {}))
    return {}


def _wait_until_prepared(link: Link) -> Preparation:
    while not (events := link.poll("making the scratch folders")):
        pass
    kind, detail = events[0]
    if kind != "prepared":
        raise HostError(f"the scratch folders could not be made: {detail}")
    return decode_preparation(detail)


def _lose_host(
    host: str, problem: HostError, work: list[tuple[Suite, Test]], ledger: Ledger, progress: Progress
) -> None:
    name = "the host runs its tests to the end"
    status = Status.FAILED if isinstance(problem, Unreachable) else Status.ERROR
    progress.ended(TestResult(PREFLIGHT, name, host, [Finding(status, str(problem), host)]))
    ledger.blocked[preflight.HOST] = name
    for suite, test in work:
        if not ledger.has_ended(suite, test):
            ledger.skips(suite, test)


class _Dispatcher:
    def __init__(
        self, host: str, work: list[tuple[Suite, Test]], settings: Settings, link: Link, ledger: Ledger
    ) -> None:
        self._host, self._work, self._settings, self._link, self._ledger = host, work, settings, link, ledger
        self.leftovers: list[str] = []
        self._schedule = Schedule(work)
        self._attempts: Counter[int] = Counter()
        self._retry_at: dict[int, float] = {}

    def run(self) -> None:
        running: dict[int, str] = {}
        outcomes: deque[Outcome] = deque()
        while self._order_what_is_due():
            for kind, detail in self._link.poll(some([*running.values()], 2) or "a pause before a retry"):
                if kind == "started":
                    running[detail["number"]] = self._work[detail["number"]][1].name
                else:
                    outcomes.append(decode_outcome(detail))
                    del running[detail["number"]]
            next_poll = time.monotonic() + _SECONDS_BETWEEN_POLLS
            while outcomes and time.monotonic() < next_poll:
                self._judge(outcomes.popleft())

    def _order_what_is_due(self) -> bool:
        """Returns whether any test has yet to end."""
        for number in self._schedule.release():
            if self._ledger.skips(*self._work[number]):
                self._schedule.ended(number)
            else:
                self._order(number)
        for number in [number for number, due in self._retry_at.items() if due <= time.monotonic()]:
            del self._retry_at[number]
            self._order(number)
        return not self._schedule.is_finished

    def _order(self, number: int) -> None:
        self._attempts[number] += 1
        self._link.order(Order(number, self._attempts[number], alone=not self._work[number][0].parallel))

    def _judge(self, outcome: Outcome) -> None:
        suite, test = self._work[outcome.number]
        secrets = Secrets([*self._settings.secrets.values(), *(outcome.passwords or [])])
        judge = partial(judge_outcome, suite.name, self._host, test.timeout or self._settings.timeout, secrets)
        result = secrets.judge(judge, test, outcome)
        result.attempts, result.started = self._attempts[outcome.number], self._link.epoch + outcome.started
        cleaned = [each for each in outcome.executed if each.phase == "cleanup"]
        if any(test.cleanup[each.position].rc == (0,) and each.output.rc != 0 for each in cleaned):
            name = (outcome.own_names or {}).get("SMOKE_NAME")
            self.leftovers.append(f"perhaps what '{suite.name}: {test.name}' made, with SMOKE_NAME={name}")
        if needs_another_attempt(test, result):
            self._retry_at[outcome.number] = time.monotonic() + test.delay
        else:
            self._ledger.end(test, result)
            self._schedule.ended(outcome.number)
