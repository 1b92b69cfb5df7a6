"""Compares the configuration of hosts in the same role."""

import fnmatch
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ...module_utils._hadoop.masking import shown
from .._model.text import contrast
from .differences import UNSET

Record = dict[str, Any]
PER_HOST = (
    "*.hostname",
    "*.bind-host",
    "dfs.datanode.*address",
    "dfs.datanode.data.dir",
    "dfs.datanode.du.reserved*",
    "dfs.datanode.failed.volumes.tolerated",
    "dfs.ha.namenode.id",
    "dfs.nameservice.id",
    "yarn.nodemanager.*address",
    "yarn.nodemanager.*-dirs",
    "yarn.nodemanager.resource.*",
    "yarn.nodemanager.node-labels.*",
    "yarn.resourcemanager.ha.id",
)
_PARTS = ("properties", "queue_file", "scripts")
_FROM_FILES, _FROM_DAEMON, _INCIDENTAL = range(3)


def is_per_host(name: str) -> bool:
    return bool(_per_host(()).match(name))


def compare(surveys: list[Record], more_per_host: Iterable[str]) -> dict[str, dict[str, str]]:
    """Gives each survey that could be read its `differences` from the majority. Returns each role's majority."""
    per_host = _per_host(tuple(more_per_host))
    shared_among = functools.cache(lambda names: tuple(name for name in names if not per_host.match(name)))
    # What a daemon says that it has loaded cannot be held against another's files.
    peers: dict[tuple[int, str, str], list[Record]] = defaultdict(list)
    for survey in (each for each in surveys if each["properties"] is not None):
        survey["differences"] = []
        kind = _INCIDENTAL if survey.get("is_incidental") else _FROM_FILES if survey.get("folder") else _FROM_DAEMON
        for part in (part for part in _PARTS if survey.get(part) is not None):
            peers[kind, survey["role"], part].append(survey)

    settings: dict[str, dict[str, str]] = {}
    for (kind, role, part), members in sorted(peers.items()):
        # Most hosts have the same properties, so each distinct set is looked at once.
        variants: dict[tuple[tuple[str, ...], tuple[str, ...]], list[Record]] = defaultdict(list)
        for member in members:
            names = shared_among(tuple(member[part]))
            variants[names, tuple(map(member[part].get, names))].append(member)
        found, majority = _differences(
            [(dict(zip(*variant, strict=True)), hosts) for variant, hosts in variants.items()]
        )
        for member in members if kind != _INCIDENTAL else ():
            member["differences"] += found[id(member)]
        if part == "properties":
            settings.setdefault(role, majority)
    return settings


@functools.cache
def _per_host(more: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, (*PER_HOST, *more))))


def _differences(variants: list[tuple[dict[str, str], list[Record]]]) -> tuple[dict[int, list[str]], dict[str, str]]:
    differences: dict[int, list[str]] = {id(member): [] for _, members in variants for member in members}
    majority = {}
    for name in sorted({name for properties, _ in variants for name in properties}):
        values = [(member, properties.get(name, UNSET)) for properties, members in variants for member in members[:1]]
        if len({value for _, value in values}) == 1:
            majority[name] = shown(values[0][1])
            continue
        values = [(member, properties.get(name, UNSET)) for properties, members in variants for member in members]
        neutral = [_without_own_name(value, member["host"]) for member, value in values]
        usual, agreeing = max(
            Counter(neutral if len(set(neutral)) == 1 else (v for _, v in values)).items(), key=_weight
        )
        if usual != UNSET:
            majority[name] = shown(usual)
        for member, value in values if len(set(neutral)) > 1 else ():
            if value != usual:
                own, others = contrast(shown(value), shown(usual), 60)
                differences[id(member)].append(f"{name} is {own} here and {others} on {agreeing} of {len(values)}")
    return differences, majority


def _weight(entry: tuple[str, int]) -> tuple[int, str]:
    return entry[1], entry[0]


def _without_own_name(value: str, host: str) -> str:
    return value.replace(host.partition(".")[0], "_HOST") if not host[:1].isdigit() else value.replace(host, "_HOST")
