"""The stage in which a host runs its tests, and the controller judges each as it ends."""

import contextlib
from typing import Any

from ....module_utils._steps.records import Preparation, decode_preparation
from ..._ansible.host import Host, HostError, Unreachable
from ..._formats.loading import PREFLIGHT
from ..._model.results import Finding, Status, TestResult
from ..._model.suite import Work
from ..._steps.requirements import FACTS
from .. import preflight
from ..dispatcher import Dispatcher
from ..ledger import Ledger
from ..payload import Parcel
from ..progress import Progress
from ..session_client import Link
from ..state import Discovery, Facts, Health, Leftovers, Plan, State


def run(host: Host, state: State) -> dict[str, Any]:
    plan, found = state.plan, state.get(Discovery, host.name)
    work = [(suite, test) for suite, test in plan.work_of(host.name, state.client) if not test.is_rule]
    if not work or not found:
        return {}
    for each in state.all(Health):
        found.blocked |= {key: name for key, name in each.blocked.items() if key not in found.blocked}
    facts = state.all(Facts)[0].document if any(FACTS in test.requires for _, test in work) else {}
    with Progress(state) as progress:
        ledger = Ledger(found, work, progress)
        if host.name == state.client:
            ledger.recall([result for each in state.all(Health) for result in each.rules])
        if facts and any(test.on_disposable_cluster for _, test in work):
            check = preflight.check_disposable(host.name, plan.settings.disposable_cluster, facts)
            progress.ended(check)
            if check.status is Status.PASSED:
                work = [(suite, test.on_disposable_cluster or test) for suite, test in work]
        work = [(suite, test) for suite, test in work if not ledger.rules_out(suite, test, facts)]
        if not work or not found.settings:
            return {}
        parcel = Parcel([test for _, test in work], found.settings.timeout, facts)
        # A host limits only its own jobs to what the cluster can hold.
        has_jobs = any(test.submits for _, test in work)
        host.activity = "other hosts' jobs"
        with state.turn(lambda: host.wait(0.2)) if has_jobs else contextlib.nullcontext():
            if not host.is_abandoned:
                state.add(_in_a_session(host, state.plan, found, parcel, work, ledger, progress))
    return {}


def _in_a_session(
    host: Host, plan: Plan, found: Discovery, parcel: Parcel, work: Work, ledger: Ledger, progress: Progress
) -> Leftovers:
    assert found.settings
    link, earlier = None, list[str]()
    host.activity = "starting the tests"
    try:
        link = Link(host, plan.run, plan.seed, found.settings, parcel)
        for check in preflight.check_services(found, _wait_until_prepared(link), found.settings):
            progress.ended(check)
        dispatcher = Dispatcher(host.name, work, found.settings, link, ledger)
        dispatcher.run()
        leftovers, earlier = link.close()
        leftovers += dispatcher.leftovers
    except HostError as problem:
        _lose_host(host.name, problem, work, ledger, progress)
        leftovers = [f"perhaps {folder}" for folder in link.folders] if link else []
    return Leftovers([f"{host.name}: {item}" for item in leftovers], {host.name: earlier} if earlier else {})


def _wait_until_prepared(link: Link) -> Preparation:
    while not (events := link.poll("making the scratch folders")):
        pass
    kind, detail = events[0]
    if kind != "prepared":
        raise HostError(f"the scratch folders could not be made: {detail}")
    return decode_preparation(detail)


def _lose_host(host: str, problem: HostError, work: Work, ledger: Ledger, progress: Progress) -> None:
    name = "the host runs its tests to the end"
    status = Status.FAILED if isinstance(problem, Unreachable) else Status.ERROR
    progress.ended(TestResult(PREFLIGHT, name, host, [Finding(status, str(problem), host)]))
    ledger.blocked[preflight.HOST] = name
    for suite, test in work:
        if not ledger.has_ended(suite, test):
            ledger.skips(suite, test)
