"""Tells which inventory host a node is. A short name, a full name and an address can be the same host."""

import ipaddress
from collections import defaultdict
from collections.abc import Iterable


def is_loopback(name: str) -> bool:
    return name.startswith(("localhost", "127.", "ip6-")) or name == "::1"


def short_name(name: str) -> str:
    if name[:1].isdigit() or ":" in name:
        try:
            return str(ipaddress.ip_address(name))
        except ValueError:
            pass
    return name.partition(".")[0]


class Names:
    def __init__(self, aliases: dict[str, list[str]]) -> None:
        """`aliases` has each inventory host's other names and addresses. One that two hosts share says nothing."""
        self._own = {host.lower(): host for host in aliases}
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._by_short: dict[str, set[str]] = defaultdict(set)
        for host, others in aliases.items():
            for name in (host, *others):
                self._whole[name.lower().rstrip(".")].add(host)
                self._by_short[short_name(name.lower())].add(host)

    def __bool__(self) -> bool:
        return bool(self._own)

    def host_of(self, name: str, addresses: Iterable[str] = ()) -> str | None:
        name = name.lower().rstrip(".")
        if name in self._own:
            return self._own[name]
        # A full name is the host of its short form, but never that of another full name with the same start.
        other_form = self._whole.get(short_name(name)) if "." in name else self._by_short.get(name)
        for hosts in (self._whole.get(name), other_form, *map(self._whole.get, addresses)):
            if hosts and len(hosts) == 1:
                return next(iter(hosts))
        return None
