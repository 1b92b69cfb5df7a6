"""Puts the baseline's facts beside today's, for rules to judge."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, cast

from .._model.facts import Change, Cluster, Comparison, Facts, NameNode, Protections, RetiredWorker, Worker
from .._steps.slow_nodes import QUICK_ENOUGH, TIMES_SLOWER
from . import (
    differences,
    jvm_changes,
    logs,
    losses,
    pairing,
    path_changes,
    queue_changes,
    releases,
    roster,
    setting_changes,
)
from .baseline import Baseline
from .cluster import USUAL_UNDER_REPLICATED
from .names import Names

Record = dict[str, Any]
_CHURN = 2000  # added to both counts, since ordinary work can halve a small one
_NO_RACK = "/default-rack"


def compare(baseline: Baseline, facts: Facts) -> Comparison:
    before = baseline.facts
    old_active, active = before["hdfs"]["active"], {each["service"]: each for each in facts["hdfs"]["active"]}
    # Turning on high availability gives the only nameservice a name.
    if len(active) == len(old_active) == 1:
        active = {old_active[0]["service"]: facts["hdfs"]["active"][0]}
    datanodes, nodemanagers, queues = facts["hdfs"]["datanodes"], facts["yarn"]["nodemanagers"], facts["yarn"]["queues"]
    old_datanodes = _renamed(before["hdfs"]["datanodes"] or [], datanodes or [])
    old_nodemanagers = _renamed(before["yarn"]["nodemanagers"] or [], nodemanagers or [])
    states = {queue["name"]: queue["state"] or "RUNNING" for queue in queues or []}
    gone = set() if facts["paths"] is None else path_changes.gone(before["paths"] or [], facts["paths"])
    comparison = _of_settings_and_paths(baseline, facts) | {
        "before": before,
        "canaries": baseline.canaries,
        "age_minutes": int(time.time() - baseline.taken) // 60,
        "logged_roles": logs.roles_read(before),
        "new_errors": list(logs.new_errors(before, facts)),
        "speeds": [
            {"name": name, "before": speed, "least": min(speed / TIMES_SLOWER, QUICK_ENOUGH)}
            for name, speed in baseline.speeds.items()
            if before["run"]["host"] == facts["run"]["host"]
        ],
        "files": [each for each in baseline.files if each["path"] not in gone],
        "nameservices": [_nameservice(each, active.get(each["service"])) for each in old_active],
        "datanodes": _nodes(old_datanodes, datanodes, "DataNode", "capacity"),
        "nodemanagers": _nodes(old_nodemanagers, nodemanagers, "NodeManager", "memory_mb"),
        "retired": _retired(old_datanodes, datanodes or []) + _retired(old_nodemanagers, nodemanagers or []),
        "queues": None
        if not queues
        else [
            {"name": each["name"], "before": each["state"], "state": states.get(each["name"], "gone")}
            for each in before["yarn"]["queues"] or []
            if each["state"] in ("RUNNING", None)
        ],
    }
    return cast(Comparison, comparison)


def _of_settings_and_paths(baseline: Baseline, now: Cluster) -> Record:
    before = baseline.facts
    pairs = pairing.pairs_of(before, now)
    upgrade = releases.upgrade_of(before, now, pairs)
    lost, of_objects = losses.compare(before, now)
    sightings = [
        *of_objects,
        *setting_changes.compare(before, now, pairs, upgrade),
        *jvm_changes.compare(pairs, upgrade),
        *queue_changes.compare(before, now, upgrade),
        *releases.leftovers(now, pairs, upgrade),
        *(path_changes.compare(before["paths"] or [], now["paths"]) if now["paths"] is not None else ()),
    ]
    changes = differences.gather(sightings, now["run"]["expected_changes"] or [])
    unread_paths = path_changes.uncompared(before["paths"] or [], now["paths"], now["run"]["paths_problem"])
    return {
        "changes": changes,
        "losses": lost,
        "undeclared": differences.undeclared(changes),
        "uncompared": [
            *pairing.uncompared(before, pairs),
            *queue_changes.uncompared(before, now),
            *unread_paths,
        ],
        "has_paths": bool(before["paths"]),
        "is_upgraded": bool(upgrade.old),
        "protections": _protections(baseline, now, changes),
    }


def _protections(baseline: Baseline, now: Cluster, changes: list[Change]) -> Protections:
    """Another account may rightly be allowed more."""
    declared = {each["name"] for each in changes if each["declared_by"] and each["severity"] == differences.FAIL}
    had, is_same_account = baseline.protections, baseline.facts["run"]["account"] == now["run"]["account"]
    return {
        "denies_reads": had["denies_reads"] and is_same_account and "dfs.permissions.enabled" not in declared,
        "needs_ticket": had["needs_ticket"] and "hadoop.security.authentication" not in declared,
    }


def _nameservice(before: NameNode, now: NameNode | None) -> Record:
    row: Record = {"name": before["service"], "before": before, "now": now}
    if now is None:
        unknown = ("host", "is_same", "files_kept_percent", "blocks_kept_percent", "under_replication_grew")
        return (
            row | dict.fromkeys(unknown) | {"problem": f"the nameservice '{before['service']}' has no active NameNode"}
        )
    identity = [now["cluster_id"], now["block_pool"]]
    low, low_before = now["under_replicated_blocks"], before["under_replicated_blocks"]
    usual_growth = max(USUAL_UNDER_REPLICATED, (now["blocks"] or 0) // 1000)
    return row | {
        "host": now["host"],
        "problem": None,
        "is_same": None if None in identity else identity == [before["cluster_id"], before["block_pool"]],
        "files_kept_percent": _percent(now["files"], before["files"], _CHURN),
        "blocks_kept_percent": _percent(now["blocks"], before["blocks"], _CHURN),
        "under_replication_grew": None if low is None or low_before is None else low - low_before > usual_growth,
    }


def _renamed(before: Sequence[Worker], now: Sequence[Worker]) -> list[Record]:
    """The baseline's workers under today's names, which may be another inventory's, or another form of the same."""
    names = Names({node["host"]: [node["name"]] for node in now})
    return [
        {**node, "host": names.host_of(node["name"]) or names.host_of(node["host"]) or node["host"]} for node in before
    ]


