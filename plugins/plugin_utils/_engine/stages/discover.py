"""The stage that looks at each host: whether it can be used, and what Hadoop each of its accounts has."""

import re
import time
from typing import Any

from ..._ansible import command_line, console, settings
from ..._ansible.host import Host
from ..._model.errors import HostError, Refusal, Unreachable
from ..._model.suite import Account
from ..._steps.requirements import CLIENT
from .. import baselines, client_info, preflight
from ..state import Discovery, Reading, State, Visit

# Ansible visits this many hosts at once. With more, a reading in this stage would be old by the end of it.
_ONE_ROUND = 5


def run(host: Host, state: State) -> dict[str, Any]:
    plan, visit = state.plan, Visit(host.name)
    if host.name in plan.hosts.involved:
        accounts = plan.accounts_on(host.name)
        problem = _log_in(host, state, visit)
        for account in accounts or [Account()]:
            found = visit.accounts[account] = Discovery(host.name, account)
            trouble = problem or _look_for_hadoop(host, state, visit, found, accounts.get(account))
            found.is_usable = trouble is None
            found.checks.insert(0, preflight.check_host(found, trouble and type(trouble)(console.shown(str(trouble)))))
            problem = trouble if isinstance(trouble, Unreachable) else problem
    state.add(visit, key=host.name)
    return {}


def _log_in(host: Host, state: State, visit: Visit) -> HostError | None:
    """Tries the connection. A plain command fails faster and more plainly than a module."""
    try:
        visit.names = [str(host.variable("ansible_host") or host.name)]
        visit.secret_arguments = command_line.secret_arguments(host.settings.hidden)
        settings.check_names(host.variables)
        settings.check_agreement(host.settings, state.plan.settings)
        started = time.monotonic()
        host.shell("true")
        visit.login_seconds = time.monotonic() - started
        visit.clock = _clock(host) if state.plan.choice.uses_facts else None
    except (HostError, Refusal) as problem:
        return problem if isinstance(problem, HostError) else HostError(problem)
    return None


def _look_for_hadoop(
    host: Host, state: State, visit: Visit, found: Discovery, required: set[str] | None
) -> HostError | None:
    """Finds one account's Hadoop client.

    `required` is None on a host that runs no test, which is read as the login user.
    """
    plan = state.plan
    own = host.settings.for_account(found.account if required is not None else Account())
    if required is None:
        own = own.replace(user="", principal="", keytab="", trust_store="")
    is_part_of_hadoop = plan.choice.uses_facts or host.name in plan.hosts.candidates
    if not (is_part_of_hadoop or required or own.user or own.keytab):
        return None  # nothing would read the answer, and a module is half of what such a host costs
    # A host that is only one of several candidates tries the keytab if it is chosen.
    is_certain = host.name in plan.hosts.clients or len(plan.hosts.candidates) == 1
    is_certain |= any(host.name in names for names in plan.hosts.of_suites.values())
    is_client = CLIENT in (required or ())
    reads_now = is_client and plan.choice.uses_facts and found.account == Account()
    reads_now &= plan.hosts.candidates == [host.name] and len(plan.hosts.involved) <= _ONE_ROUND
    try:
        info = client_info.ask(host, state, own, found, is_certain, ask_hadoop=is_client, read_cluster=reads_now)
        if host.name in plan.hosts.candidates and found.account == Account() and "baseline_copy" in info:
            found.baseline_copy = info["baseline_copy"]
            baselines.fetch_copy(host, state, found)
    except HostError as problem:
        return problem
    if info.get("cluster") and found.keytab_works:
        state.add(Reading(info["cluster"]), key="opening")
    visit.names += info["names"]
    found.exports, found.services = info["exports"], info.get("services", {})
    found.checks = preflight.check_client(found, info, required or set())
    found.checks += preflight.check_other_services(found, required or set())
    found.checks = list(map(own.hidden.shown_result, found.checks))
    return None


def _clock(host: Host) -> dict[str, Any] | None:
    asked = time.time()
    answer = re.search(r"clock=(\d+\.\d+)", host.shell("date +clock=%s.%N"))
    half = (time.time() - asked) / 2
    return answer and {"host": host.name, "offset": float(answer.group(1)) - asked - half, "uncertainty": half}
