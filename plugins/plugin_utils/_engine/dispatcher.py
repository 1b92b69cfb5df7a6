"""Orders one session's tests as they become due, and judges each as it ends."""

import time
from collections import Counter
from functools import partial

from ...module_utils._hadoop.masking import secret_values
from ...module_utils._steps.records import Order, Outcome, decode_outcome
from .._model.facts import Facts
from .._model.results import Status, not_run
from .._model.settings import Settings
from .._model.suite import Work
from .._model.text import one_line, some
from .._steps.judging import Circumstances, command_record, judge_outcome, needs_another_attempt
from .._steps.naming import Naming
from .._steps.secrecy import judge_unseen, without_secrets
from .result_sink import ResultSink
from .schedule import Schedule
from .session_client import SessionClient

_SECONDS_BETWEEN_POLLS = 2


class Dispatcher:
    def __init__(
        self, host: str, work: Work, settings: Settings, session: SessionClient, sink: ResultSink, facts: Facts | None
    ) -> None:
        self._naming = Naming(facts) if facts else None
        self._host, self._work, self._session, self._sink = host, work, session, sink
        self._timeout, self._secrets = settings.timeout, settings.hidden
        self.leftovers: list[str] = []
        self._schedule = Schedule(work)
        self._attempts: Counter[int] = Counter()
        self._retry_at: dict[int, float] = {}

    def run(self) -> None:
        running: dict[int, str] = {}
        outcomes: list[Outcome] = []
        while self._order_what_is_due():
            for kind, detail in self._session.poll(some([*running.values()], 2) or "a pause before a retry"):
                if kind == "started":
                    running[detail["number"]] = self._work[detail["number"]][1].name
                else:
                    outcomes.append(decode_outcome(detail))
                    del running[detail["number"]]
            next_poll = time.monotonic() + _SECONDS_BETWEEN_POLLS
            with self._session.kept_alive():
                while outcomes and time.monotonic() < next_poll:
                    self._judge(outcomes.pop(0))

    def _order_what_is_due(self) -> bool:
        """Returns whether any test has yet to end."""
        for number in self._schedule.release():
            if self._sink.skips(*self._work[number]):
                self._schedule.ended(number)
            else:
                self._order(number)
        for number in [number for number, due in self._retry_at.items() if due <= time.monotonic()]:
            del self._retry_at[number]
            self._order(number)
        return not self._schedule.is_finished

    def _order(self, number: int) -> None:
        self._attempts[number] += 1
        self._session.order(Order(number, self._attempts[number], alone=not self._work[number][0].parallel))

    def _judge(self, outcome: Outcome) -> None:
        suite, test = self._work[outcome.number]
        own = [*(outcome.passwords or ()), *secret_values({**test.environment, **test.values})]
        secrets = self._secrets.plus(own) if own else self._secrets
        judge = partial(judge_outcome, Circumstances(suite.name, self._host, test.timeout or self._timeout, secrets))
        try:
            result = judge_unseen(judge, test, outcome, secrets)
        except Exception as problem:  # a fault of our own must not cost the output, or the host's other tests
            message = (
                f"a fault in clustersmoke kept this test from being judged: {one_line(secrets.hide(str(problem)))}"
            )
            result = not_run(suite.name, test.name, self._host, Status.ERROR, message)
            result.commands = [command_record(test, each) for each in without_secrets(outcome, secrets).executed]
        result.attempts, result.started = self._attempts[outcome.number], self._session.epoch + outcome.started
        if self._naming:
            result.findings = list(map(self._naming.in_finding, result.findings))
        cleaned = [each for each in outcome.executed if each.phase == "cleanup"]
        if any(test.cleanup[each.position].rc == (0,) and each.output.rc != 0 for each in cleaned):
            name = (outcome.own_names or {}).get("SMOKE_NAME")
            self.leftovers.append(f"perhaps what '{suite.name}: {test.name}' made, with SMOKE_NAME={name}")
        if needs_another_attempt(test, result):
            self._retry_at[outcome.number] = time.monotonic() + test.delay
        else:
            self._sink.end(result, suite, test)
            self._schedule.ended(outcome.number)
