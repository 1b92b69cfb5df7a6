"""Chooses the peers with which each worker's task exchanges data."""

import math
from collections import defaultdict
from typing import Dict, Iterator, List, NamedTuple, Tuple

EVERY_PAIR_UP_TO = 5
_IN_THE_RING = 2
_FOR_A_WITNESS = 3


class Node(NamedTuple):
    host: str  # the inventory's name
    name: str  # the registered one
    address: str
    rack: str
    is_chosen: bool = True
    free_mb: int = 0
    label: str = ""


def plan(nodemanagers: List[Node], datanodes: List[Node]) -> Iterator[Tuple[Node, List[Tuple[str, Node]]]]:
    """Gives each chosen NodeManager its peers, as `own`, `data` or `shuffle`.

    The two kinds of daemon have a ring each, since a host need not have both. Where only some are chosen, the
    emptiest others are witnesses, which try the way in to those.
    """
    shuffles, stores = _Ring(nodemanagers), _Ring(datanodes)

    def links(node: Node, data: List[Node], shuffle: List[Node]) -> List[Tuple[str, Node]]:
        kinds = (("own", stores.on([node.host])), ("data", data), ("shuffle", shuffle))
        return [(kind, peer) for kind, peers in kinds for peer in peers]

    for place, node in enumerate(nodemanagers):
        if node.is_chosen:
            share = place / len(nodemanagers)
            # A reducer fetches from its own node in the same way.
            yield node, links(node, stores.peers_of(node, share), [node, *shuffles.peers_of(node, share)])
    hosts = sorted({node.host for node in nodemanagers + datanodes if node.is_chosen})
    # The queue may have no access to another partition.
    labels = {node.label for node in nodemanagers if node.is_chosen} or {""}
    others = [node for node in nodemanagers if not node.is_chosen]
    others.sort(key=lambda node: (node.label not in labels, -node.free_mb))
    witnesses = others[: math.ceil(len(hosts) / _FOR_A_WITNESS)]
    for place, node in enumerate(witnesses):
        watched = hosts[place :: len(witnesses)]
        yield node, links(node, stores.on(watched), shuffles.on(watched))


class _Ring:
    def __init__(self, nodes: List[Node]) -> None:
        self.nodes = sorted({node.host: node for node in nodes}.values(), key=lambda node: (node.rack, node.host))
        self.places = {node.host: place for place, node in enumerate(self.nodes)}
        self._racks: Dict[str, List[Node]] = defaultdict(list)
        for node in self.nodes:
            self._racks[node.rack].append(node)
        names = list(self._racks)
        self._next_rack = dict(zip(names, names[1:] + names[:1]))

    def on(self, hosts: List[str]) -> List[Node]:
        return [self.nodes[self.places[host]] for host in hosts if host in self.places]

    def peers_of(self, node: Node, share: float) -> List[Node]:
        """The next ones in the ring, and one in another rack. A host that is not in the ring joins it at `share`."""
        chosen = self.nodes
        if len(self.nodes) > EVERY_PAIR_UP_TO:
            place = self.places.get(node.host, int(share * len(self.nodes)))
            chosen = [self.nodes[(place + step) % len(self.nodes)] for step in range(1, _IN_THE_RING + 1)]
            other_rack = self._racks[self._next_rack.get(node.rack, chosen[0].rack)]
            if other_rack[0].rack != node.rack:
                chosen.append(other_rack[place % len(other_rack)])
        return [peer for peer in dict.fromkeys(chosen) if peer.host != node.host]
