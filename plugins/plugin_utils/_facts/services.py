"""Makes the facts of the other services from what their clients said, the inventory and the baseline."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from ...module_utils._system.process import Output
from .._model.service_facts import Instance, Service, Trouble
from .._steps.causes import decisive_line
from .cluster import Expected
from .names import Names, short_name

Record = dict[str, Any]
_GONE = "was there at the baseline, and is gone"


def as_output(said: str) -> Output:
    return Output(1, "", said, [], 0.0)


def cause_in(said: str) -> str:
    return decisive_line(as_output(said)).removeprefix("Error: ")


def build(
    surveys: Mapping[str, Record], expected: Expected, before: Mapping[str, Service | None], canaries: Mapping[str, str]
) -> dict[str, Service]:
    """`surveys` is the answer of the module service_info. `canaries` has the names that a baseline has given."""
    names, services = Names(expected.aliases), {}
    for name, survey in surveys.items():
        rows: dict[str, list[Record]] = defaultdict(list)
        for row in survey["rows"]:
            host = row.get("addresses") is not None and names.host_of(row["name"], row["addresses"])
            rows[row["kind"]].append(row | {"host": host or row.get("name", ""), "in_inventory": bool(host)})
        old = _working(before.get(name), names)
        instances = _instances(rows, old, lists_workers=bool(expected.datanodes))
        services[name] = Service(
            instances=None if survey["said"] else instances,
            troubles=None if survey["said"] else [_trouble(row, instances + old) for row in rows["trouble"]],
            topics=next((row["count"] for row in rows["seen"]), None),
            objects=[
                {
                    "type": row["type"],
                    "name": row["name"],
                    "partitions": row.get("partitions"),
                    "schema": row.get("schema"),
                }
                for row in rows["object"]
            ]
            if rows["all listed"]
            else None,
            last_names={row["type"]: row["name"] for row in rows["end"]},
            canary=canaries.get(name) or survey["canary"],
        )
    return services


def _instances(rows: Mapping[str, list[Record]], before: list[Instance], lists_workers: bool) -> list[Instance]:
    found = [
        row | {"fault": "", "state": "removed"} if _was_removed(row, rows["listed"], before, lists_workers) else row
        for row in rows["instance"]
    ]
    absent = [row for row in rows["listed"] if not _is_among(row, found)]
    found += [row | {"fault": "has not registered, and its service's own files list it"} for row in absent]
    instances = list(map(_instance, found))
    for each in instances:
        each["fault"] = each["fault"] or _lost_ability(each, instances, before) or each["fault"]
    return _with_wanted_versions(instances + _gone(before, instances), before)


def _was_removed(row: Record, listed: list[Record], before: list[Instance], lists_workers: bool) -> bool:
    """Whether a dead server was taken out on purpose. HBase lists such a one until its master restarts."""
    if not row.get("may_be_removed") or any((row["role"], row["host"]) == (old["name"], old["host"]) for old in before):
        return False
    if any(each["role"] == row["role"] for each in listed):
        return not _is_among(row, listed)
    return lists_workers and not row["in_inventory"]


def _is_among(row: Record, others: list[Record]) -> bool:
    return any(
        row["host"] == each["host"]
        or short_name(row["name"]) == short_name(each["name"])
        or set(row["addresses"]) & set(each["addresses"])
        for each in others
        if each["role"] == row["role"]
    )


def _instance(row: Record) -> Instance:
    cause = cause_in(row["said"]) if row.get("said") else ""
    return Instance(
        host=row["host"],
        name=row["role"],
        address=f"{row['name']}:{row['port']}" if row.get("port") else row["name"],
        id=row.get("id", ""),
        state=row.get("state"),
        fault=f"{row['fault']}: {cause}" if cause else row["fault"],
        problem=row.get("problem"),
        takes_ticket=row.get("takes_ticket"),
        version=row.get("version"),
        wanted_version=None,
        offsets_kept_minutes=row.get("offsets_kept_minutes"),
    )


def _lost_ability(instance: Instance, peers: list[Instance], before: list[Instance]) -> str:
    """What would be by design if no peer could do it, and it had not at the baseline."""
    had = [each for each in before if (each["name"], each["host"]) == (instance["name"], instance["host"])]
    if instance["fault"] is None and had:
        return f"answered at the baseline, and now {instance['problem']}"
    if instance["takes_ticket"] is False and any(each.get("takes_ticket") for each in (*peers, *had)):
        return "takes no Kerberos login, which it or its peers did"
    return ""


def _gone(before: list[Instance], now: list[Instance]) -> list[Instance]:
    """Servers are counted by host, since an upgrade may change their ports."""
    present = Counter((each["name"], each["host"]) for each in now)
    ids = {each["id"] for each in now} - {""}
    gone = []
    for each in sorted(before, key=lambda old: old["id"] not in ids):
        present[each["name"], each["host"]] -= 1
        if present[each["name"], each["host"]] < 0 and each["id"] not in ids:
            gone.append(each.copy())
            gone[-1].update({"fault": _GONE, "state": None, "version": None})
    return gone


def _with_wanted_versions(instances: list[Instance], before: list[Instance]) -> list[Instance]:
    now, old = _versions(instances), _versions(before)
    for each in instances:
        newest_before = max(map(_numbers, old[_program(each)]), default=[])
        counts = now[_program(each)].items()
        ranks = [(_numbers(version) > newest_before, count, _numbers(version), version) for version, count in counts]
        each["wanted_version"] = max(ranks)[-1] if ranks else None
    return instances


def _versions(instances: list[Instance]) -> dict[str, Counter[str]]:
    versions: dict[str, Counter[str]] = defaultdict(Counter)
    for each in instances:
        versions[_program(each)].update(filter(None, [each["version"]]))
    return versions


def _program(instance: Instance) -> str:
    """What the servers that must have one release have in common."""
    return {"HBase master": "region server", "Spark": instance["id"]}.get(instance["name"], instance["name"])


def _trouble(row: Record, instances: list[Instance]) -> Trouble:
    """Kafka knows a dead broker only by its id."""
    host = row["host"] or next((each["host"] for each in instances if each["id"] == row.get("id")), "")
    return Trouble(host=host, name=row["about"], count=row.get("count", 1), text=row["text"])


def _working(before: Service | None, names: Names) -> list[Instance]:
    """The baseline's servers that were well, under this inventory's names for their hosts."""
    working = [each.copy() for each in (before and before["instances"]) or [] if each["fault"] == ""]
    working = [each for each in working if each.get("state") != "removed"]
    for each in working:
        each["host"] = names.host_of(re.sub(r":\d+$", "", each["address"])) or each["host"]
    return working


def _numbers(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)))
