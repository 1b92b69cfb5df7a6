"""The rows of the report's table of changes: first what was judged, then every version, then what is only listed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from .._facts.differences import FAIL, LISTED
from .._model import facts
from .._model.results import RANKS, Change, Status


def rows(document: facts.Facts) -> list[Change]:
    if not (comparison := document["baseline"]):
        return []
    versions = []
    for key, label in (("version", "version"), ("java", "Java")):
        old, new = _by_role(comparison["before"]["daemons"], key), _by_role(document["daemons"], key)
        versions += [Change(key, f"{role} {label}", old.get(role, ""), new.get(role, "")) for role in old | new]
    old, new = (_by_role(_instances(each), "version") for each in (comparison["before"], document))
    versions += [Change("version", f"{role} version", old[role], new[role]) for role in old if role in new]
    return sorted(
        versions + list(map(_row, comparison["changes"])), key=lambda row: RANKS[row.status or Status.SKIPPED]
    )


def _instances(cluster: facts.Cluster) -> list[dict[str, str]]:
    """The other services' servers that tell their version."""
    every = (each for service in cluster["services"].values() if service for each in service["instances"] or [])
    return [{"role": each["name"], "version": each["version"]} for each in every if each["version"]]


def _row(change: facts.Change) -> Change:
    status = {FAIL: Status.FAILED, LISTED: None}.get(change["severity"], Status.WARNED)
    status = Status.PASSED if status and change["declared_by"] else status
    values = change["kind"], change["name"], change["before"], change["after"]
    return Change(*values, status, change["why"], change["hosts"], change["roles"])


def _by_role(daemons: Sequence[Mapping[str, Any]], key: str) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for daemon in daemons:
        counts[daemon["role"]][daemon[key] or "unknown"] += 1
    return {
        role: ", ".join(value if len(values) == 1 else f"{value} on {n}" for value, n in values.most_common())
        for role, values in counts.items()
    }
