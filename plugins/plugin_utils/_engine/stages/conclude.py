"""The stage that accounts for every planned test, and lets the playbook's mode make its ending of that."""

from typing import Any

from ..._ansible.host import Host
from ..._model.settings import RESULT_VARIABLE
from ..._policy.decision import decide
from .. import modes
from ..state import State


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    ending = modes.named(plan.mode).finish(state, decide(state.results, plan.planned(state.client), plan.terms))
    state.add(ending, key="ending")
    if ending.result is None:
        return {"keepers": ending.keepers}
    statistics = {"data": {RESULT_VARIABLE: ending.result}, "per_host": False, "aggregate": False}
    return {"result": ending.result, "ansible_stats": statistics}
