"""smoke_nodes, on recorded answers. The scenario `upgrade` has it on a real rolling upgrade."""

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine import named_nodes
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import results
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy.decision import Terms, decide
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy.proofs import PROOFS

WORKERS = ["worker1", "worker2", "worker3"]
NODES = recorded.BUILT_IN[-1]


def mixed():
    """worker3's DataNode has not been upgraded."""
    answers = recorded.answers("3.5.0")
    recorded.edit_datanodes(answers, lambda live: live[max(live)].update(version="3.4.2"))
    return answers


def failures(answers, **expected):
    found = recorded.judge(recorded.facts_of(answers, WORKERS, **expected)).results
    return {each.text for result in found for each in result.findings if each.status.value == "failed"}


@pytest.mark.parametrize("version", ["", "3.5.0"])
def test_only_named_nodes_are_held_to_the_version(version):
    assert failures(mixed(), nodes=["worker1"], version=version) == set()
    assert failures(mixed(), nodes=["worker3"], version=version) == {"worker3: the DataNode runs 3.4.2, not 3.5.0"}


def test_the_masters_are_not_held_to_it():
    assert failures(mixed(), nodes=["worker3"], version="3.4.2") == {"worker3: the NodeManager runs 3.5.0, not 3.4.2"}


def test_the_rules_that_protect_the_cluster_still_apply():
    answers = mixed()
    answers["FSNamesystem"]["MissingBlocks"] = 1
    answers["nodes"]["nodes"]["node"][1]["state"] = "LOST"
    found = sorted(failures(answers, nodes=["worker1"]))
    assert (found[0][:25], found[1][-4:]) == ("master: missing blocks: 1", "LOST")


def verdict(roles, proved, findings=()):
    tests = [test for test in NODES.tests if test.name in PROOFS.values()]
    observed = [results.TestResult("nodes", test.name, "master", list(findings), proved=proved) for test in tests]
    decision = decide(observed, [(NODES, test, "master") for test in tests], Terms(must_prove={"worker1": roles}))
    return decision.verdict.value, decision.results[-1].message


def test_a_named_node_that_was_not_proved_is_never_a_go():
    full = results.Finding(results.Status.SKIPPED, "no room", "worker1")
    assert verdict(["NodeManager"], ["worker1"])[0] == "go"
    assert verdict(["NodeManager"], [], [full]) == ("incomplete", "worker1: its NodeManager was not proved: no room")
    assert verdict([], ["worker1"]) == (
        "incomplete",
        "worker1: no DataNode or NodeManager has registered from this host",
    )


def test_names_may_be_groups_addresses_or_what_only_the_cluster_knows():
    aliases = {"dn1": ["10.0.0.1"], "dn2": []}
    assert named_nodes.in_inventory(["rack", "10.0.0.1"], {"rack": ["dn2"]}, aliases, True) == ["dn2", "dn1"]
    facts = recorded.facts_of(recorded.answers("3.5.0"), [])
    assert named_nodes.in_cluster(["worker2.example.com"], {}, facts) == ["worker2"]
    with pytest.raises(Refusal, match="neither the inventory nor the cluster has 'worker9'"):
        named_nodes.in_cluster(["worker9"], {}, facts)


def test_without_yarn_a_named_hosts_nodemanager_may_be_old():
    assert failures(mixed(), nodes=["worker3"], version="3.4.2", has_yarn=False) == set()


def test_unvisited_hosts_with_other_names_are_not_missed_unless_too_few_nodes_work():
    def missed(*inventory):
        facts = recorded.facts_of(recorded.answers("3.5.0"), ["worker1", *inventory], nodes=["worker1"])
        return [each["host"] for each in facts["hdfs"]["datanodes"] if each["condition"] == "down"]

    assert (missed("a", "b"), missed("a", "b", "c")) == ([], ["a", "b", "c"])