def _retired(before: list[Record], now: Sequence[Worker]) -> list[RetiredWorker]:
    gone = {node["host"] for node in before if node["condition"] == roster.OK}
    gone -= {node["host"] for node in now if node["condition"] == roster.OK or node["declared_down"]}
    retired = {node["host"]: node for node in now if node["host"] in gone and node["condition"] == roster.RETIRED}
    return [{"host": host, "name": node["role"], "detail": node["detail"]} for host, node in retired.items()]


def _nodes(before: list[Record], now: Sequence[Worker] | None, role: str, size: str) -> list[Record] | None:
    if now is None:
        return None
    by_host = {node["host"]: node for node in now if node["condition"] == roster.OK}
    sizes_before, sizes_now = _sum_by_host(before, size), _sum_by_host(now, size)
    rows = {}
    for old in before:
        host = old["host"]
        if old["condition"] == roster.OK and (new := by_host.get(host)):
            racks = old["rack"], new["rack"]
            rows[host] = {
                "host": host,
                "name": role,
                "size_kept_percent": _percent(sizes_now.get(host), sizes_before.get(host)),
                "rack_before": racks[0],
                "rack": racks[1],
                "rack_change": _rack_change(*racks),
            }
    return list(rows.values())


def _rack_change(before: str | None, now: str | None) -> str | None:
    if before is None or now is None:
        return None
    return "none" if before == now else "lost" if now == _NO_RACK else "moved"


def _sum_by_host(nodes: Sequence[Mapping[str, Any]], key: str) -> Counter[str]:
    sums: Counter[str] = Counter()
    for node in nodes:
        if node.get(key) is not None and node["condition"] == roster.OK:
            sums[node["host"]] += node[key]
    return sums


def _percent(now: int | None, before: int | None, slack: int = 1) -> int | None:
    return None if now is None or before is None else round(100 * (now + slack) / (before + slack))
