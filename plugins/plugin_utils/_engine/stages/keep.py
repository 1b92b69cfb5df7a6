"""The stage that writes the baseline's copy on a client, or removes it from each host that has one."""

from typing import Any

from ..._ansible.host import Host
from ..._model.errors import HostError
from ..._model.results import Status
from ..._reports.screen import Line
from .. import baselines
from ..plan import BaselineUse
from ..state import Discovery, Ending, State


def run(host: Host, state: State) -> dict[str, Any]:
    (ending,), found = state.all(Ending), state.discovery(host.name)
    assert found
    host.run_as(found.user)
    if state.plan.choice.baseline_use is BaselineUse.TAKE:
        ending.lines.append(_write(host, state, found))
    else:
        try:
            host.module("baseline_copy", action="remove", names=found.baseline_copy["names"])
            ending.lines.append(Line(f"Its copy on {host.name} is removed."))
        except HostError as problem:
            ending.failed, ending.message = True, f"The copy on {host.name} is still there: {problem}"
    state.add(ending, key="ending")
    return {}


def _write(host: Host, state: State, found: Discovery) -> Line:
    assert state.baseline
    content = baselines.packed(state.plan.baseline_path.read_bytes())
    try:
        arguments = {"names": found.baseline_copy["names"], "content": content, "taken": state.baseline.taken}
        return Line(f"A copy is in {host.name}:{host.module('baseline_copy', action='write', **arguments)['path']}.")
    except HostError as problem:
        return Line(f"WARNED  {host.name} keeps no copy: {problem}", Status.WARNED)
