"""The stage in which each host reads its daemons' own configuration."""

from typing import Any

from ..._ansible.host import Host
from ..._model.errors import HostError
from ..state import Daemons, State, Visit


def run(host: Host, state: State) -> dict[str, Any]:
    daemons, visit = state.get(Daemons, host.name), state.get(Visit, host.name)
    found = next((each for each in visit.accounts.values() if each.is_usable), None) if visit else None
    if not (daemons and found):
        return {}
    host.run_as(found.user)
    arguments = {"daemons": daemons.items, "salt": state.plan.salt, "environment": host.settings.environment}
    try:
        items = host.module("daemon_info", **arguments)["daemons"]
    except HostError as problem:
        items = [{"role": each["role"], "properties": None, "problem": str(problem)} for each in daemons.items]
    hide = host.settings.hidden.hide
    items = [
        each | hide({key: each.get(key) for key in ("properties", "problem")}) | {"host": host.name} for each in items
    ]
    state.add(Daemons(items, surveyed=True), key=host.name)
    return {}
