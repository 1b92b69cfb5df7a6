"""Chooses the peers with which each worker's task exchanges data."""

from collections import defaultdict
from typing import Dict, Iterator, List, NamedTuple, Tuple

EVERY_PAIR_UP_TO = 5
_IN_THE_RING = 2


class Node(NamedTuple):
    host: str  # the inventory's name
    name: str  # the registered one
    address: str
    rack: str


def plan(nodemanagers: List[Node], datanodes: List[Node]) -> Iterator[Tuple[Node, List[Tuple[str, Node]]]]:
    """Gives each NodeManager its peers, as `own`, `data` or `shuffle`.

    The two kinds of daemon have a ring each, since a host need not have both.
    """
    shuffles, stores = _Ring(nodemanagers), _Ring(datanodes)
    for place, node in enumerate(nodemanagers):
        share = place / len(nodemanagers)
        own = [("own", stores.nodes[stores.places[node.host]])] if node.host in stores.places else []
        data = [("data", peer) for peer in stores.peers_of(node, share)]
        # A reducer fetches from its own node in the same way.
        yield node, own + data + [("shuffle", peer) for peer in [node, *shuffles.peers_of(node, share)]]


class _Ring:
    def __init__(self, nodes: List[Node]) -> None:
        self.nodes = sorted({node.host: node for node in nodes}.values(), key=lambda node: (node.rack, node.host))
        self.places = {node.host: place for place, node in enumerate(self.nodes)}
        self._racks: Dict[str, List[Node]] = defaultdict(list)
        for node in self.nodes:
            self._racks[node.rack].append(node)
        names = list(self._racks)
        self._next_rack = dict(zip(names, names[1:] + names[:1]))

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
