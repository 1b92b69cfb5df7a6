"""record.yml: runs the named suites, and stores their output as the files that `recorded` names."""

from pathlib import Path

from ..._model.errors import Refusal
from ..._model.files import write_new
from ..._model.results import Status
from ..._model.text import count
from ..._policy.decision import Decision
from ..._reports import screen
from .. import choosing
from ..plan import Choice, Request
from ..state import Ending, State

HAS_REPORTS = False


def choose(request: Request) -> Choice:
    choice = choosing.named_suites(request)
    if not choosing.unrecorded(choice.suites):
        raise Refusal("no `recorded` file of these suites is missing; to record one anew, delete it")
    return choosing.with_baseline(choice)


def finish(_: State, decision: Decision) -> Ending:
    lines = screen.problem_lines(decision.results)
    if any(result.status in (Status.FAILED, Status.ERROR) or result.is_gap for result in decision.results):
        return Ending(lines, "Nothing was recorded, because not every test passed.", failed=True)
    texts: dict[Path, str] = {}
    for path, text in (pair for result in decision.results for pair in result.recordings.items()):
        if texts.setdefault(path, text) != text:
            return Ending(lines, f"Nothing was recorded: two tests or hosts gave {path} different output.", failed=True)
    for path, text in texts.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_new(path, text)
        except OSError as problem:
            return Ending(lines, f"Cannot write {path}: {problem.strerror}", failed=True)
        lines.append(screen.Line(f"Recorded {path}: {count(len(text.splitlines()), 'line')}"))
    return Ending(lines, f"Recorded {count(len(texts), 'file')}.", failed=not texts, changed=bool(texts))
