"""The stage in which each host reads its daemons' own configuration."""

from typing import Any

from ..._ansible.host import Host, HostError
from ..state import Daemons, Discovery, State


def run(host: Host, state: State) -> dict[str, Any]:
    daemons, found = state.get(Daemons, host.name), state.get(Discovery, host.name)
    if daemons and found and found.settings:
        arguments = {"daemons": daemons.items, "salt": state.plan.salt, "environment": found.settings.environment}
        try:
            items = host.module("daemon_info", **arguments)["daemons"]
        except HostError as problem:
            items = [{"role": each["role"], "properties": None, "problem": str(problem)} for each in daemons.items]
        state.add(Daemons([each | {"host": host.name} for each in items], surveyed=True), key=host.name)
    return {}
