"""Migrates a baseline of format 1, which had a few of the facts, and knew an expectation by the text of its queries."""

from typing import Any

from .._model import shapes
from .._model.facts import Cluster
from .forms import NUMBER, TEXT, check

_WORKER = {"host": str, "condition": TEXT, "rack": TEXT}
_FORM = {
    "namenodes": [{"service": str, "cluster_id": TEXT, "block_pool": TEXT, "files": NUMBER, "blocks": NUMBER}],
    "datanodes": [_WORKER | {"capacity": NUMBER}],
    "nodemanagers": [_WORKER | {"memory_mb": NUMBER}],
    "queues": [{"name": str}],
    "daemons": [{"host": str}],
    "settings": {str: {str: str}},
    "services": [str],
    "problems": [dict.fromkeys(("suite", "test", "host", "check", "value"), str)],
}
# Each `each` of the suite `health`, with the ids of the expectations that had it. The others are their own id.
_IDS = {
    "up || declared_down": ["secondary_up"],
    "version == wanted_version": ["client_version"],
    "used_percent": ["nearly_full", "full"],
    "skew": ["small_skew", "large_skew"],
    "version_is_right": ["version_is_right", "optional_version_is_right"],
}
_OF_A_NAMESERVICE = ("missing_blocks", "corrupt_blocks", "used_percent", "checkpoint_is_late")


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    """Raises ValueError."""
    check(document, _FORM, "the file")
    namenodes = document["namenodes"]
    datanodes, nodemanagers = (
        [e | {"name": e["host"]} for e in document[key]] for key in ("datanodes", "nodemanagers")
    )
    facts = {
        "hdfs": {"active": namenodes, "datanodes": datanodes},
        "yarn": {"nodemanagers": nodemanagers, "queues": document["queues"]},
        "daemons": document["daemons"],
        "configurations": [],
        "settings": document["settings"],
        "services": {},
        "run": {"services": document["services"]},
    }
    # With several nameservices, the format does not say which one a host served.
    block_pool = (namenodes[0]["block_pool"] or "") if len(namenodes) == 1 else ""
    problems = [new for old in document["problems"] for new in _problems(old, block_pool)]
    return document | {
        "facts": shapes.completed(facts, shapes.of(Cluster)),
        "problems": problems,
        "protections": {"denies_reads": False, "needs_ticket": False},
    }


def _problems(old: dict[str, str], block_pool: str) -> list[dict[str, str]]:
    """Gives each known problem its id.

    `check` is the step's query, the expectation's query and the item's name, with a bar between each.
    """
    queries, _, item = old["check"].rpartition("|")
    each = next((each for each in _IDS if queries.endswith(f"|{each}")), queries.rpartition("|")[2])
    about = block_pool if each in _OF_A_NAMESERVICE else ""
    return [old | {"expectation": name, "item": item, "about": about} for name in _IDS.get(each, [each])]
