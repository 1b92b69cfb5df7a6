"""What each playbook does in its own way. A mode is the file of that playbook's name."""

from typing import Protocol, cast

from ..._policy.decision import Decision
from ..plan import Choice, Request
from ..state import Ending, State
from . import baseline, forget_baseline, record, smoke

_MODES = {each.__name__.rpartition(".")[2]: each for each in (smoke, record, baseline, forget_baseline)}
NAMES = tuple(_MODES)


class Mode(Protocol):
    HAS_REPORTS: bool

    def choose(self, request: Request) -> Choice:
        """Chooses the run's work. Raises Refusal."""

    def finish(self, state: State, decision: Decision) -> Ending: ...


def named(name: str) -> Mode:
    return cast(Mode, _MODES[name])
