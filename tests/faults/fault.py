"""What a fault is: how to cause it, and what the run must say."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field

ROWS, COLUMNS = 40, 120


@dataclass
class Fault:
    name: str
    how: str
    suites: str  # those that should catch it
    verdict: str
    host: str
    causes: list[str]  # each must be on the last screen, on a line with the host
    context: Callable  # yields the client's extra environment, if any
    variables: dict = field(default_factory=dict)
    nodemanagers: int | None = 3  # that run once the cluster has settled; None if it never looks ready

    def is_reported_by(self, run):
        """The whole last screen must fit a terminal, with nothing below it."""
        screen = run.output[run.output.index("=" * 79) :].splitlines()
        fits = sum(1 + len(line) // COLUMNS for line in screen) <= ROWS
        lines = [line for line in screen if self.host in line]
        return fits and run.verdict == self.verdict and all(any(c in line for line in lines) for c in self.causes)


@contextmanager
def broken(lab, fault):
    """Yields the client's extra environment, once the cluster has settled into the fault."""
    try:
        with fault.context(lab) as environment:
            if fault.nodemanagers:
                lab.wait_until_ready(fault.nodemanagers)
            yield environment or {}
    finally:
        lab.wait_until_ready()
