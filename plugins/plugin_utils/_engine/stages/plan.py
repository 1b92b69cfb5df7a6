"""The first stage: open the report folder, read the settings and the suites, and decide which hosts take part."""

import os
import secrets
import tempfile
import time
from pathlib import Path
from typing import Any

from ..._ansible import command_line, console, settings
from ..._ansible.host import Host, controller_folder
from ..._facts import baseline
from ..._model.errors import Refusal
from ..._model.results import Report, Verdict
from ..._model.suite import Account
from ..._model.text import count
from ..._policy import waivers
from ..._reports import store
from .. import baselines, groups, hosts, modes, refusal, rerun
from ..plan import Plan, Request
from ..state import State


def run(host: Host, mode: str) -> dict[str, Any]:
    started = time.time()
    name = time.strftime("%Y%m%d-%H%M%S-", time.localtime(started)) + secrets.token_hex(2)
    report = Report(name, Verdict.INCOMPLETE, "the run has not finished", started, partial=True)
    folder = Path(str(host.variable("smoke_report_dir") or "smoke-reports")).expanduser().absolute() / name
    has_reports = modes.named(mode).HAS_REPORTS and not host.check_mode
    try:
        try:
            # Before `latest` moves, since it may be what names the earlier run.
            earlier = rerun.read(given) if (given := str(host.variable("smoke_rerun") or "").strip()) else None
        finally:
            if has_reports:
                store.begin(folder, report)
        plan = _make(host, mode, report, folder, earlier)
        loaded = baselines.load(plan)
    except OSError as problem:
        message = f"Nothing was run. Cannot write {problem.filename or folder}: {problem.strerror}."
        if has_reports and os.path.lexists(latest := folder.with_name("latest")):
            message += f" {latest} is not this run's result."
        return {"failed": True, "msg": message}
    except Refusal as problem:
        return refusal.refuse(problem, name, started, folder if has_reports else None)

    tests = [f"{suite.name}: {test.name}" for suite in plan.suites for test in suite.tests]
    if host.check_mode:
        console.say(*tests, *groups.matched(host.variable("groups"), plan.settings))
        console.say(*filter(None, [plan.hosts.advice and f"Other groups have usual names: {plan.hosts.advice}"]))
        console.say(f"{count(len(tests), 'test')} would run. The suites are valid. Check mode gives no verdict.")
        return {"state": "", "has_users": False}
    console.say(f"Run {name}: {count(len(tests), 'test')} in {', '.join(suite.name for suite in plan.suites)}")
    if plan.hosts.advice and plan.choice.uses_facts:
        console.warn(f"Some groups have usual names, and were not used: {plan.hosts.advice}")
    state = State(Path(tempfile.mkdtemp(dir=controller_folder())))
    state.add(plan, key="plan")
    state.add(*filter(None, [loaded]), key="baseline")
    has_users = any(suite.account != Account() for suite in plan.suites)
    return {"state": str(state.folder), "has_users": has_users, "scouts": plan.hosts.scouts}


def _make(host: Host, mode: str, report: Report, folder: Path, earlier: rerun.EarlierRun | None) -> Plan:
    if any(name in host.strategy for name in ("free", "host_pinned")):
        raise Refusal(f"the role needs its hosts to keep in step; in place of `strategy: {host.strategy}`, use linear")
    command_line.require_whole_values()
    host.inventory.require_whole()
    for warning in settings.check_names(host.variables):
        console.warn(warning)
    chosen = host.settings
    usual = baseline.default_path(host.variable("ansible_inventory_sources") or [])
    baseline_path = Path(chosen.baseline).expanduser().absolute() if chosen.baseline else usual
    choice = modes.named(mode).choose(Request(chosen, baseline_path, earlier))
    waivers.require_one_suite_each(chosen.waivers, choice.suites)
    return Plan(
        run=report.run,
        started=report.started,
        mode=mode,
        folder=folder,
        seed=chosen.seed or (earlier and earlier.seed) or str(secrets.randbelow(10**9)),
        settings=chosen.without_secrets(),
        choice=choice,
        hosts=hosts.choose(host, chosen, choice),
        baseline_path=baseline_path,
        earlier=earlier,
        is_conditional=host.is_conditional,
    )
