"""Puts the baseline's facts beside today's, for rules to judge and for the report to show."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, cast

from .._model.facts import Comparison, Facts, NameNode, RetiredWorker, Worker
from .._model.results import Change
from . import roster
from .baseline import Baseline
from .cluster import USUAL_UNDER_REPLICATED
from .names import Names

Record = dict[str, Any]
_CHURN = 2000  # added to both counts, since ordinary work can halve a small one
_NO_RACK = "/default-rack"


def compare(before: Baseline, facts: Facts) -> Comparison:
    active = {each["service"]: each for each in facts["hdfs"]["active"]}
    # Turning on high availability gives the only nameservice a name.
    if len(active) == len(before.namenodes) == 1:
        active = {before.namenodes[0]["service"]: facts["hdfs"]["active"][0]}
    datanodes, nodemanagers, queues = facts["hdfs"]["datanodes"], facts["yarn"]["nodemanagers"], facts["yarn"]["queues"]
    old_datanodes = _renamed(before.datanodes, datanodes or [])
    old_nodemanagers = _renamed(before.nodemanagers, nodemanagers or [])
    states = {queue["name"]: queue["state"] or "RUNNING" for queue in queues or []}
    comparison: Record = {
        "files": before.files,
        "nameservices": [_nameservice(each, active.get(each["service"])) for each in before.namenodes],
        "datanodes": _nodes(old_datanodes, datanodes, "DataNode", "capacity"),
        "nodemanagers": _nodes(old_nodemanagers, nodemanagers, "NodeManager", "memory_mb"),
        "retired": _retired(old_datanodes, datanodes or []) + _retired(old_nodemanagers, nodemanagers or []),
        "queues": None
        if not queues
        else [
            {"name": each["name"], "before": each["state"], "state": states.get(each["name"], "gone")}
            for each in before.queues
            if each["state"] in ("RUNNING", None)
        ],
    }
    return cast(Comparison, comparison)


def table(before: Baseline, facts: Facts) -> list[Change]:
    """The rows of the report's table of changes: every version, and the settings that differ."""
    rows = []
    for key, label in (("version", "version"), ("java", "Java")):
        old, new = _by_role(before.daemons, key), _by_role(facts["daemons"], key)
        rows += [Change(key, f"{role} {label}", old.get(role, ""), new.get(role, "")) for role in old | new]
    roles_of: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    settings = {role: properties for role, properties in facts["settings"].items() if isinstance(properties, dict)}
    for role in sorted(before.settings.keys() & settings.keys()):
        old, new = before.settings[role], settings[role]
        for name in sorted(old | new):
            if old.get(name) != new.get(name):
                roles_of[name, old.get(name, ""), new.get(name, "")].append(role)
    return rows + [
        Change("setting", f"{name} ({', '.join(roles)})", *pair) for (name, *pair), roles in roles_of.items()
    ]


def _nameservice(before: Record, now: NameNode | None) -> Record:
    row = {"name": before["service"], "before": before, "now": now}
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


def _renamed(before: list[Record], now: Sequence[Worker]) -> list[Record]:
    """The baseline's workers under today's names, which may be the short or the full form of what it has."""
    names = Names({node["host"]: [node["name"]] for node in now})
    return [node | {"host": names.host_of(node["host"]) or node["host"]} for node in before]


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


def _by_role(daemons: Sequence[Mapping[str, Any]], key: str) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for daemon in daemons:
        counts[daemon["role"]][daemon[key] or "unknown"] += 1
    return {
        role: ", ".join(value if len(values) == 1 else f"{value} on {n}" for value, n in values.most_common())
        for role, values in counts.items()
    }
