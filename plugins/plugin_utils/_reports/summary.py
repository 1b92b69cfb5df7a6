"""The labelled lines that say which cluster was tested, and how it stands."""

import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from .._facts.differences import FAIL, UNSET, WARN
from .._model.facts import Facts, Master, Worker
from .._model.results import Change, TestResult
from .._model.settings import Waiver
from .._model.text import contrast, count, some
from .._policy.proofs import PROOFS

UNLISTED = "nothing lists the workers, so one that never came back would be missed"
NO_BASELINE = "none, so nothing was compared with before; take one with baseline.yml"


def of_cluster(facts: Facts, results: list[TestResult]) -> dict[str, str]:
    hdfs, yarn = facts["hdfs"], facts["yarn"]
    versions = Counter(each["version"] for each in facts["daemons"] if each["version"])
    lines = {"Cluster": f"{hdfs['default_fs']}, Hadoop {' and '.join(versions) or 'of an unknown version'}"}
    if active := hdfs["active"]:
        files, missing, low = (_total(active, key) for key in ("files", "missing_blocks", "under_replicated_blocks"))
        lines["Data"] = f"{files} files and folders; {missing} blocks missing, {low} under-replicated"
    workers: dict[str, Sequence[Worker] | None] = {"DataNode": hdfs["datanodes"], "NodeManager": yarn["nodemanagers"]}
    coverage = [_coverage(role, nodes, results) for role, nodes in workers.items() if nodes]
    if coverage and not _has_a_list_of_workers(facts):
        coverage.append(UNLISTED)
    lines["Nodes"] = "; ".join(coverage) or "unknown"
    lines |= {label: text for result in results for label, text in result.summary.items()}
    masters: dict[str, Sequence[Master]] = {"NameNode": hdfs["namenodes"], "ResourceManager": yarn["resourcemanagers"]}
    masters["Router"] = hdfs["routers"]
    masters["JournalNode"] = hdfs["journalnodes"]
    lines["Masters"] = "; ".join(_redundancy(role, members) for role, members in masters.items() if members)
    possible = [each["rollback_possible"] for each in active]
    if any(each["lacks_rollback_image"] for each in active):
        lines["Rollback"] = "not possible: the rolling upgrade has no rollback image"
    elif any(possible):
        lines["Rollback"] = "rollback still possible: the HDFS upgrade is not finalized"
    elif possible and None not in possible:
        lines["Rollback"] = "not possible: HDFS has no unfinalized upgrade"
    return lines


def of_baseline(taken: float, copy: str, changes: list[Change]) -> str:
    versions = dict.fromkeys(
        f"{c.before} -> {c.after}"
        for c in changes
        if c.kind == "version" and c.before != c.after and c.before and c.after
    )
    settings = sum(change.kind == "setting" for change in changes)
    since = f"versions {some(list(versions), 2)}" if versions else "no version changed"
    source = f"; from the copy on {copy.partition(':/')[0]}" if copy else ""
    return f"taken {_age(time.time() - taken)} ago; {since}; {count(settings, 'setting')} changed{source}"


def of_declarations(facts: Facts) -> str:
    """What `smoke_expected_changes` excused. A change that would have failed is named."""
    declared = [each for each in facts["baseline"]["changes"] if each["declared_by"]] if facts["baseline"] else []
    weaker = [
        "{} {} -> {}".format(each["name"], *contrast(each["before"] or UNSET, each["after"] or UNSET, 40))
        for each in declared
        if each["severity"] == FAIL
    ]
    parts = [f"would have FAILED: {some(list(dict.fromkeys(weaker)), 6)}"] if weaker else []
    if warnings := sum(each["severity"] == WARN for each in declared):
        parts.append(f"{count(warnings, 'change')} that would have warned")
    used = {each["declared_by"] for each in declared}
    unused = [entry for entry in facts["run"]["expected_changes"] if entry not in used]
    return "; ".join(parts + ([f"UNUSED: {some(unused, 3)}"] if unused else []))


def of_exceptions(down_hosts: list[str], waivers: list[Waiver], used: Collection[Waiver]) -> str:
    parts = [f"declared down: {some(down_hosts)}"] if down_hosts else []
    for waiver in sorted(waivers, key=used.__contains__)[:3]:
        state = "EXPIRED waiver" if waiver.has_expired else "waiver" if waiver in used else "UNUSED waiver"
        parts.append(f"{state} of '{waiver.test}'{waiver.host and ' on '}{waiver.host} until {waiver.until}")
    return "; ".join(parts + ([count(len(waivers) - 3, "more waiver")] if len(waivers) > 3 else []))


def _has_a_list_of_workers(facts: Facts) -> bool:
    has_include_file = any(each["include_file"] for each in facts["hdfs"]["active"])
    return bool(facts["run"]["lists_workers"] or facts["baseline"] or facts["worker_files"] or has_include_file)


def _total(members: Sequence[Mapping[str, Any]], key: str) -> str:
    values = [each[key] for each in members]
    return "unknown" if None in values else f"{sum(values):,}"


def _coverage(role: str, nodes: Sequence[Worker], results: list[TestResult]) -> str:
    hosts = {node["host"] for node in nodes if not node["is_removed"]}
    up = {node["host"] for node in nodes if node["condition"] == "ok"}
    for result in results:
        if (result.suite, result.name) == ("nodes", PROOFS[role]) and result.commands:
            return f"{len(up.intersection(result.proved))} of {count(len(hosts), role)} proved"
    return f"{len(up)} of {count(len(hosts), role)} up, none proved"


def _redundancy(role: str, members: Sequence[Master]) -> str:
    up = sum(each["up"] for each in members)
    return f"{up} of {count(len(members), role)} up" + (
        ", no standby" if up == 1 and role in ("NameNode", "ResourceManager") else ""
    )


def _age(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600)):
        if seconds >= 2 * length:
            return count(int(seconds // length), unit)
    return count(max(0, int(seconds // 60)), "minute")
