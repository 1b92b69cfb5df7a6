"""Runs ordered command-sets, side by side where that is allowed."""

import os
import threading
import time
from typing import Any, Callable, List

from .._steps.records import CommandSet, Order, Outcome
from .attempt import attempt, explain
from .workspace import Workspace


class Executor:
    def __init__(
        self, workspace: Workspace, command_sets: List[CommandSet], parallel: int, notify: Callable[[str, Any], None]
    ) -> None:
        """`notify` is called from other threads, with "started" and an Order, or "ended" and an Outcome."""
        self._workspace = workspace
        self._command_sets = command_sets
        # Hadoop's clients spend much of their time waiting for the cluster.
        self._parallel = parallel or min(8, 2 * (os.cpu_count() or 1))
        self._notify = notify
        self._epoch = time.monotonic()
        self._waiting: List[Order] = []
        self._running: List[Order] = []
        self._changed = threading.Condition()
        self._stop = threading.Event()

    def submit(self, orders: List[Order]) -> None:
        with self._changed:
            self._waiting += orders
            self._start_what_fits()

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def wait_until_idle(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._running, seconds)

    def stop(self) -> None:
        """Stops the running commands, and returns when their cleanup has run."""
        with self._changed:
            self._stop.set()
            self._changed.wait_for(lambda: not self._running)

    def _start_what_fits(self) -> None:
        position = 0
        while position < len(self._waiting) and not self._stop.is_set():
            order = self._waiting[position]
            if self._running and (order.alone or self._running[0].alone or len(self._running) >= self._parallel):
                return
            if self._is_job(order) and sum(map(self._is_job, self._running)) >= self._workspace.job_slots:
                position += 1
                continue
            self._running.append(self._waiting.pop(position))
            threading.Thread(target=self._run, args=(order,), daemon=True).start()

    def _is_job(self, order: Order) -> bool:
        return self._command_sets[order.number].submits

    def _run(self, order: Order) -> None:
        self._notify("started", order)
        try:
            outcome = attempt(self._workspace, order, self._command_sets[order.number], self._stop, self._epoch)
        except Exception as error:  # without an outcome the run would never end
            outcome = Outcome(order.number, 0.0, 0.0, [], [], f"the test could not be run: {explain(error)}")
        self._notify("ended", outcome)
        with self._changed:
            self._running.remove(order)
            self._start_what_fits()
            self._changed.notify_all()
