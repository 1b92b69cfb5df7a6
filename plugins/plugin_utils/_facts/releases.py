"""The release numbers that an upgrade replaced, and what still has them."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._model.facts import Cluster, Configuration
from .._model.text import shorten
from . import effective
from .differences import Difference, Sighting
from .pairing import Pair


class Upgrade(NamedTuple):
    old: frozenset[str]
    new: frozenset[str]

    def neutral(self, value: str | None) -> str | None:
        """The value without either release's numbers."""
        return _pattern(self.old | self.new).sub("\0", value) if value and self.old else value


def upgrade_of(before: Cluster, now: Cluster, pairs: list[Pair]) -> Upgrade:
    versions = {(each["host"], each["role"]): each["version"] for each in before["daemons"]}
    moves = {((versions.get((e["host"], e["role"])),), (e["version"],)) for e in now["daemons"]}
    numbered = [(_numbers(*old), _numbers(*new)) for old, new in moves]
    numbered += {(_numbers_of(old), _numbers_of(new)) for old, new in pairs if old}
    moved = [(old - new, new - old) for old, new in numbered if old - new and new - old]
    return Upgrade(frozenset().union(*(old for old, _ in moved)), frozenset().union(*(new for _, new in moved)))


def leftovers(now: Cluster, pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    if not upgrade.old:
        return
    names_old = functools.cache(_pattern(upgrade.old).search)

    def stale(name: str, value: str | None, subject: str = "") -> list[Difference]:
        found = names_old(value or "")
        if not found:
            return []
        start = max(0, found.start() - 60)
        why = f"{subject or name} still names {found[0]}: {'...' if start else ''}{shorten(found.string[start:], 120)}"
        return [Difference("leftover", name, found.string, found.string, why=why)]

    @functools.cache
    def usual(role: str) -> list[Difference]:
        return [each for pair in effective.usual_of(now, role)[0].items() for each in stale(*pair)]

    for old, new in (pair for pair in pairs if pair[1]["own_site"] is not None):
        role, own = new["role"], new["own_site"] or {}
        if behind := min(_numbers_of(new) & upgrade.old, default=""):
            found = [_behind(old, new, behind, now["run"]["host"])]
        else:
            found = [each for each in usual(role) if each.name not in own]
            found += [each for pair in own.items() for each in stale(*pair)]
            options = new["jvm_options"] or []
            found += [e for option in options for e in stale(f"{role}.jvm_options", option, f"an option of the {role}")]
        yield from (Sighting(each, new["host"], role) for each in found if each)


def _behind(old: Configuration | None, new: Configuration, number: str, own_client: str) -> Difference | None:
    """A daemon that was restarted on the old release is for the rule about versions, and so is the run's own client."""
    role = new["role"]
    if role == "client" and new["host"] != own_client:
        return Difference("leftover", "client.release", number, number, why=f"the client is still {number}")
    if old and old["started"] and old["started"] == new["started"]:
        why = f"the {role} has not been restarted since before the upgrade from {number}"
        return Difference("leftover", f"{role}.restart", number, number, why=why)
    return None


def _numbers_of(member: Configuration) -> frozenset[str]:
    return _numbers(member["release"], member["jar_folder"])


@functools.cache
def _numbers(version: str | None, folder: str | None = None) -> frozenset[str]:
    """Hadoop's version, and a vendor's own, which follows that or names its folder: 3.1.4.0-315, 6.3.2-1.cdh6.3.2."""
    vendor = re.findall(r"^\d+\.\d+\.\d+[.-](\d+\.\d+\.\d.*)", version or "")
    return frozenset(filter(None, [version, *vendor, *re.findall(r"\d+\.\d+\.\d[\w.-]*", folder or "")]))


@functools.cache
def _pattern(numbers: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(numbers, key=len, reverse=True)
    return re.compile(rf"(?<!\d)(?<!\d\.)(?:{'|'.join(map(re.escape, longest_first))})(?!\.?\d)")
