"""Compares each daemon's and client's properties and JVM with the baseline's."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ...module_utils._facts.jvm import given_heap_mb
from ...module_utils._facts.loaded import shown
from .._model.facts import Cluster, Configuration, Uncompared
from . import drift, guards
from .cluster import WORKERS
from .differences import FAIL, LISTED, Difference, Sighting
from .effective import View, differing, usual_of, view_of
from .names import Names
from .releases import Pair, Upgrade

_TRASH = "fs.trash.interval"
_HEAP_SLACK = 0.15  # without -Xmx, garbage collectors report different shares of one heap


def pairs_of(before: Cluster, now: Cluster) -> list[Pair]:
    """Each of today's configurations with the baseline's. Another inventory may have other names for the hosts."""
    old = {(each["host"], each["role"]): each for each in before["configurations"]}
    host_at = {each["url"]: each["host"] for each in before["daemons"] if each["url"]}
    former = {each["host"]: host_at[each["url"]] for each in now["daemons"] if each["url"] in host_at}
    clients = [each for each in before["configurations"] if each["machine"]]
    machines = Counter(each["machine"] for each in clients)
    client_on = {each["machine"]: each for each in clients if machines[each["machine"]] == 1}
    names = Names({host: [] for host, _ in old})

    def partner(new: Configuration) -> Configuration | None:
        host = former.get(new["host"]) or names.host_of(new["host"]) or ""
        return old.get((host, new["role"])) or client_on.get(new["machine"])

    return [(partner(each), each) for each in now["configurations"]]


def compare(before: Cluster, now: Cluster, pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    namenode_has_trash = usual_of(now, "NameNode")[1].get(_TRASH, "0") != "0"  # which overrides a client's
    for each in (
        _of_format_1(before, now, upgrade) if before["effective"] is None else _of_members(before, now, pairs, upgrade)
    ):
        is_moot = namenode_has_trash and (each.role, each.difference.name) == ("client", _TRASH)
        yield each._replace(difference=each.difference.as_warning()) if is_moot else each


def uncompared(before: Cluster, pairs: list[Pair]) -> Iterator[Uncompared]:
    def row(member: Configuration, is_core: bool, why: str | None) -> Uncompared:
        text = f"the {member['role']}'s settings were not compared with the baseline: {why}"
        return {"host": member["host"], "kind": "setting", "is_core": is_core, "text": text}

    of_format_1 = dict(before["settings"]) if before["effective"] is None else {}
    unread_roles = {new["role"] for _, new in pairs} - {
        new["role"] for _, new in pairs if new["own_effective"] is not None
    }
    for old, new in pairs:
        is_core = new["role"] not in WORKERS
        was_read = (
            old["own_effective"] is not None if old else new["role"] in unread_roles and of_format_1.get(new["role"])
        )
        if was_read and new["own_effective"] is None:
            yield row(new, is_core, new["problem"])
        elif old and is_core and not was_read:
            yield row(new, False, "they could not be read then")
    paired = {id(old) for old, _ in pairs}
    for old in before["configurations"]:
        if old["machine"] and not old["is_incidental"] and id(old) not in paired:
            yield row(old, False, "this run does not have that client")


def _of_members(before: Cluster, now: Cluster, pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    roles = functools.cache(lambda role: _Role(before, now, role, upgrade))
    for old, new in pairs:
        if new["own_effective"] is not None and (old or not new["is_incidental"]):
            found = roles(new["role"]).differences(old, new) + (list(_of_jvm(old, new, upgrade)) if old else [])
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
