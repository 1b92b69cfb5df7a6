"""The stage in which each host reads its daemons' own configuration."""

from typing import Any

from ..._ansible.host import Host
from .. import surveys
from ..state import Daemons, State, Visit


def run(host: Host, state: State) -> dict[str, Any]:
    daemons, visit = state.get(Daemons, host.name), state.get(Visit, host.name)
    found = next((each for each in visit.accounts.values() if each.is_usable), None) if visit else None
    if not (daemons and found):
        return {}
    host.run_as(found.user)
    items = surveys.survey(host, state, daemons.items, environment=host.settings.environment)
    if not state.plan.hosts.clients:
        # The client that comes with a daemon need not be like the others.
        items = [each | {"is_incidental": each["role"] == "client" and len(items) > 1} for each in items]
    state.add(Daemons([each | {"host": host.name} for each in items], surveyed=True), key=host.name)
    return {}
