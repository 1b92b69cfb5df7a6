"""Puts the baseline's facts beside today's, for rules to judge and for the report to show."""

from collections import Counter, defaultdict
from typing import Any

from .._model.results import Change
from . import roster
from .baseline import Baseline

Facts = dict[str, Any]
_CHURN = 2000  # added to both counts, since ordinary work can halve a small one
_NO_RACK = "/default-rack"


def compare(before: Baseline, facts: Facts) -> Facts:
    active = {each["service"]: each for each in facts["hdfs"]["active"]}
    # Turning on high availability gives the only nameservice a name.
    if len(active) == len(before.namenodes) == 1:
        active = {before.namenodes[0]["service"]: facts["hdfs"]["active"][0]}
    queues = facts["yarn"]["queues"]
    states = {queue["name"]: queue["state"] or "RUNNING" for queue in queues or []}
    return {
        "files": before.files,
        "nameservices": [_nameservice(each, active.get(each["service"], {})) for each in before.namenodes],
        "datanodes": _nodes(before.datanodes, facts["hdfs"]["datanodes"], "DataNode", "capacity"),
        "nodemanagers": _nodes(before.nodemanagers, facts["yarn"]["nodemanagers"], "NodeManager", "memory_mb"),
        "queues": queues
        and [
            {"name": each["name"], "before": each["state"], "state": states.get(each["name"], "gone")}
            for each in before.queues
            if each["state"] in ("RUNNING", None)
        ],
    }


def table(before: Baseline, facts: Facts) -> list[Change]:
    """Every version, and the settings that differ."""
    rows = []
    for key, label in (("version", "version"), ("java", "Java")):
        old, new = _by_role(before.daemons, key), _by_role(facts["daemons"], key)
        rows += [Change(key, f"{role} {label}", old.get(role, ""), new.get(role, "")) for role in old | new]
    roles_of: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for role in sorted(before.settings.keys() & facts["settings"].keys()):
        old, new = before.settings[role], facts["settings"][role]
        for name in sorted(old | new):
            if old.get(name) != new.get(name):
                roles_of[name, old.get(name, ""), new.get(name, "")].append(role)
    return rows + [
        Change("setting", f"{name} ({', '.join(roles)})", *pair) for (name, *pair), roles in roles_of.items()
    ]


def _nameservice(before: Facts, now: Facts) -> Facts:
    identity = [before["cluster_id"], before["block_pool"]], [now.get("cluster_id"), now.get("block_pool")]
    return {
        "name": before["service"],
        "host": now.get("host"),
        "problem": None if now else f"the nameservice '{before['service']}' has no active NameNode",
        "before": before,
        "now": now,
        "is_same": None if None in identity[1] else identity[0] == identity[1],
        "files_kept_percent": _percent(now.get("files"), before["files"], _CHURN),
        "blocks_kept_percent": _percent(now.get("blocks"), before["blocks"], _CHURN),
    }


def _nodes(before: list[Facts], now: list[Facts] | None, role: str, size: str) -> list[Facts] | None:
    if now is None:
        return None
    by_host = {node["host"]: node for node in now if node["condition"] == roster.OK}
    sizes_before, sizes_now = _sum_by_host(before, size), _sum_by_host(now, size)
    rows = {}
    for old in before:
        host = old["host"]
        if old["condition"] == roster.OK and (new := by_host.get(host)):
            racks = old["rack"], new.get("rack")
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


def _sum_by_host(nodes: list[Facts], key: str) -> Counter[str]:
    sums: Counter[str] = Counter()
    for node in nodes:
        if node.get(key) is not None and node["condition"] == roster.OK:
            sums[node["host"]] += node[key]
    return sums


def _percent(now: int | None, before: int | None, slack: int = 1) -> int | None:
    return None if now is None or before is None else round(100 * (now + slack) / (before + slack))


def _by_role(daemons: list[Facts], key: str) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for daemon in daemons:
        counts[daemon["role"]][daemon[key] or "unknown"] += 1
    return {
        role: ", ".join(value if len(values) == 1 else f"{value} on {n}" for value, n in values.most_common())
        for role, values in counts.items()
    }
