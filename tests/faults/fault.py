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
    also: dict = field(default_factory=dict)  # other hosts, each with its cause
    service: str = ""  # that must run, from before the baseline

    def is_reported_by(self, run):
        """The whole last screen must fit a terminal, with nothing below it."""
        screen = run.output[run.output.index("=" * 79) :].splitlines()
        fits = sum(1 + len(line) // COLUMNS for line in screen) <= ROWS
        wanted = [*((self.host, cause) for cause in self.causes), *self.also.items()]
        is_said = all(any(host in line and cause in line for line in screen) for host, cause in wanted)
        return fits and run.verdict == self.verdict and is_said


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
