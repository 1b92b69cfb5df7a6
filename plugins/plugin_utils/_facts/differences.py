"""Gathers what differs from the baseline into changes, and holds those against `smoke_expected_changes`."""

import json
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._model.facts import Change, ChangeOnHost
from .._model.text import contrast, some
from .guards import GUARDS

FAIL, WARN, LISTED = "fail", "warn", "none"
UNSET = "not set"
_MOST_HOSTS_BY_NAME = 50
_PLACE_IN_TABLE = {guard.why: place for place, guard in enumerate(GUARDS)}


class Difference(NamedTuple):
    kind: str
    name: str
    before: str
    after: str
    severity: str = WARN
    why: str = ""  # the harm, or for a leftover all that is to be said

    def as_warning(self) -> "Difference":
        return self._replace(severity=WARN, why="") if self.severity == FAIL else self


class Sighting(NamedTuple):
    difference: Difference
    host: str = ""
    role: str = ""


def gather(sightings: Iterable[Sighting], declared: Sequence[str]) -> list[Change]:
    """One change for all who have it, with the severity of the role for which it is worst. The worst come first."""
    members: dict[Difference, list[tuple[str, str]]] = defaultdict(list)
    for difference, host, role in sightings:
        members[difference].append((host, role))
    merged: dict[tuple[str, ...], tuple[Difference, list[tuple[str, str]]]] = {}
    for each in sorted(members, key=_rank):
        merged.setdefault((each.name, each.before, each.after), (each, []))[1].extend(members[each])
    patterns = [re.compile(".*".join(map(re.escape, entry.split("*"))), re.DOTALL) for entry in declared]

    def declaration_of(difference: Difference) -> str:
        exact = f"{difference.name}={difference.after}"
        if exact in declared or difference.severity == FAIL:
            return exact if exact in declared else ""
        matching = (any(map(pattern.fullmatch, (difference.name, exact))) for pattern in patterns)
        return next((entry for entry, matches in zip(declared, matching, strict=True) if matches), "")

    return [
        {
            "kind": difference.kind,
            "name": difference.name,
            "before": difference.before,
            "after": difference.after,
            "severity": difference.severity,
            "why": difference.why,
            "hosts": sorted({host for host, _ in places if host}),
            "roles": sorted({role for _, role in places if role}),
            "declared_by": declaration_of(difference),
        }
        for difference, places in merged.values()
    ]


def _rank(difference: Difference) -> tuple[int, int, str, str]:
    severity = (FAIL, WARN, LISTED).index(difference.severity)
    return severity, _PLACE_IN_TABLE.get(difference.why, len(GUARDS)), difference.kind, difference.name


def undeclared(changes: list[Change]) -> list[ChangeOnHost]:
    """What rules judge. A change on very many hosts is given once, as the cluster's."""
    rows: list[ChangeOnHost] = []
    for change in changes:
        if change["severity"] != LISTED and not change["declared_by"]:
            hosts, text = change["hosts"], in_words(change)
            if len(hosts) > _MOST_HOSTS_BY_NAME:
                hosts, text = [], f"on {some(hosts, 2)}, {text}"
            rows += [
                {
                    "host": host,
                    "name": change["name"],
                    "kind": change["kind"],
                    "severity": change["severity"],
                    "text": text,
                }
                for host in hosts or [""]
            ]
    return rows


def in_words(change: Change) -> str:
    if change["kind"] == "leftover":
        return change["why"]
    before, after = contrast(change["before"] or UNSET, change["after"] or UNSET)
    return f"{change['name']} is {after}, and was {before}" + (f": {change['why']}" if change["why"] else "")


def option_for_warnings(changes: list[Change], declared: Sequence[str]) -> str:
    """The option that declares every change that warns, beside what is declared already."""
    names = [each["name"] for each in changes if each["severity"] == WARN and not each["declared_by"]]
    entries = list(dict.fromkeys([*declared, *names]))
    # Ansible would take braces in a name for a template. As wildcards they still match it.
    return (
        f"-e {shlex.quote(json.dumps({'smoke_expected_changes': [e.replace('{', '*') for e in entries]}))}"
        if names
        else ""
    )
