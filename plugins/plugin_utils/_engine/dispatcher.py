"""Orders one host's tests as they become due, and judges each as it ends."""

import time
from collections import Counter, deque
from functools import partial

from ...module_utils._steps.records import Order, Outcome, decode_outcome
from .._model.suite import Work
from .._model.text import some
from .._steps.judging import Circumstances, judge_outcome
from .._steps.secrecy import Secrets
from .ledger import Ledger, needs_another_attempt
from .schedule import Schedule
from .session_client import Link
from .settings import Settings

_SECONDS_BETWEEN_POLLS = 2


class Dispatcher:
    def __init__(self, host: str, work: Work, settings: Settings, link: Link, ledger: Ledger) -> None:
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
        secrets = Secrets([*self._settings.hidden, *(outcome.passwords or [])])
        timeout = test.timeout or self._settings.timeout
        judge = partial(judge_outcome, Circumstances(suite.name, self._host, timeout, secrets, self._link.keep_alive))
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
