"""The first stage: read the suites, decide which hosts take part, and open the report folder."""

import secrets
import tempfile
import time
from pathlib import Path
from typing import Any

from ansible import constants

from .._reports import screen, store
from .._reports.results import Report, Verdict
from .._suites import loading, selection
from .._suites.model import ON_CLIENT, Refusal, Suite
from .._text import count
from . import console, settings
from .host import Host
from .state import Plan, State


def plan(host: Host) -> dict[str, Any]:
    started = time.time()
    run = time.strftime("%Y%m%d-%H%M%S-", time.localtime(started)) + secrets.token_hex(2)
    report = Report(run, Verdict.INCOMPLETE, "the run has not finished", started)
    folder = Path(str(host.variable("smoke_report_dir"))).expanduser().absolute() / run
    try:
        if not host.check_mode:
            store.begin(folder, report)
        made = _make(host, run, started, folder)
    except OSError as problem:
        return {"failed": True, "msg": f"INCOMPLETE: cannot write reports in {folder.parent}: {problem.strerror}"}
    except Refusal as refusal:
        report.reason = str(refusal)
        if not host.check_mode:
            store.write(folder, report)
            console.show(screen.last_screen(report, folder))
        return {"failed": True, "msg": f"Nothing was run. {refusal}"}

    tests = [f"{suite.name}: {test.name}" for suite in made.suites for test in suite.tests]
    if host.check_mode:
        console.say(
            *tests, f"{count(len(tests), 'test')} would run. The suites are valid. Check mode gives no verdict."
        )
        return {"state": ""}
    console.say(f"Run {run}: {count(len(tests), 'test')} in {', '.join(suite.name for suite in made.suites)}")
    state = State(Path(tempfile.mkdtemp(dir=constants.DEFAULT_LOCAL_TMP)))
    state.add(made)
    return {"state": str(state.folder)}


def _make(host: Host, run: str, started: float, folder: Path) -> Plan:
    for warning in settings.check_names(host.variables):
        console.warn(warning)
    chosen = settings.read(host.variable)
    entries = chosen.suites or ["default"]
    suites = selection.select(loading.load(entries), chosen.tags, chosen.skip_tags)
    by_default = set(loading.DEFAULT_SUITES) - set(entries) if "default" in entries else set()

    groups: dict[str, list[str]] = host.variable("groups")
    if not groups["all"]:
        raise Refusal("the inventory has no host; name one with -i")
    in_play: list[str] = host.variable("ansible_play_batch")
    present = set(in_play)
    clients, masters, workers = (
        groups.get(name, []) for name in (chosen.clients_group, chosen.masters_group, chosen.workers_group)
    )
    wanted_hosts = {suite.name: _hosts_of(suite, host) for suite in suites if suite.hosts != ON_CLIENT}
    candidates: list[str] = []
    if len(wanted_hosts) < len(suites):
        candidates = [name for name in dict.fromkeys(clients or masters + workers or in_play) if name in present]
        if not candidates:
            raise Refusal("no host of this play can act as the Hadoop client; check --limit and the inventory's groups")
    wanted = dict.fromkeys(
        [*(clients if candidates else []), *candidates, *(n for h in wanted_hosts.values() for n in h)]
    )
    return Plan(
        run=run,
        started=started,
        seed=chosen.seed or str(secrets.randbelow(10**9)),
        folder=folder,
        settings=chosen,
        suites=suites,
        named_suites=[suite.name for suite in suites if suite.name not in by_default],
        suite_hosts={suite: [name for name in names if name in present] for suite, names in wanted_hosts.items()},
        clients=clients,
        candidates=candidates,
        involved=[name for name in wanted if name in present],
        left_out=[name for name in wanted if name not in present],
    )


def _hosts_of(suite: Suite, host: Host) -> list[str]:
    matching = host.matching(suite.hosts)
    if not matching:
        raise Refusal(f"{suite.source}: `hosts: {suite.hosts}` matches no host in the inventory")
    return matching
