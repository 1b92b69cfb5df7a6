"""What each playbook does in its own way. A mode is the file of that playbook's name."""

import importlib
from typing import Protocol, cast

from ..._policy.decision import Decision
from ..plan import Choice, Request
from ..state import Ending, State

NAMES = ("smoke", "record", "baseline", "forget_baseline")


class Mode(Protocol):
    HAS_REPORTS: bool

    def choose(self, request: Request) -> Choice:
        """Chooses the run's work. Raises Refusal."""

    def finish(self, state: State, decision: Decision) -> Ending: ...


def named(name: str) -> Mode:
    return cast(Mode, importlib.import_module(f".{name}", __name__))
