"""Finds the workers whose transfers are several times slower than their peers'."""

import shlex
import statistics
from collections import defaultdict

from .._model.results import Finding, Status
from .links import Link

TIMES_SLOWER = 5
QUICK_ENOUGH = 20  # MB/s. Above it, hardware and load explain more than faults do.
_FEWEST_TRANSFERS = 2


def findings(links: list[Link]) -> list[Finding]:
    """A node is slow only if its best transfer in one direction is, since load spoils single ones."""
    speeds: dict[tuple[str, str], list[float]] = defaultdict(list)  # by sender and receiver
    for link in links:
        speeds[link.host, link.peer] += [speed / 1e6 for speed in link.sent]
        speeds[link.peer, link.host] += [speed / 1e6 for speed in link.received]
    speeds = {ends: each for ends, each in speeds.items() if each}
    of_node: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for ends in speeds:
        of_node["sends", ends[0]].append(ends)
        of_node["receives", ends[1]].append(ends)
    best = {ends: max(each) for ends, each in speeds.items()}
    candidates = [key for key, own in of_node.items() if max(map(best.__getitem__, own)) < QUICK_ENOUGH]
    # Of three nodes, a slow one has a part in most transfers. So each peer counts with its best.
    usual = statistics.median_high([max(map(best.__getitem__, own)) for own in of_node.values()] or [0])

    found: dict[str, Finding] = {}
    explained: set[tuple[str, str]] = set()
    # The node that has most slow transfers explains those of its peers. A tie goes to the sender.
    for verb, host in sorted(candidates, key=lambda key: (-len(of_node[key]), key[0] != "sends", key[1])):
        own = [ends for ends in of_node[verb, host] if ends not in explained]
        tries = [speed for ends in own for speed in speeds[ends]]
        if len(tries) >= _FEWEST_TRANSFERS and max(tries) * TIMES_SLOWER < usual:
            explained.update(own)
            message = (
                f"the node is slow: it {verb} {_figure(max(tries))} MB/s at best in {len(tries)} transfers,"
                f" and its peers {_figure(usual)} MB/s"
            )
            command = shlex.join(["ssh", host, "ip -s link; tc qdisc; vmstat 1 3"])
            found.setdefault(host, Finding(Status.WARNED, message, host, command))
    return list(found.values())


def _figure(speed: float) -> str:
    return f"{speed:.2g}" if speed < 10 else f"{speed:.0f}"
