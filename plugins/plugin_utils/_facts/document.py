"""Builds the facts document from what the daemons said, what the hosts' surveys found, and the baseline."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from ...module_utils._facts.survey import REMOTE
from .._model import shapes
from .._model.facts import Clock, Configuration, Facts, Run
from . import changes, cluster, drift, effective, logs, path_changes, queue_changes, services
from .baseline import Baseline
from .cluster import Expected

Record = dict[str, Any]


@dataclass
class Observed:
    reading: Record  # the answer of the module cluster_facts
    surveys: Iterable[Record] = ()  # those of daemon_info, each with its host
    defaults: Mapping[str, dict[str, str]] = field(default_factory=dict)
    clocks: Sequence[Record] = ()
    paths: Sequence[Record] | None = ()  # that of path_info
    services: Mapping[str, Record] = field(default_factory=dict)  # that of service_info
    canaries: Mapping[str, str] = field(default_factory=dict)  # their names, where a baseline has given them


def build(observed: Observed, expected: Expected, baseline: Baseline | None, run: Run) -> Facts:
    document = cluster.join_inventory(observed.reading, expected)
    first_of: dict[str, Record] = {}
    surveys = sorted(
        (_shared(each, first_of) for each in observed.surveys), key=lambda survey: (survey["host"], survey["role"])
    )
    document |= effective.pack(surveys, observed.defaults)
    document["settings"] = drift.compare(surveys, expected.per_host_properties)
    queues = document["yarn"]["queues"]
    document["configurations"] = [_configuration(each, queues) for each in surveys + _unvisited(surveys, document)]
    document |= {"disks": _disks(surveys), "log_errors": logs.gather(surveys)}
    document["paths"] = None if observed.paths is None else path_changes.with_hashing(observed.paths)
    had = baseline.facts["services"] if baseline else {}
    document["services"] = services.build(observed.services, expected, had, observed.canaries)
    facts = cast(Facts, shapes.completed(document | {"clocks": _skews(observed.clocks), "run": run}, shapes.of(Facts)))
    for each in facts["configurations"]:
        if each["role"] == "client" and each["own_effective"] is not None:
            each["weaker"] = effective.weaker_than_namenode(facts, each)
    facts["baseline"] = changes.compare(baseline, facts) if baseline else None
    return facts


def _shared(survey: Record, first_of: dict[str, Record]) -> Record:
    """A copy that shares its text with the first survey of its role, since thousands of hosts say much the same."""
    first, copy = first_of.setdefault(survey["role"], survey), dict(survey)
    for key in ("properties", "loaded", "scripts"):
        if (own := survey.get(key)) and (common := first.get(key)):
            copy[key] = common | {name: own.get(name) for name in effective.differing(own, common)}
            for name in common.keys() - own.keys() if len(copy[key]) > len(own) else ():
                del copy[key][name]
    if "jvm_options" in survey and survey["jvm_options"] == first.get("jvm_options"):
        copy["jvm_options"] = first["jvm_options"]
    return copy


def _unvisited(surveys: Sequence[Record], document: Record) -> list[Record]:
    surveyed = {(survey["host"], survey["role"]) for survey in surveys}
    others = (each for each in cluster.to_survey(document) if (each["host"], each["role"]) not in surveyed)
    return [{"host": each["host"], "role": each["role"], "problem": REMOTE} for each in others]


def _configuration(survey: Record, queues: list[Any] | None) -> Record:
    edits = list(survey.get("other_edits") or [])
    if survey.get("is_queue_file_edited") and survey.get("queue_file") and queues:
        edits = queue_changes.not_loaded(survey["queue_file"], queues) + edits
    record = {name: survey.get(name) for name in Configuration.__annotations__} | {"name": survey["role"]}
    return record | ({"not_loaded": edits + (survey.get("not_loaded") or [])} if edits else {})


def _disks(surveys: Sequence[Record]) -> list[Record]:
    """A host's daemons share its file systems, and each is given once."""
    disks: dict[tuple[str, int], Record] = {}
    for survey in surveys:
        for each in survey.get("disks") or []:
            own = {name: value for name, value in each.items() if name != "device"}
            disks.setdefault((survey["host"], each["device"]), own | {"host": survey["host"], "role": survey["role"]})
    return list(disks.values())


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
