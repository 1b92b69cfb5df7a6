"""The last stage: show the last screen, and fail the play unless the verdict is GO."""

from typing import Any

from ..._ansible import command_line, console
from ..._ansible.host import Host
from ..._model.results import Report, Verdict
from ..._reports import screen
from ..state import RECORD, SMOKE, State
from . import baselining, recording
from .report import every_result


def run(_: Host, state: State) -> dict[str, Any]:
    if state.plan.purpose == RECORD:
        return recording.conclude(every_result(state))
    if state.plan.purpose != SMOKE:
        return baselining.conclude(state, every_result(state))
    (report,) = state.all(Report)
    console.show_last(screen.last_screen(report, command_line.short(state.plan.folder)))
    return {"failed": report.verdict is not Verdict.GO, "msg": screen.headline(report)}
