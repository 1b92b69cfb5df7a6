"""Migrates a baseline of format 1, which knew an expectation by the text of its queries."""

from typing import Any

FORM = {
    "namenodes": [{"block_pool": str | None}],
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
    namenodes = [each | {"under_replicated_blocks": None} for each in document["namenodes"]]
    # With several nameservices, the format does not say which one a host served.
    block_pool = (namenodes[0]["block_pool"] or "") if len(namenodes) == 1 else ""
    problems = [new for old in document["problems"] for new in _problems(old, block_pool)]
    return document | {"namenodes": namenodes, "problems": problems}


def _problems(old: dict[str, str], block_pool: str) -> list[dict[str, str]]:
    """Gives each known problem its id.

    `check` is the step's query, the expectation's query and the item's name, with a bar between each.
    """
    queries, _, item = old["check"].rpartition("|")
    each = next((each for each in _IDS if queries.endswith(f"|{each}")), queries.rpartition("|")[2])
    about = block_pool if each in _OF_A_NAMESERVICE else ""
    return [old | {"expectation": name, "item": item, "about": about} for name in _IDS.get(each, [each])]
