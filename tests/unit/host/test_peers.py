import random

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.peers import Node, plan


def nodes(racks, prefix="w"):
    return [Node(f"{prefix}{n}", f"{prefix}{n}.example.com", f"{prefix}{n}:1", rack) for n, rack in enumerate(racks)]


def of_kind(planned, kind):
    return {node: [peer for its, peer in peers if its == kind and peer.host != node.host] for node, peers in planned}


@pytest.mark.parametrize("size", range(1, 6))
def test_a_small_cluster_tries_every_pair_both_ways(size):
    workers = nodes(["/a"] * size)
    for kind in ("data", "shuffle"):
        assert of_kind(plan(workers, workers), kind) == {w: [p for p in workers if p != w] for w in workers}


@pytest.mark.parametrize("seed", range(20))
def test_a_large_one_has_a_ring_and_a_peer_in_another_rack(seed):
    chance = random.Random(seed)
    workers = nodes(f"/{chance.randrange(1 + seed % 7)}" for _ in range(chance.randrange(6, 400)))
    for kind in ("data", "shuffle"):
        peers = of_kind(plan(workers, workers), kind)
        assert all(2 <= len(own) <= 3 for own in peers.values())
        assert {peer for own in peers.values() for peer in own} == set(workers)
        if len({each.rack for each in workers}) > 1:
            assert all(any(peer.rack != node.rack for peer in own) for node, own in peers.items())


def test_compute_and_storage_may_be_on_different_hosts():
    computers, stores = nodes(["/a"] * 20), nodes(["/b"] * 10, "d")
    planned = list(plan(computers, stores))
    assert {peer for own in of_kind(planned, "data").values() for peer in own} == set(stores)
    assert not any(kind == "own" for _, peers in planned for kind, _ in peers)


def test_without_a_list_of_datanodes_only_shuffle_ports_are_tried():
    assert {kind for _, peers in plan(nodes(["/a"] * 3), []) for kind, _ in peers} == {"shuffle"}


def test_a_chosen_node_tries_its_peers_and_the_emptiest_other_tries_the_way_in():
    workers = [each._replace(is_chosen=n == 0, free_mb=n % 7) for n, each in enumerate(nodes(["/a"] * 10))]
    for kind in ("data", "shuffle"):
        assert of_kind(plan(workers, workers), kind) == {workers[0]: workers[1:3], workers[6]: workers[:1]}


def test_a_witness_is_in_the_chosen_nodes_partition_even_if_another_is_emptier():
    chosen, busy, gpu = nodes(["/a"] * 3)
    others = [busy._replace(is_chosen=False, free_mb=1), gpu._replace(is_chosen=False, free_mb=9, label="gpu")]
    assert [node.host for node, _ in plan([chosen, *others], [])] == ["w0", "w1"]
