"""The stage that chooses the client, and reports the checks of the hosts that matter."""

from typing import Any

from ..._ansible.host import Host
from ..._model.errors import Refusal, Unreachable
from ..._model.results import Status
from ..._model.suite import Account
from ..._model.text import some
from ..._steps.requirements import CLIENT, HOST
from .. import baselines, preflight, sinks
from ..plan import Plan
from ..state import Assignment, Discovery, State, Visit


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    visits = {visit.host: visit for visit in state.all(Visit)}
    if plan.is_conditional and (absent := [name for name in host.variable("ansible_play_batch") if name not in visits]):
        raise Refusal(
            f"`when`, `run_once` or `delegate_to` on the role kept {some(absent, 3)} out of it;"
            " give it every host of the play, or a play of its own"
        )
    if others := sorted(name for name, visit in visits.items() if visit.has_other_nodes):
        raise Refusal(f"smoke_nodes is not the same on {some(others, 3)}; for a batch, set it to ansible_play_batch")
    visits |= {name: _dropped(plan, name) for name in plan.hosts.involved if name not in visits}
    baselines.adopt_copy(state)
    if plan.baseline and plan.baseline.services:
        for visit in visits.values():
            for account, required in plan.accounts_on(visit.host).items():
                if own := visit.accounts.get(account):
                    own.checks += preflight.check_lost_services(own, required, plan.baseline.services)
    client = min(plan.hosts.candidates, key=lambda name: _unfitness(visits[name]), default="")
    state.add(Assignment(client))
    with_suites = {name for names in plan.hosts.of_suites.values() for name in names}
    with sinks.early(host, state) as sink:
        for name in plan.hosts.involved:
            found = list(visits[name].accounts.values())
            # A host that was only a candidate need not be a fit client.
            matters = name == client or name in plan.hosts.clients or name in with_suites
            for check in [check for each in found for check in each.checks] if matters else found[0].checks[:1]:
                if name == client or check.status is not Status.PASSED:
                    sink.check(check)
        if plan.choice.needs_baseline and not plan.baseline:
            sink.check(preflight.missing_baseline(client, plan.baseline_path))
        if plan.choice.files_not_taken:
            sink.check(preflight.files_not_taken(client, plan.choice.files_not_taken))
    # Only a task for each host runs the client's tests beside those of the others.
    batch_runs_client = bool(with_suites) and (not client or client in host.variable("ansible_play_batch"))
    return {"client": client or host.name, "on_each_host": bool(with_suites), "on_client": not batch_runs_client}


def _unfitness(visit: Visit) -> tuple[bool, bool, int, int]:
    unmet = [requirement for found in visit.accounts.values() for requirement in found.unmet]
    return HOST in unmet, CLIENT in unmet, len(unmet), -max(len(found.services) for found in visit.accounts.values())


def _dropped(plan: Plan, name: str) -> Visit:
    accounts = {account: Discovery(name, account) for account in plan.accounts_on(name) or [Account()]}
    for found in accounts.values():
        found.checks = [preflight.check_host(found, Unreachable("Ansible dropped this host; its error is further up"))]
    return Visit(name, accounts=accounts)
