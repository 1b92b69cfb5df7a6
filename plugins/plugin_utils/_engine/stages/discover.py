"""The stage that visits each host, and surveys the daemons that the scout has found for it."""

import contextlib
from typing import Any

from ..._ansible.host import Host
from ..._model.errors import Refusal
from .. import surveys, visiting
from ..state import Daemons, Scouting, State, Visit


def run(host: Host, state: State) -> dict[str, Any]:
    plan, visit = state.plan, state.get(Visit, host.name)
    if host.name not in plan.hosts.involved:
        visit = Visit(host.name)
    elif not plan.accounts_on(host.name):
        visit = visiting.briefly(host, state)
    else:
        visit = visit or visiting.with_accounts(host, state)
        if state.get(Scouting, "scouting"):
            due = state.get(Daemons, host.name) or Daemons([])
            surveys.of_usable_host(host, state, visit, surveys.with_client(plan.hosts, visit, due.items))
    with contextlib.suppress(Refusal):  # an involved host's visit has said that
        visit.has_other_nodes = bool(plan.choice.nodes) and host.settings.nodes != plan.choice.nodes
    state.add(visit, key=host.name)
    return {}
