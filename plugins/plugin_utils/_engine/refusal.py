"""Ends a run that must not start."""

from pathlib import Path
from typing import Any

from .._ansible import command_line, console
from .._model.errors import Refusal
from .._model.results import Report, Verdict
from .._reports import screen, store


def refuse(problem: Refusal, run: str, started: float, folder: Path | None) -> dict[str, Any]:
    """Returns the task's result. With the `folder` of the run's reports, they and the last screen give the cause."""
    reason = console.shown(str(problem))
    if folder is None:
        return {"failed": True, "msg": f"Nothing was run. {reason}"}
    report = Report(run, Verdict.INCOMPLETE, reason, started, partial=True)
    store.write(folder, report)
    shown = console.show_last(screen.last_screen(report, command_line.short(folder)))
    return {"failed": True, "msg": "Nothing was run."} | shown
