"""The stage that chooses the client, and reports the checks of the hosts that matter."""

from typing import Any

from ..._ansible.host import Host, Unreachable
from ..._model.results import Status
from ..._model.suite import ON_CLIENT
from ..._steps.requirements import CLIENT
from .. import preflight
from ..progress import Progress
from ..state import SMOKE, Assignment, Discovery, State


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    found = {each.host: each for each in state.all(Discovery)}
    found |= {name: _dropped(name) for name in plan.involved if name not in found}

    def unfitness(name: str) -> tuple[bool, bool, int, int]:
        blocked = found[name].blocked
        return preflight.HOST in blocked, CLIENT in blocked, len(blocked), -len(found[name].services)

    client = min(plan.candidates, key=unfitness, default="")
    state.add(Assignment(client))
    with_suites = {name for suite in plan.suites if suite.hosts != ON_CLIENT for name in plan.suite_hosts[suite.name]}
    with Progress(state) as progress:
        for name in plan.involved:
            # A host that was only a candidate need not be a fit client.
            matters = name == client or name in plan.clients or name in with_suites
            for check in found[name].checks if matters else found[name].checks[:1]:
                if name == client or check.status is not Status.PASSED:
                    progress.ended(check)
        if plan.purpose == SMOKE and not plan.baseline and (plan.settings.baseline or "baseline" in plan.named_suites):
            progress.ended(preflight.missing_baseline(client, plan.baseline_path))
    own = found[client].settings if client in found else None
    return {"client": client or host.name, "user": own.user if own else ""}


def _dropped(name: str) -> Discovery:
    found = Discovery(name)
    found.checks = [preflight.check_host(found, Unreachable("Ansible dropped this host; its error is further up"))]
    return found
