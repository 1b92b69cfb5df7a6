"""Builds the facts document from what the daemons said, what the hosts' surveys found, and the baseline."""

import statistics
from collections.abc import Sequence
from typing import Any, cast

from .._model import shapes
from .._model.facts import Clock, Facts, Run
from . import changes, cluster, drift
from .baseline import Baseline
from .cluster import Expected

Record = dict[str, Any]


def build(
    reading: Record,
    expected: Expected,
    surveys: Sequence[Record],
    clocks: Sequence[Record],
    baseline: Baseline | None,
    run: Run,
) -> Facts:
    """Builds the document.

    `reading` is the answer of the module cluster_facts, and `surveys` are those of daemon_info.
    """
    document = cluster.join_inventory(reading, expected)
    document["configurations"], document["settings"] = drift.compare(
        _with_unvisited(surveys, document["daemons"]), expected.per_host_properties
    )
    facts = cast(Facts, shapes.completed(document | {"clocks": _skews(clocks), "run": run}, shapes.of(Facts)))
    facts["baseline"] = changes.compare(baseline, facts) if baseline else None
    return facts


def _with_unvisited(surveys: Sequence[Record], daemons: list[Record]) -> list[Record]:
    surveyed = {(survey["host"], survey["role"]) for survey in surveys}
    unvisited = [
        {
            "host": each["host"],
            "role": each["role"],
            "properties": None,
            "problem": "the run did not log in to this host",
        }
        for each in daemons
        if (each["host"], each["role"]) not in surveyed
    ]
    return [each | {"name": each["role"]} for each in (*surveys, *unvisited)]


def _skews(clocks: Sequence[Record]) -> list[Clock]:
    """Works out how far each host's clock is off.

    Hosts are held against each other. The controller's clock only breaks a tie, since it may be the wrong one.
    """
    if not clocks:
        return []
    middles = [
        median([each["offset"] for each in clocks]) for median in (statistics.median_low, statistics.median_high)
    ]
    usual = min(middles, key=abs)
    slack = min(each["uncertainty"] for each in clocks if each["offset"] == usual)
    return [
        {
            "host": each["host"],
            "offset": round(each["offset"] - usual),
            "skew": round(max(0.0, abs(each["offset"] - usual) - each["uncertainty"] - slack), 1),
        }
        for each in clocks
    ]
