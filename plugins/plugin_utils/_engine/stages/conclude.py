"""The stage that accounts for every planned test, and lets the playbook's mode make its ending of that."""

from typing import Any

from ..._ansible.host import Host
from ..._policy.decision import decide
from ..._reports import statistics
from .. import modes
from ..state import State


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    ending = modes.named(plan.mode).finish(state, decide(state.results, plan.planned(state.client), plan.terms))
    state.add(ending, key="ending")
    if ending.result is None:
        return {"keepers": ending.keepers}
    return {"result": ending.result} | statistics.for_ansible(ending.result)
