"""The first stage: read the suites, decide which hosts take part, and open the report folder."""

import os
import secrets
import tempfile
import time
from pathlib import Path
from typing import Any

from ansible import constants

from ....module_utils._hadoop.services import SERVICES
from ..._ansible import command_line, console
from ..._ansible.host import Host
from ..._facts import baseline, roster
from ..._facts.document import Expected
from ..._facts.names import Names
from ..._formats import loading
from ..._model.errors import Refusal
from ..._model.results import Report, Verdict
from ..._model.suite import ON_CLIENT, ReadOptions, Suite
from ..._model.text import count, suggestion
from ..._reports import screen, store
from .. import rerun, selection, settings
from ..settings import Settings
from ..state import RECORD, SMOKE, Plan, State, uses_facts
from . import baselining, recording


def run(host: Host, purpose: str) -> dict[str, Any]:
    started = time.time()
    name = time.strftime("%Y%m%d-%H%M%S-", time.localtime(started)) + secrets.token_hex(2)
    report = Report(name, Verdict.INCOMPLETE, "the run has not finished", started)
    folder = Path(str(host.variable("smoke_report_dir"))).expanduser().absolute() / name
    has_reports = purpose == SMOKE and not host.check_mode
    try:
        try:
            # Before `latest` moves, since it may be what names the earlier run.
            earlier = rerun.read(given) if (given := str(host.variable("smoke_rerun") or "").strip()) else None
        finally:
            if has_reports:
                store.begin(folder, report)
        made = _make(host, report, folder, purpose, earlier)
    except OSError as problem:
        message = f"Nothing was run. Cannot write {problem.filename or folder}: {problem.strerror}."
        if has_reports and os.path.lexists(latest := folder.with_name("latest")):
            message += f" {latest} is not this run's result."
        return {"failed": True, "msg": message}
    except Refusal as refusal:
        report.reason = str(refusal)
        if has_reports:
            store.write(folder, report)
            console.show_last(screen.last_screen(report, command_line.short(folder)))
        return {"failed": True, "msg": "Nothing was run." if has_reports else f"Nothing was run. {refusal}"}

    tests = [f"{suite.name}: {test.name}" for suite in made.suites for test in suite.tests]
    if host.check_mode:
        console.say(
            *tests, f"{count(len(tests), 'test')} would run. The suites are valid. Check mode gives no verdict."
        )
        return {"state": ""}
    console.say(f"Run {name}: {count(len(tests), 'test')} in {', '.join(suite.name for suite in made.suites)}")
    state = State(Path(tempfile.mkdtemp(dir=constants.DEFAULT_LOCAL_TMP)))
    state.add(made)
    return {"state": str(state.folder), "testers": made.testers}


def _make(host: Host, report: Report, folder: Path, purpose: str, earlier: rerun.Earlier | None) -> Plan:
    command_line.require_whole_values()
    host.inventory.require_whole()
    for warning in settings.check_names(host.variables):
        console.warn(warning)
    chosen = settings.read(host.variable)
    baseline_path = baseline.default_path(host.variable("ansible_inventory_sources") or [])
    baseline_path = Path(chosen.baseline).expanduser().absolute() if chosen.baseline else baseline_path
    entries = chosen.suites or ["default"]
    if purpose in (SMOKE, RECORD):
        options = ReadOptions(chosen.comparators, bool(chosen.disposable_cluster))
        suites = selection.select(loading.load(entries, options), chosen.tags, chosen.skip_tags)
        suites = selection.only(suites, earlier.tests) if earlier else suites
        recording.check_files(suites, purpose == RECORD)
    else:
        suites = baselining.suites_for(purpose, baseline_path, chosen)
    by_default = set(loading.DEFAULT_SUITES) - set(entries) if "default" in entries else set()
    compares = uses_facts(suites) or any(test.requires & SERVICES.keys() for suite in suites for test in suite.tests)
    before = baseline.load(baseline_path) if compares and baseline_path.exists() else None

    groups: dict[str, list[str]] = host.variable("groups")
    if not groups["all"]:
        raise Refusal("the inventory has no host; name one with -i")
    declared_down = Names({name: [] for name in chosen.down_hosts})
    down = {name for name in groups["all"] if declared_down.host_of(name)}
    present = set(host.variable("ansible_play_batch")) - down
    dropped = set(host.variable("ansible_play_hosts_all")) - set(host.variable("ansible_play_hosts")) - down
    clients, masters, datanodes, nodemanagers = _roles(groups, chosen)
    members = masters + datanodes + nodemanagers
    suite_hosts = {suite.name: _hosts_of(suite, host) for suite in suites if suite.hosts != ON_CLIENT}
    wanted = [name for names in suite_hosts.values() for name in names]
    candidates: list[str] = []
    if len(suite_hosts) < len(suites) or uses_facts(suites):
        candidates = [name for name in dict.fromkeys(clients or members or groups["all"]) if name in present]
        if not candidates:
            raise Refusal("no host of this play can act as the Hadoop client; check --limit and the inventory's groups")
        wanted = clients + candidates + (members if uses_facts(suites) else []) + wanted

    return Plan(
        run=report.run,
        started=report.started,
        seed=chosen.seed or (earlier and earlier.seed) or str(secrets.randbelow(10**9)),
        folder=folder,
        settings=chosen,
        suites=suites,
        named_suites=[suite.name for suite in suites if suite.name not in by_default],
        suite_hosts={suite: [name for name in names if name in present] for suite, names in suite_hosts.items()},
        clients=clients,
        candidates=candidates,
        involved=[name for name in dict.fromkeys(wanted) if name in present or name in dropped],
        left_out=[name for name in dict.fromkeys(wanted) if not (name in present or name in dropped or name in down)],
        lists_workers=bool(datanodes or nodemanagers),
        purpose=purpose,
        expected=Expected(
            client="",
            aliases={name: [] for name in groups["all"]},
            datanodes=datanodes + _working(before.datanodes if before else []),
            nodemanagers=nodemanagers + _working(before.nodemanagers if before else []),
            declared_down=chosen.down_hosts,
            version=chosen.expected_version,
            per_host_properties=chosen.per_host_properties,
        ),
        baseline_path=baseline_path,
        baseline=before,
        earlier=earlier,
    )


def _roles(groups: dict[str, list[str]], chosen: Settings) -> list[list[str]]:
    """The clients, masters, DataNodes and NodeManagers. Only the groups with the default names are optional."""
    names = [chosen.clients_group, chosen.masters_group]
    names += [chosen.datanodes_group or chosen.workers_group, chosen.nodemanagers_group or chosen.workers_group]
    for name in names:
        if name and name not in (*groups, "hadoop_clients", "hadoop_masters", "hadoop_workers"):
            raise Refusal(f"the inventory has no group '{name}'{suggestion(name, groups)}")
    return [groups.get(name, []) for name in names]


def _working(nodes: list[dict[str, Any]]) -> list[str]:
    return [node["host"] for node in nodes if node["condition"] == roster.OK]


def _hosts_of(suite: Suite, host: Host) -> list[str]:
    matching = host.inventory.matching(suite.hosts)
    if unknown := host.inventory.unknown_part(suite.hosts) if matching else suite.hosts:
        raise Refusal(f"{suite.source}: in `hosts`, '{unknown}' matches no host in the inventory")
    return matching
