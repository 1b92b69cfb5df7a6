"""The stages that look at each host, and then choose the one that acts as the client."""

import re
import time
from typing import Any

from .._reports.results import Status
from .._suites.model import ON_CLIENT, Refusal
from .._suites.requirements import CLIENT
from . import preflight, settings
from .console import Progress
from .host import Host, HostError
from .state import SMOKE, Assignment, Discovery, State


def discover(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    if host.name not in plan.involved:
        return {}
    found = Discovery(host.name, names=[str(host.variable("ansible_host") or host.name)])
    try:
        own = settings.read(host.variable)
        host.shell("true")  # fails faster and more plainly than a module
        found.clock = _clock(host) if plan.uses_facts else None
        info = host.module(
            "client_info", **own.for_modules if host.name in plan.testers else {"environment": own.environment}
        )
        if own.user and info["account"] != own.user and host.name in plan.testers:
            raise HostError(f"commands would run as {info['account']}, not as {own.user}; check ansible_become_user")
    except (HostError, Refusal) as problem:
        found.checks = [preflight.check_host(found, problem if isinstance(problem, HostError) else HostError(problem))]
    else:
        found.settings, found.exports, found.services = own, info["exports"], info.get("services", {})
        found.names += info["names"]
        work = plan.work_of(host.name, host.name if host.name in plan.candidates else "")
        required = {requirement for _, test in work for requirement in test.requires}
        found.checks = [preflight.check_host(found, None), *preflight.check_client(found, info, required)]
        found.checks += preflight.check_other_services(found, required, plan.baseline.services if plan.baseline else [])
    state.add(found, key=host.name)
    return {}


def _clock(host: Host) -> dict[str, Any] | None:
    asked = time.time()
    answer = re.search(r"clock=(\d+\.\d+)", host.shell("date +clock=%s.%N"))
    half = (time.time() - asked) / 2
    return answer and {"host": host.name, "offset": float(answer.group(1)) - asked - half, "uncertainty": half}


def assign(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    found = {each.host: each for each in state.all(Discovery)}

    def unfitness(name: str) -> tuple[bool, bool, int, int]:
        blocked = found[name].blocked if name in found else {preflight.HOST: ""}
        return (
            preflight.HOST in blocked,
            CLIENT in blocked,
            len(blocked),
            -len(found[name].services if name in found else ()),
        )

    client = min(plan.candidates, key=unfitness, default="")
    state.add(Assignment(client))
    with_suites = {name for suite in plan.suites if suite.hosts != ON_CLIENT for name in plan.suite_hosts[suite.name]}
    with Progress(state) as progress:
        for name in filter(found.__contains__, plan.involved):
            # A host that was only a candidate need not be a fit client.
            matters = name == client or name in plan.clients or name in with_suites
            for check in found[name].checks if matters else found[name].checks[:1]:
                if name == client or check.status is not Status.PASSED:
                    progress.ended(check)
        if plan.purpose == SMOKE and not plan.baseline and (plan.settings.baseline or "baseline" in plan.named_suites):
            progress.ended(preflight.missing_baseline(client, plan.baseline_path))
    own = found[client].settings if client in found else None
    return {"client": client or host.name, "user": own.user if own else ""}
