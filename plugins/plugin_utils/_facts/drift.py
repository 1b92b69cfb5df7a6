"""Compares the configuration of hosts in the same role."""

import fnmatch
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ...module_utils._hadoop.masking import shown
from .._model.text import shorten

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
_UNSET = "not set"


def compare(surveys: list[Record], more_per_host: Iterable[str]) -> tuple[list[Record], dict[str, dict[str, str]]]:
    """Returns each survey with its `differences` from the majority, and the majority's settings for each role."""
    per_host = re.compile("|".join(map(fnmatch.translate, (*PER_HOST, *more_per_host))))
    shared_among = functools.cache(lambda names: tuple(name for name in names if not per_host.match(name)))
    by_role: dict[str, list[Record]] = defaultdict(list)
    for survey in surveys:
        if survey["properties"] is not None:
            by_role[survey["role"]].append(survey)

    differences: dict[int, list[str]] = {}
    settings = {}
    for role, members in by_role.items():
        # Most hosts have the same properties, so each distinct set is looked at once.
        variants: dict[tuple[tuple[str, ...], tuple[str, ...]], list[Record]] = defaultdict(list)
        for member in members:
            names = shared_among(tuple(member["properties"]))
            variants[names, tuple(map(member["properties"].get, names))].append(member)
        found = _differences([(dict(zip(*variant, strict=True)), hosts) for variant, hosts in variants.items()])
        differences |= found[0]
        settings[role] = found[1]
    return [_without_properties(survey) | {"differences": differences.get(id(survey))} for survey in surveys], settings


def _differences(variants: list[tuple[dict[str, str], list[Record]]]) -> tuple[dict[int, list[str]], dict[str, str]]:
    differences: dict[int, list[str]] = {id(member): [] for _, members in variants for member in members}
    majority = {}
    for name in sorted({name for properties, _ in variants for name in properties}):
        values = [(member, properties.get(name, _UNSET)) for properties, members in variants for member in members[:1]]
        if len({value for _, value in values}) == 1:
            majority[name] = shown(values[0][1])
            continue
        values = [(member, properties.get(name, _UNSET)) for properties, members in variants for member in members]
        neutral = [_without_own_name(value, member["host"]) for member, value in values]
        usual, agreeing = max(
            Counter(neutral if len(set(neutral)) == 1 else (v for _, v in values)).items(), key=_weight
        )
        if usual != _UNSET:
            majority[name] = shown(usual)
        for member, value in values if len(set(neutral)) > 1 else ():
            if value != usual:
                others = f"{shorten(shown(usual), 60)} on {agreeing} of {len(values)}"
                differences[id(member)].append(f"{name} is {shorten(shown(value), 60)} here and {others}")
    return differences, majority


def _weight(entry: tuple[str, int]) -> tuple[int, str]:
    return entry[1], entry[0]


def _without_own_name(value: str, host: str) -> str:
    return value.replace(host.partition(".")[0], "_HOST") if not host[:1].isdigit() else value.replace(host, "_HOST")


def _without_properties(survey: Record) -> Record:
    return {key: value for key, value in survey.items() if key != "properties"}
