"""The last stage: show the ending, and fail the play unless it is a good one."""

from typing import Any

from ..._ansible import console
from ..._ansible.host import Host
from ..state import Ending, State


def run(_: Host, state: State) -> dict[str, Any]:
    (ending,) = state.all(Ending)
    result = {"failed": ending.failed, "changed": ending.changed, "msg": ending.message}
    if ending.is_last_screen:
        return result | console.show_last(ending.lines)
    console.show(ending.lines)
    return result
