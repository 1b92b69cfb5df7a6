"""Compares each daemon's and client's properties with the baseline's."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...module_utils._facts.loaded import shown
from .._model.facts import Cluster, Configuration
from . import drift, guards
from .differences import FAIL, LISTED, Difference, Sighting
from .effective import View, differing, usual_of, view_of
from .pairing import Pair
from .releases import Upgrade


def compare(before: Cluster, now: Cluster, pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    _, namenode = usual_of(now, "NameNode")
    overridden = {g.name for g in guards.GUARDS if g.is_overridden and namenode.get(g.name, g.default) != g.default}
    is_format_1 = before["effective"] is None
    for each in _of_format_1(before, now, upgrade) if is_format_1 else _of_members(before, now, pairs, upgrade):
        is_moot = each.role == "client" and each.difference.name in overridden
        yield each._replace(difference=each.difference.as_warning()) if is_moot else each


def _of_members(before: Cluster, now: Cluster, pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    roles = functools.cache(lambda role: _Role(before, now, role, upgrade))
    for old, new in pairs:
        if new["own_effective"] is not None and (old or not new["is_incidental"]):
            found = roles(new["role"]).differences(old, new)
            yield from (Sighting(each, new["host"], new["role"]) for each in found)


def judged(kind: str, name: str, old: View, new: View, role: str, upgrade: Upgrade) -> Difference | None:
    if weaker := _weakened(kind, name, old, new, role):
        return weaker
    before, after = old.value(name), new.value(name)
    if upgrade.neutral(before) == upgrade.neutral(after) or old.site.get(name) == new.site.get(name):
        return None
    if old.has_files != new.has_files and old.effective.get(name) == new.effective.get(name):
        return None
    return Difference(kind, name, before or "", after or "")


def _weakened(kind: str, name: str, old: View, new: View, role: str) -> Difference | None:
    guard = guards.of(name, role)
    if not guard or (guard.needs and (old.value(guard.needs) or "").lower() != "true"):
        return None
    raw = old.value(name)
    # One that only repeats another guarded setting is that one's change.
    if raw == new.value(name) and (other := re.fullmatch(r"\$\{(.+)\}", raw or "")) and guards.of(other[1], role):
        return None
    before, after = old.guarded(name, guard), new.guarded(name, guard)
    if after is None and old.site.get(name) is not None and "*" in guard.name:
        after = ""
    if before is None or after is None or not guard.weaker.holds(before, after):
        return None
    return Difference(kind, name, before, after, FAIL, guard.why)


class _Role:
    """Compares the members of one role. Most have the same changes, which are worked out once."""

    def __init__(self, before: Cluster, now: Cluster, role: str, upgrade: Upgrade) -> None:
        self._before, self._now, self._role, self._upgrade = before, now, role, upgrade
        (old_site, old), (new_site, new) = self._usual = usual_of(before, role), usual_of(now, role)
        self._names = differing(old_site, new_site) | differing(old, new)
        self._names |= {name for name, value in new.items() if "${" in value and guards.of(name, role)}
        self._known: dict[Any, list[Difference]] = {}

    def differences(self, old: Configuration | None, new: Configuration) -> list[Difference]:
        if not (old and old["own_effective"] is not None):
            return self._of_a_newcomer(new)
        layers = [each or {} for member in (old, new) for each in (member["own_site"], member["own_effective"])]
        usual = [each for pair in self._usual for each in pair]
        personal = {}
        for name in set().union(*layers):
            values = tuple(own.get(name, common.get(name)) for own, common in zip(layers, usual, strict=True))
            is_same = values[:2] == values[2:] and not ("${" in (values[3] or "") and guards.of(name, self._role))
            if name in self._names or not is_same:
                personal[name] = None if is_same else values
        key = frozenset(personal.items()), old["folder"] is None, new["folder"] is None
        if key not in self._known:
            views = view_of(self._before, old), view_of(self._now, new)
            self._known[key] = list(self._compared(self._names | personal.keys(), *views))
        return self._known[key]

    def _compared(self, names: Iterable[str], old: View, new: View) -> Iterator[Difference]:
        for name in names:
            before, after = old.effective.get(name), new.effective.get(name)
            is_default = old.site.get(name) is None and new.site.get(name) is None and None not in (before, after)
            if difference := judged("setting", name, old, new, self._role, self._upgrade):
                yield difference
            elif is_default and self._upgrade.old and self._upgrade.neutral(before) != self._upgrade.neutral(after):
                yield Difference("default", name, before or "", after or "", LISTED)

    def _of_a_newcomer(self, new: Configuration) -> list[Difference]:
        """One that the baseline lacks must not be weaker than its role was."""
        (_, old), own = self._usual[0], new["own_effective"] or {}
        names = [name for name in self._names | own.keys() if old and guards.of(name, self._role)]
        names = [name for name in names if not (drift.is_per_host(name) or name.endswith(".dir"))]
        views = (View(*self._usual[0]), view_of(self._now, new)) if names else None
        return [each for name in names if views and (each := _weakened("setting", name, *views, self._role))]


def _of_format_1(before: Cluster, now: Cluster, upgrade: Upgrade) -> Iterator[Sighting]:
    """That format has only the site properties that most hosts of each role share."""
    todays: dict[str, Any] = dict(now["settings"])
    for role, recorded in before["settings"].items():
        members = [each for each in now["configurations"] if each["role"] == role and not each["is_incidental"]]
        if not isinstance(recorded, dict) or todays.get(role) is None:
            continue
        old_site, site = (
            guards.with_current_names({name: shown(value) for name, value in each.items()})
            for each in (recorded, todays[role])
        )
        old, new = View(old_site, old_site), View(site, usual_of(now, role)[1] | site)
        has_files = any(each["folder"] for each in members)
        for name in old_site | site:
            # A daemon may list a property under another name than its files do. And only where several hosts were
            # read is a host's own name in a value replaced by _HOST.
            is_in_both = name in old_site and name in site
            is_alike = ("_HOST" in old_site[name]) == ("_HOST" in site[name]) if is_in_both else has_files
            found = judged("setting", name, old, new, role, upgrade)
            if found and (is_alike or found.severity == FAIL):
                yield from (Sighting(found, each["host"], role) for each in members)
