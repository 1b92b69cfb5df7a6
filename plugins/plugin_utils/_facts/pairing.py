"""Finds each daemon and client in the baseline, and names those that cannot be compared with it."""

from collections import Counter
from collections.abc import Iterator

from .._model.facts import Cluster, Configuration, Uncompared
from .cluster import WORKERS
from .names import Names

Pair = tuple[Configuration | None, Configuration]  # at the baseline, and now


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
