"""What is made of the links that workers' tasks tried, and of their speeds."""

import itertools
import random
from dataclasses import replace

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import links, slow_nodes
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps.links import Link

REFUSED = "ConnectException: Connection refused"


def mesh(hosts, tries=lambda host, peer: 2, speed=lambda sender, receiver: 80):
    """A link from each host to each other. `tries` is how many of its two tries work."""
    return [
        Link(
            host,
            peer,
            "data",
            9866,
            worked := tries(host, peer),
            [REFUSED] * (2 - worked),
            [int(speed(host, peer) * 1e6) for _ in range(worked)],
            [int(speed(peer, host) * 1e6) for _ in range(worked)],
        )
        for host, peer in itertools.permutations(hosts, 2)
    ]


def said(findings):
    return [(each.status.value, each.text) for each in findings]


def test_working_links_are_only_counted():
    assert links.findings(mesh("abc")) == []
    assert links.in_words(mesh("abc")) == "3 of 3 pairs of workers tried"


def test_a_broken_link_names_both_ends_and_the_port():
    tried = mesh("abc", lambda host, peer: 2 * ((host, peer) != ("a", "b")))
    text = f"a cannot use the data port 9866 of b: {REFUSED}"
    assert said(links.findings(tried)) == [("failed", f"a: {text}"), ("failed", f"b: {text}")]
    assert links.in_words(tried) == "3 of 3 pairs of workers tried, 1 broken"


def test_the_common_end_of_many_broken_links_is_named_once():
    found = links.findings(mesh("abcde", lambda host, peer: 2 * (peer != "c")))
    assert said(found) == [("failed", f"c: a, b, d and 1 more cannot use its data port 9866: {REFUSED}")]


def test_a_link_that_also_worked_only_warns():
    found = links.findings(mesh("abc", lambda host, peer: 1 + ((host, peer) != ("a", "b"))))
    assert {each.status.value for each in found} == {"warned"}


@pytest.mark.parametrize("seed", range(30))
def test_no_broken_link_goes_unreported(seed):
    chance = random.Random(seed)
    broken = set(chance.sample(list(itertools.permutations("abcdef", 2)), chance.randrange(1, 12)))
    found = links.findings(mesh("abcdef", lambda *ends: 2 * (ends not in broken)))
    named = {each.host for each in found if each.status.value == "failed"}
    assert all(named & set(ends) for ends in broken)
    assert named <= {host for ends in broken for host in ends}


def test_a_peer_with_another_shuffle_port_is_not_tested_and_not_blamed():
    def row(host, port, peer):
        link = {"service": "shuffle", "peer": peer, "port": port, "successes": 0, "troubles": [REFUSED] * 2}
        return {"host": host, "result": "proved", "shuffle_port": port, "links": [link | {"sent": [], "received": []}]}

    found = links.findings(links.of_rows([row("a", 13562, "b"), row("b", 13563, "a")]))
    assert said(found) == [("skipped", "its shuffle port may not be the usual one")]
    assert links.findings(links.of_rows([row("a", 13562, "b")])) == [replace(found[0], subject="links to b")]


@pytest.mark.parametrize("hosts", ["ab", "abc", "abcdefg"])
def test_a_slow_sender_is_named_alone_with_both_figures(hosts):
    (found,) = slow_nodes.findings(mesh(hosts, speed=lambda sender, _: 0.25 if sender == "b" else 80))
    assert (found.status.value, found.host) == ("warned", "b")
    assert "sends 0.25 MB/s at best" in found.message
    assert found.message.endswith("its peers 80 MB/s")


@pytest.mark.parametrize("hosts", ["abc", "abcdefg"])
def test_so_is_one_that_is_slow_both_ways(hosts):
    found = slow_nodes.findings(mesh(hosts, speed=lambda *ends: 1 if "b" in ends else 80))
    assert [each.host for each in found] == ["b"]


@pytest.mark.parametrize(
    "speed",
    [
        lambda *_: 2,  # all alike
        lambda sender, _: 110 if sender == "b" else 1100,  # an older network card
        lambda *ends: 1 if ends == ("a", "b") else 80,  # load
    ],
)
def test_what_is_not_a_slow_node(speed):
    assert slow_nodes.findings(mesh("abcd", speed=speed)) == []


def test_one_slow_transfer_is_not_enough():
    assert slow_nodes.findings([*mesh("abc"), Link("a", "d", "data", 9866, 1, [], [10_000], [10_000])]) == []
