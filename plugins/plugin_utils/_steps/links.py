"""Judges the links between workers, from what their tasks tried."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._model.results import Finding, Status
from .._model.text import count, some
from .causes import tidy

_PURPOSES = {"data": "data port", "shuffle": "shuffle port"}


class Link(NamedTuple):
    """One worker's tries of one port of a peer."""

    host: str
    peer: str
    service: str
    port: int
    successes: int
    troubles: list[str]
    sent: list[int]  # bytes a second
    received: list[int]

    @property
    def is_tried(self) -> bool:
        return bool(self.successes or self.troubles)


def of_rows(rows: list[dict[str, Any]]) -> list[Link]:
    """A task takes its own shuffle port for that of its peers. Where it was not, the link counts as untried."""
    ports = {row["host"]: row["shuffle_port"] for row in rows if row.get("shuffle_port")}
    usual = next(iter(ports.values())) if len(set(ports.values())) == 1 else None
    without_shuffle = {
        row["host"]
        for row in rows
        if row["result"] == "ineligible" or "mapreduce_shuffle" not in row.get("services", ["mapreduce_shuffle"])
    }
    links, asked = [], {row["host"] for row in rows}
    for link in (Link(row["host"], **each) for row in rows for each in row.get("links", [])):
        if link.service == "data":
            links.append(link)
        elif link.peer not in without_shuffle:
            is_its_port = ports.get(link.peer, usual) == link.port and (link.peer in asked or link.successes)
            links.append(link if is_its_port else link._replace(successes=0, troubles=[]))
    return links


def findings(links: list[Link]) -> list[Finding]:
    """A link that failed each try is broken. One that also worked only warns."""
    broken = [link for link in links if link.troubles and not link.successes]
    pairs = set(map(_pair, broken))
    shaky = [link for link in links if link.troubles and link.successes and _pair(link) not in pairs]
    found = [*_by_common_end(broken, Status.FAILED, ""), *_by_common_end(shaky, Status.WARNED, "in one try of two, ")]
    working = {(link.service, _pair(link)) for link in links if link.is_tried}
    for service, why in (
        ("data", "the NameNode put no block there"),
        ("shuffle", "its shuffle port may not be the usual one"),
    ):
        peers = {link.peer for link in links if link.service == service and (service, _pair(link)) not in working}
        if peers:
            found.append(Finding(Status.SKIPPED, why, subject=f"links to {some(sorted(peers), 3)}"))
    return found


def in_words(links: list[Link]) -> str:
    tried = {_pair(link) for link in links if link.is_tried and link.host != link.peer}
    broken = {_pair(link) for link in links if link.troubles and not link.successes} & tried
    workers = len({host for link in links for host in (link.host, link.peer)})
    if workers < 2:
        return ""
    every = count(workers * (workers - 1) // 2, "pair")
    return f"{len(tried)} of {every} of workers tried" + (f", {len(broken)} broken" if broken else "")


def _pair(link: Link) -> frozenset[str]:
    return frozenset((link.host, link.peer))


def _by_common_end(links: list[Link], status: Status, prefix: str) -> Iterator[Finding]:
    """Names once each host that is an end of several pairs, the commonest first. Then it names the other pairs."""
    of_pair: dict[frozenset[str], list[Link]] = defaultdict(list)
    pairs_of: dict[str, list[frozenset[str]]] = defaultdict(list)
    for link in links:
        of_pair[_pair(link)].append(link)
    for pair in of_pair:
        for host in pair:
            pairs_of[host].append(pair)
    for host in sorted(pairs_of, key=lambda host: (-len(pairs_of[host]), host)):
        left = [pair for pair in pairs_of[host] if pair in of_pair]
        if len(left) > 1:
            own = [link for pair in left for link in of_pair.pop(pair)]
            yield Finding(status, prefix + _of_one_host(host, own), host, _command(own[0]))
    for pair, own in of_pair.items():
        yield from (Finding(status, prefix + _of_one_pair(own), host, _command(own[0])) for host in sorted(pair))


def _of_one_host(host: str, links: list[Link]) -> str:
    inward, outward = [each for each in links if each.peer == host], [each for each in links if each.peer != host]
    parts = []
    if inward:
        parts.append(f"{some(sorted({each.host for each in inward}), 3)} cannot use its {_ports(inward)}")
    if outward:
        parts.append(f"it cannot use the {_ports(outward)} of {some(sorted({each.peer for each in outward}), 3)}")
    return f"{', and '.join(parts)}: {tidy(links[0].troubles[-1])}"


def _of_one_pair(links: list[Link]) -> str:
    first = links[0]
    onward = [each for each in links if each.host == first.host]
    back = ", nor the other way" if len(onward) < len(links) else ""
    return f"{first.host} cannot use the {_ports(onward)} of {first.peer}{back}: {tidy(first.troubles[-1])}"


def _ports(links: list[Link]) -> str:
    return " or ".join(sorted({f"{_PURPOSES[each.service]} {each.port}" for each in links}))


def _command(link: Link) -> str:
    return shlex.join(["ssh", link.host, "curl", "-vm", "5", f"telnet://{link.peer}:{link.port}"])
