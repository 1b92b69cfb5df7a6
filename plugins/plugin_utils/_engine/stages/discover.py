"""The stage that looks at each host: whether it can be used, and what Hadoop it has."""

import re
import time
from typing import Any

from ..._ansible.host import Host, HostError
from ..._model.errors import Refusal
from .. import preflight, settings
from ..state import Discovery, State


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    if host.name not in plan.involved:
        return {}
    found = Discovery(host.name, names=[str(host.variable("ansible_host") or host.name)])
    try:
        own = settings.read(host.variable)
        settings.check_names(host.variables)
        settings.check_agreement(own, plan.settings)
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
