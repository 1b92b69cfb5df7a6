"""Holds the scheduler's queues against the baseline's, and against the file from which it would load them."""

import re
from collections.abc import Iterator, Sequence

from ...module_utils._facts.queues import CAPACITY
from .._model.facts import Cluster, Queue, Uncompared
from .differences import Sighting
from .effective import View, usual_of
from .releases import Upgrade
from .setting_changes import judged

_ROLE = "ResourceManager"
# The scheduler shows these as its file gives them. It works the others out, or shows a default.
_SHOWN_AS_GIVEN = re.compile(r"\.(queues|acl_\w+|maxRunningApps|schedulingPolicy)$")
_SHOWN_AS_NUMBERS = re.compile(
    r"\.((maximum-)?capacity|user-limit-factor|minimum-user-limit-percent|maximum-a\w+-\S+)$"
)
_NUMBER = re.compile(r"\d+(\.\d+)?w?")


def compare(before: Cluster, now: Cluster, upgrade: Upgrade) -> Iterator[Sighting]:
    if not (before["yarn"]["queues"] and now["yarn"]["queues"]):
        return
    old_limits, limits = _limits(before["yarn"]["queues"]), _limits(now["yarn"]["queues"])
    old_file, file = _file(before), _file(now)
    old, new = (old_file, file) if old_file is not None and file is not None else ({}, {})
    shown = old_limits.keys() & limits.keys()
    old, new = old | {name: old_limits[name] for name in shown}, new | {name: limits[name] for name in shown}
    views = View(old, usual_of(before, _ROLE)[1] | _open_root(old)), View(new, _open_root(new))
    hosts = [each["host"] for each in now["yarn"]["resourcemanagers"] if each["state"] == "active"]
    for name in old | new:
        if difference := judged("queue", name, *views, _ROLE, upgrade):
            difference = difference if _was_closed(name, views[0], before) else difference.as_warning()
            yield from (Sighting(difference, host, _ROLE) for host in hosts)


def uncompared(before: Cluster, now: Cluster) -> Iterator[Uncompared]:
    if now["yarn"]["queues"] and _file(before) and _file(now) is None:
        text = "the scheduler's file cannot be read, so only what the scheduler shows was compared with the baseline"
        yield {"host": "", "kind": "setting", "is_core": False, "text": text}


def not_loaded(file: dict[str, str], queues: Sequence[Queue]) -> list[str]:
    """The names in an edited file that the scheduler shows with another value."""
    limits = _limits(queues)
    limits |= {f"{CAPACITY}{each['name']}.state": each["state"] or "" for each in queues}

    def differs(name: str, value: str) -> bool:
        if _SHOWN_AS_NUMBERS.search(name):
            return all(map(_NUMBER.fullmatch, (value, limits[name]))) and value != limits[name]
        if name.endswith(".state"):  # a parent that is stopped stops its children
            return value.upper() == "STOPPED" and limits[name] == "RUNNING"
        return bool(_SHOWN_AS_GIVEN.search(name)) and value.lower() != limits[name].lower()

    names = sorted(
        name for name, value in file.items() if name in limits and "${" not in value and differs(name, value)
    )
    known = {each["name"] for each in queues}
    names += sorted(
        f"the queue {name[:-5]}" for name in file if re.fullmatch(r"root\..*\.type", name) and name[:-5] not in known
    )
    return [f"{names[0]} ({problem})", *names[1:]] if names and (problem := _wrong_sum(file)) else names


def _wrong_sum(file: dict[str, str]) -> str:
    for parent in (name.removesuffix(".queues") for name in file if name.endswith(".queues")):
        shares = [file.get(f"{parent}.{child}.capacity", "0") for child in file[f"{parent}.queues"].split(",")]
        are_percentages = all(re.fullmatch(r"\d+(\.\d+)?", each) for each in shares)
        if are_percentages and (total := round(sum(map(float, shares)), 1)) not in (0, 100):
            return f"the queues of {parent.removeprefix(CAPACITY)} sum to {total:g}%, which would stop its next start"
    return ""


def _was_closed(name: str, old: View, before: Cluster) -> bool:
    """Whether the queue of this ACL existed, and no queue above it let everyone in."""
    prefix = CAPACITY if name.startswith(CAPACITY) else ""
    *path, right = name.removeprefix(prefix).split(".")
    above = (old.value(prefix + ".".join([*path[:depth], right])) for depth in range(1, len(path)))
    return "*" not in above and any(each["name"] == ".".join(path) for each in before["yarn"]["queues"] or [])


def _open_root(limits: dict[str, str]) -> dict[str, str]:
    """Without an ACL, `root` is open to anyone, and its children inherit that."""
    capacity = [f"{CAPACITY}root.acl_{right}" for right in ("submit_applications", "administer_queue")]
    return dict.fromkeys([*capacity, "root.aclSubmitApps", "root.aclAdministerApps"], "*") | limits


def _limits(queues: Sequence[Queue]) -> dict[str, str]:
    return {name: value for queue in queues for name, value in (queue["limits"] or {}).items()}


def _file(cluster: Cluster) -> dict[str, str] | None:
    """A queue's state is for the rule about stopped queues."""
    active = {each["host"] for each in cluster["yarn"]["resourcemanagers"] or [] if each["state"] == "active"}
    found = next(
        (each["queue_file"] for each in cluster["configurations"] if each["host"] in active and each["role"] == _ROLE),
        None,
    )
    return found and {name: value for name, value in found.items() if not name.endswith(".state")}
