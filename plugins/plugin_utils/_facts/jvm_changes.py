"""Compares each daemon's heap, open-files limit and JVM options with the baseline's."""

import functools
from collections.abc import Iterator

from ...module_utils._facts.jvm import given_heap_mb
from .._model.facts import Configuration
from .differences import LISTED, Difference, Sighting
from .pairing import Pair
from .releases import Upgrade

_HEAP_SLACK = 0.15  # without -Xmx, garbage collectors report different shares of one heap


def compare(pairs: list[Pair], upgrade: Upgrade) -> Iterator[Sighting]:
    for old, new in pairs:
        if old:
            yield from (Sighting(each, new["host"], new["role"]) for each in _of_jvm(old, new, upgrade))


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
