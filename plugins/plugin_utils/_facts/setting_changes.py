"""Compares each daemon's and client's properties and JVM with the baseline's."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...module_utils._facts.jvm import given_heap_mb
from .._model.facts import Cluster, Configuration, Uncompared
from . import drift, guards
from .cluster import WORKERS
from .differences import FAIL, LISTED, Difference, Sighting
from .effective import View, usual_of, view_of
from .names import Names
from .releases import Pair, Upgrade

_HEAP_SLACK = 0.15  # without -Xmx, garbage collectors report different shares of one heap


def pairs_of(before: Cluster, now: Cluster) -> list[Pair]:
    """Each of today's configurations with the baseline's. Another inventory may have other names for the hosts."""
    old = {(each["host"], each["role"]): each for each in before["configurations"]}
    host_at = {each["url"]: each["host"] for each in before["daemons"] if each["url"]}
    former = {each["host"]: host_at[each["url"]] for each in now["daemons"] if each["url"] in host_at}
    names = Names({host: [] for host, _ in old})
    return [
        (old.get((former.get(each["host"]) or names.host_of(each["host"]) or "", each["role"])), each)
        for each in now["configurations"]
    ]


def compare(before: Cluster, now: Cluster, pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    if before["effective"] is None:
        yield from _of_format_1(before, now, upgrade)
        return
    roles = functools.cache(lambda role: _Role(before, now, role, upgrade))
    for old, new in pairs:
        if new["own_effective"] is not None:
            found = roles(new["role"]).differences(old, new) + (list(_of_jvm(old, new, upgrade)) if old else [])
            yield from (Sighting(each, new["host"], new["role"]) for each in found)


def uncompared(pairs: list[Pair]) -> Iterator[Uncompared]:
    for old, new in pairs:
        was_read = bool(old and old["own_effective"] is not None)
        if new["own_effective"] is None and was_read:
            text = f"the {new['role']}'s settings were not compared with the baseline: {new['problem']}"
            yield {"host": new["host"], "kind": "setting", "is_core": new["role"] not in WORKERS, "text": text}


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
        self._names = {name for name, _ in (old_site.items() ^ new_site.items()) | (old.items() ^ new.items())}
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


def _of_jvm(old: Configuration, new: Configuration, upgrade: Upgrade) -> Iterator[Difference]:
    role, before, after = new["role"], old["heap_mb"], new["heap_mb"]
    old_options, new_options = old["jvm_options"] or [], new["jvm_options"] or []
    if before and after and before != after:
        is_exact = given_heap_mb(old_options) and given_heap_mb(new_options)
        if is_exact or abs(after - before) > _HEAP_SLACK * max(before, after):
            yield Difference("jvm", f"{role}.heap_mb", str(before), str(after))
    before, after = old["open_files_limit"], new["open_files_limit"]
    if before and after and before != after:
        yield Difference("jvm", f"{role}.open_files_limit", str(before), str(after))
    if old_options and new_options and old_options != new_options:
        yield from _of_options(role, tuple(old_options), tuple(new_options), upgrade)


@functools.lru_cache(maxsize=256)
def _of_options(role: str, old: tuple[str, ...], new: tuple[str, ...], upgrade: Upgrade) -> list[Difference]:
    """They are only listed, because each release of Hadoop's scripts and of Java wants others."""
    shared = set(map(upgrade.neutral, old)) & set(map(upgrade.neutral, new))
    lost, added = (" ".join(each for each in side if upgrade.neutral(each) not in shared) for side in (old, new))
    return [Difference("jvm", f"{role}.jvm_options", lost, added, LISTED)] if lost or added else []


def _of_format_1(before: Cluster, now: Cluster, upgrade: Upgrade) -> Iterator[Sighting]:
    """That format has only the site properties that most hosts of each role share."""
    todays: dict[str, Any] = dict(now["settings"])
    for role, recorded in before["settings"].items():
        if isinstance(recorded, dict) and todays.get(role) is not None:
            old_site, site = guards.with_current_names(recorded), guards.with_current_names(todays[role])
            old, new = View(old_site, old_site), View(site, usual_of(now, role)[1] | site)
            found = [judged("setting", name, old, new, role, upgrade) for name in old_site | site]
            hosts = [each["host"] for each in now["configurations"] if each["role"] == role]
            yield from (Sighting(each, host, role) for each in found if each for host in hosts)
