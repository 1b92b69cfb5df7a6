"""Takes a baseline of 5,000 recorded workers, upgrades them all with some mistakes, and compares."""

import gc
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

import recorded
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine.state import Daemons, State
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import baseline
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Report
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import change_table, screen, store

NODES, MOST_SECONDS, MOST_MEGABYTES = 5000, 10, 500
WORKERS = [f"worker{number}" for number in range(1, NODES + 1)]
SITE = {f"site.property.{number}": f"a value as long as many are, {number}" for number in range(100)}


def stored(folder, site_of, **more):
    """The surveys as a run has them, in a file for each host."""
    folder.mkdir()
    state = State(folder)
    for host in WORKERS:
        state.add(Daemons([recorded.survey(host, role, site_of(host), **more) for role in ("DataNode", "NodeManager")]))
    return (item for each in state.each(Daemons) for item in each.items)


def measure():
    gc.freeze()
    gc.set_threshold(100_000)  # as in a stage
    with tempfile.TemporaryDirectory() as name:
        folder, answers = Path(name), recorded.grown(recorded.answers("3.5.0"), NODES)
        disks = lambda host, count: {"dfs.datanode.data.dir": ",".join(f"/{host}/{n}" for n in range(count))}  # noqa: E731
        before = stored(folder / "before", lambda host: SITE | disks(host, 12), release="3.4.2", jar_folder="/3.4.2")
        mistakes = {"dfs.replication": "1", "site.property.7": None}
        after = stored(folder / "after", lambda host: SITE | mistakes | disks(host, 12 - host.endswith("7")), heap_mb=1)

        started = time.perf_counter()
        baseline.save(recorded.baseline_of(recorded.facts_of(answers, WORKERS, before)), folder / "baseline.json")
        facts = recorded.facts_of(answers, WORKERS, after, baseline=baseline.load(folder / "baseline.json"))
        results, verdict, reason, _ = recorded.judge(facts)
        report = Report("bench", verdict, reason, 0, tests=results, changes=change_table.rows(facts))
        lines = screen.last_screen(report, "smoke-reports")
        store.begin(folder / "reports/run", report)
        seconds = time.perf_counter() - started

    assert "and 4998 more, dfs.replication is 1, and was 3" in str(lines), lines
    assert len(report.changes) > NODES // 10
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def compare():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        seconds, megabytes = pool.apply(measure)
    yield f"a baseline of {NODES:,} workers, taken, compared and reported, in seconds", seconds, None, MOST_SECONDS
    yield "its peak memory, in MB", megabytes, None, MOST_MEGABYTES
