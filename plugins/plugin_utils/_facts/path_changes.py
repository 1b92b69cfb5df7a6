"""The listed paths: which files to hash, and how their metadata differs from the baseline's."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._model.facts import ListedPath, Uncompared
from .._model.text import count, some
from .differences import FAIL, WARN, Difference, Sighting

MOST_HASHED_FILES, MOST_HASHED_BYTES = 10_000, 10 << 30
FIELDS = (
    *("kind", "length", "owner", "group", "mode", "acl", "xattrs", "replication", "quotas"),
    *("storage_policy", "ec_policy", "encryption_key", "allows_snapshots", "snapshots"),
)
_MOST_BY_NAME = 3
Entry = Mapping[str, Any]


def with_hashing(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Sets `fits_hashing`. A listed path is hashed whole or not at all, and earlier ones go first."""
    lengths: dict[str, list[int]] = defaultdict(list)
    for entry in entries:
        lengths[entry["listed"]] += [entry["length"]] if entry["kind"] == "file" else []
    files, size, chosen = 0, 0, set[str]()
    for listed, own in lengths.items():
        if files + len(own) <= MOST_HASHED_FILES and size + sum(own) <= MOST_HASHED_BYTES:
            files, size, chosen = files + len(own), size + sum(own), chosen | {listed}
    return [{**each, "fits_hashing": each["listed"] in chosen and each["path"].isprintable()} for each in entries]


def compare(before: Sequence[ListedPath], now: Sequence[ListedPath]) -> Iterator[Sighting]:
    """The same change of many paths below one listed path is one change."""
    paths: dict[tuple[str, Difference], list[str]] = defaultdict(list)
    for entry, difference in _differences(_present(before), _present(now)):
        paths[entry["listed"], difference].append(entry["path"])
    for (listed, difference), names in paths.items():
        field = difference.name
        if len(names) > _MOST_BY_NAME:
            why = f"{count(len(names), 'path')}, such as {names[0]}"
            yield Sighting(difference._replace(name=f"{listed.rstrip('/')}/...:{field}", why=why))
        else:
            yield from (Sighting(difference._replace(name=f"{name}:{field}")) for name in names)


def gone(before: Sequence[ListedPath], now: Sequence[ListedPath]) -> set[str]:
    """The paths whose loss `compare` reports."""
    old, new = _present(before), _present(now)
    return {path for path in old.keys() - new.keys() if not _is_hidden(path, new)}


def uncompared(
    before: Sequence[ListedPath], now: Sequence[ListedPath] | None, problem: str | None
) -> Iterator[Uncompared]:
    if now is None:
        yield {"host": "", "kind": "path", "is_core": True, "text": f"the listed paths could not be read: {problem}"}
        return
    old = _present(before)
    closed = [path for path, new in _present(now).items() if path in old and _is_more_closed(old[path], new)]
    if closed:
        text = f"this account may read less of {some(closed[::-1], 2)} than at the baseline"
        yield {"host": "", "kind": "path", "is_core": False, "text": text}


def _is_more_closed(old: Entry, new: Entry) -> bool:
    is_closed = new["is_unreadable"] and not old["is_unreadable"]
    return bool(is_closed or any(new[field] is None and old[field] is not None for field in FIELDS))


def _present(entries: Sequence[ListedPath]) -> dict[str, Entry]:
    return {each["path"]: each for each in entries if each["kind"] != "absent"}


def _differences(old: dict[str, Entry], new: dict[str, Entry]) -> Iterator[tuple[Entry, Difference]]:
    for path, entry in old.items():
        if path not in new:
            yield from [(entry, Difference("path", "exists", "yes", "no", FAIL))] if _is_topmost(entry, new) else []
            continue
        for field in ("kind",) if entry["kind"] != new[path]["kind"] else FIELDS:
            before, after = entry[field], new[path][field]
            if before != after and None not in (before, after):
                severity = WARN if _is_a_gain(field, before, after) else FAIL
                yield entry, Difference("path", field, str(before), str(after), severity)
    for path, entry in new.items():
        if path not in old and _is_topmost(entry, old):
            yield entry, Difference("path", "exists", "no", "yes")


def _is_a_gain(field: str, before: str, after: str) -> bool:
    """Careful admins take a snapshot before they upgrade."""
    if field == "snapshots":
        return set(filter(None, before.split(","))) <= set(after.split(","))
    return field == "allows_snapshots" and after == "yes"


def _is_topmost(entry: Entry, other_side: dict[str, Entry]) -> bool:
    """Whether the other side, which lacks this entry, has listed its folder."""
    parent = other_side.get(posixpath.dirname(entry["path"]))
    return entry["path"] == entry["listed"] or bool(parent and not parent["is_unreadable"])


def _is_hidden(path: str, entries: dict[str, Entry]) -> bool:
    while path not in entries and path != (parent := posixpath.dirname(path)):
        path = parent
    return path in entries and entries[path]["is_unreadable"]
