"""The stage in which a host runs its tests, and the controller judges each as it ends."""

import contextlib
import itertools
import posixpath
from typing import Any

from ..._ansible.host import Host
from ..._model.errors import HostError
from ..._model.facts import Facts
from ..._model.results import Status
from ..._model.suite import Work
from ..._steps.requirements import FACTS
from .. import preflight, sinks
from ..dispatcher import Dispatcher
from ..payload import HostPayload
from ..result_sink import ResultSink
from ..session_client import SessionClient
from ..state import Discovery, Leftovers, State, Visit


def run(host: Host, state: State) -> dict[str, Any]:
    plan, visit = state.plan, state.get(Visit, host.name)
    work = [(suite, test) for suite, test in plan.work_of(host.name, state.client) if not test.is_rule]
    if not work or not visit:
        return {}
    facts = state.facts if host.name == state.client or any(FACTS in test.requires for _, test in work) else None
    with sinks.late(host, state) as sink:
        if facts and any(test.on_disposable_cluster for _, test in work):
            check = preflight.check_disposable(host.name, plan.settings.disposable_cluster, facts)
            sink.check(check)
            if check.status is Status.PASSED:
                work = [(suite, test.on_disposable_cluster or test) for suite, test in work]
        for account, of_account in itertools.groupby(work, lambda pair: pair[0].account):
            found = visit.accounts[account]
            due = [(suite, test) for suite, test in of_account if not sink.rules_out(suite, test, found, facts)]
            if not due:
                continue
            # A host limits only its own jobs to what the cluster can hold.
            has_jobs = any(test.submits for _, test in due)
            host.activity = "other hosts' jobs"
            with state.turn("jobs", lambda: host.wait(0.2)) if has_jobs else contextlib.nullcontext():
                if not host.is_abandoned:
                    state.add(_in_a_session(host, state, visit, found, due, facts, sink))
    return {}


def _in_a_session(
    host: Host, state: State, visit: Visit, found: Discovery, work: Work, facts: Facts | None, sink: ResultSink
) -> Leftovers:
    settings = host.settings.for_account(found.account)
    if not found.keytab_works:
        settings = settings.replace(principal="", keytab="")
    payload = HostPayload([test for _, test in work], settings.timeout, facts)
    session, of_dead_runs, hdfs_dir = None, list[str](), ""
    host.activity = "starting the tests"
    host.run_as(found.user)
    try:
        session = SessionClient(host, state.plan, settings, payload, found, visit.login_seconds)
        prepared = session.wait_until_prepared()
        hdfs_dir = posixpath.dirname(prepared.hdfs_folder)
        for check in preflight.check_services(found, prepared):
            sink.check(check)
        dispatcher = Dispatcher(host.name, work, settings, session, sink, facts)
        dispatcher.run()
        leftovers, of_dead_runs = session.close()
        leftovers += dispatcher.leftovers
    except HostError as problem:
        sink.check(preflight.lost_host(found, problem))
        for suite, test in work:
            if not sink.has_ended(suite, test):
                sink.skips(suite, test)
        leftovers = [f"perhaps {folder}" for folder in session.folders] if session else []
    return Leftovers(host.name, found.account, leftovers, of_dead_runs, hdfs_dir)
