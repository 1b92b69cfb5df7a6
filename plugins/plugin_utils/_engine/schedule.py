"""Decides when each of a host's tests may start. It does no input or output."""

import itertools
from collections.abc import Iterator

from .._model.suite import Work


class Schedule:
    """Tracks which tests may start. Suites run in order, except that neighbouring parallel suites run together."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._numbers = {(suite.name, test.name): number for number, (suite, test) in enumerate(work)}
        phases = itertools.groupby(range(len(work)), lambda n: work[n][0].parallel or work[n][0].name)
        places = {name: place for place, name in enumerate(dict.fromkeys(suite.name for suite, _ in work))}

        def rank(number: int) -> int:
            """A test's place in the queue.

            Where the order is free, what takes longest starts first: jobs, and of those the later suites'.
            """
            suite, test = work[number]
            return -1 - places[suite.name] if suite.parallel and test.submits else 0

        self._phases = [sorted(numbers, key=rank) for _, numbers in phases]
        self._ended: set[int] = set()
        self._released: set[int] = set()
        self._may_retry: set[int] = set()

    @property
    def is_finished(self) -> bool:
        return len(self._ended) == len(self._work)

    def ended(self, number: int) -> None:
        self._ended.add(number)
        self._released.discard(number)
        self._may_retry.discard(number)

    def release(self) -> Iterator[int]:
        """Yields the tests that may be queued now. The caller may end one at once, which can release more."""
        while self._phases:
            held = []
            for position, number in enumerate(self._phases[0]):
                suite, test = self._work[number]
                needs = (self._numbers.get((suite.name, name)) for name in test.needs)
                waits = any(needed is not None and needed not in self._ended for needed in needs)
                if not suite.parallel and (waits or self._may_retry):
                    held += self._phases[0][position:]
                    break
                if waits:
                    held.append(number)
                    continue
                self._released.add(number)
                if test.retries:
                    self._may_retry.add(number)
                yield number
            self._phases[0] = held
            if held or self._released:
                return
            del self._phases[0]
