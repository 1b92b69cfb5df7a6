"""Visits one host: whether it can be used, its clock, and what Hadoop each of its accounts has."""

import re
import time
from typing import Any

from .._ansible import command_line, console, settings
from .._ansible.host import Host
from .._model.errors import HostError, Refusal, Unreachable
from .._model.suite import Account
from .._steps.requirements import CLIENT
from . import baselines, client_info, preflight, surveys
from .state import Daemons, Discovery, Reading, Scouting, State, Visit


def with_accounts(host: Host, state: State, is_scout: bool = False) -> Visit:
    """The visit of a host that may run tests. A scout also reads the cluster."""
    visit, problem = Visit(host.name, is_in_batch=host.is_in_batch), None
    try:
        _check_variables(host, state, visit)
        _log_in(host, visit)
    except HostError as trouble:
        problem = trouble
    for account, required in state.plan.accounts_on(host.name).items():
        found = visit.accounts[account] = Discovery(host.name, account)
        own = problem or _look_for_hadoop(host, state, visit, found, required, is_scout)
        _conclude(found, own)
        problem = own if isinstance(own, Unreachable) else problem
    return visit


def briefly(host: Host, state: State) -> Visit:
    """The visit of a host that runs no test. It is one round trip, as the login user."""
    found = Discovery(host.name)
    visit = Visit(host.name, accounts={Account(): found})
    scouting = state.get(Scouting, "scouting")
    due = surveys.with_client(state.plan.hosts, visit, (state.get(Daemons, host.name) or Daemons([])).items)
    try:
        _check_variables(host, state, visit)
        if due or (state.plan.choice.uses_facts and not (scouting and scouting.knows_all_names)):
            asked = time.time()
            answer = surveys.on_own_host(host, state, visit, due)
            visit.names += answer["names"]
            visit.clock = _clock(host, asked, *answer["clock"])
        else:
            _log_in(host, visit)
    except HostError as problem:
        _conclude(found, problem)
    else:
        _conclude(found, None)
    return visit


def _conclude(found: Discovery, problem: HostError | None) -> None:
    found.is_usable = problem is None
    found.checks.insert(0, preflight.check_host(found, problem and type(problem)(console.shown(str(problem)))))


def _check_variables(host: Host, state: State, visit: Visit) -> None:
    try:
        visit.names = [str(host.variable("ansible_host") or host.name)]
        visit.secret_arguments = command_line.secret_arguments(host.settings.hidden)
        settings.check_names(host.variables)
        if host.is_in_batch:
            settings.check_agreement(host.settings, state.plan.settings)
    except Refusal as problem:
        raise HostError(problem) from None


def _log_in(host: Host, visit: Visit) -> None:
    """A plain command fails faster and more plainly than a module."""
    asked = time.time()
    answer = re.search(r"clock=(\d+\.\d+)", host.shell("date +clock=%s.%N"))
    visit.login_seconds = time.time() - asked
    visit.clock = _clock(host, asked, float(answer.group(1)), float(answer.group(1))) if answer else None


def _clock(host: Host, asked: float, began: float, ended: float) -> dict[str, Any]:
    """`began` and `ended` are the host's own times of its work. Logging in takes longer than answering."""
    least = ended - time.time()
    return {"host": host.name, "offset": least, "uncertainty": max(0.0, began - asked - least)}


def _look_for_hadoop(
    host: Host, state: State, visit: Visit, found: Discovery, required: set[str], is_scout: bool
) -> HostError | None:
    """Finds one account's Hadoop client."""
    plan, own = state.plan, host.settings.for_account(found.account)
    if not (plan.choice.uses_facts or host.name in plan.hosts.candidates or required or own.user or own.keytab):
        return None  # nothing would read the answer, and a module is half of what such a host costs
    # A host that is only one of several candidates tries the keytab if it is chosen.
    is_certain = is_scout or host.name in plan.hosts.clients or len(plan.hosts.candidates) == 1
    is_certain |= any(host.name in names for names in plan.hosts.of_suites.values())
    is_client = CLIENT in required
    reads = is_scout and is_client and plan.choice.uses_facts and found.account == Account()
    try:
        info = client_info.ask(host, state, own, found, is_certain, ask_hadoop=is_client, read_cluster=reads)
        if host.name in plan.hosts.candidates and found.account == Account() and "baseline_copy" in info:
            found.baseline_copy = info["baseline_copy"]
            baselines.fetch_copy(host, state, found)
    except HostError as problem:
        return problem
    if info.get("cluster") and found.keytab_works:
        state.add(Reading(info["cluster"], host.name), key="opening")
    visit.names += info["names"]
    found.exports, found.services = info["exports"], info.get("services", {})
    found.checks = preflight.check_client(found, info, required)
    found.checks += preflight.check_other_services(found, required)
    found.checks = list(map(own.hidden.shown_result, found.checks))
    return None
