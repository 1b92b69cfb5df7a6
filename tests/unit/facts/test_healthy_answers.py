"""The rules on recorded answers that were changed to those of other healthy sites, and of their broken twins."""

import json

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import hdfs
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import addresses
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import baseline

WORKERS = ["worker1", "worker2", "worker3"]


@pytest.fixture(params=recorded.RELEASES)
def answers(request):
    return recorded.answers(request.param) | {"Uptime": {"Uptime": 600_000}}


def problems(facts):
    results = recorded.judge(facts).results
    return {each.name: each.message for each in results if each.status.value not in ("passed", "skipped")}


def with_one_more_nodemanager(answers, state):
    nodes = answers["nodes"]["nodes"]["node"]
    nodes.append(nodes[0] | {"id": "spot:8041", "nodeHostName": "spot", "state": state})
    return answers


@pytest.mark.parametrize("state", ["LOST", "SHUTDOWN"])
def test_a_worker_that_nothing_lists_may_be_gone(answers, state):
    assert problems(recorded.facts_of(with_one_more_nodemanager(answers, state), WORKERS)) == {}


@pytest.mark.parametrize(("state", "workers"), [("LOST", [*WORKERS, "spot"]), ("LOST", []), ("UNHEALTHY", WORKERS)])
def test_not_if_it_is_listed_or_still_there_or_nothing_lists_any_worker(answers, state, workers):
    found = problems(recorded.facts_of(with_one_more_nodemanager(answers, state), workers))
    assert found["every NodeManager is running and healthy"].startswith("spot: ")


def test_a_gone_worker_that_the_workers_file_names_is_a_warning(answers, tmp_path):
    (tmp_path / "workers").write_text("spot\n")
    reading = recorded.reading_of(with_one_more_nodemanager(answers, "LOST"), conf_folder=tmp_path)
    (message,) = problems(recorded.facts_of(answers, WORKERS, reading=reading)).values()
    assert "spot: no NodeManager has registered" in message


@pytest.mark.parametrize(
    ("fields", "is_ready"),
    [
        ({"edits_age": 900, "is_checkpointing": True, "checkpoint_age": 4000}, True),
        ({"edits_age": 900, "is_checkpointing": False, "checkpoint_age": 20}, True),
        ({"edits_age": 900, "is_checkpointing": False, "checkpoint_age": 4000}, False),
        ({"edits_age": 9000, "is_checkpointing": True, "checkpoint_age": 9000}, False),
    ],
)
def test_a_standby_may_fall_behind_for_a_checkpoint_that_ends(answers, fields, is_ready):
    standby = {"state": "standby", "transaction": 0} | fields
    assert (problems(recorded.facts_of(answers, WORKERS, more_namenodes=[standby])) == {}) == is_ready


@pytest.mark.parametrize(
    ("first", "second", "unserved"),
    [
        ("123", "123", ""),
        ("123", "12", "worker3: the DataNode does not serve ns2"),
        ("12", "3", ""),
        ("123", "1", "worker2: the DataNode does not serve ns2"),
        ("123", "", "master: no DataNode serves ns2"),
    ],
)
def test_a_datanode_serves_the_nameservices_that_its_peers_do(answers, first, second, unserved):
    reading = recorded.reading_of(answers)
    (namenode,), nodes = reading["hdfs"]["namenodes"], reading["hdfs"]["datanodes"]
    listings = [
        (
            namenode | {"service": name, "live_datanodes": len(numbers)},
            [node for node in nodes if node["name"][-1] in numbers],
        )
        for name, numbers in (("ns1", first), ("ns2", second))
    ]
    reading["hdfs"].update(namenodes=[each for each, _ in listings], datanodes=hdfs.of_all_nameservices(listings))
    found = problems(recorded.facts_of(answers, WORKERS, reading=reading))
    assert [message.partition(",")[0] for message in found.values()] == ([unserved] if unserved else [])


def test_a_live_datanode_is_not_lost_to_another_nameservice_s_include_file(answers):
    (namenode,), (node, *_) = (recorded.reading_of(answers)["hdfs"][key] for key in ("namenodes", "datanodes"))
    only_listed = node | {"live": False, "is_only_listed": True}
    listings = [(namenode | {"service": "ns1"}, [node]), (namenode | {"service": "ns2"}, [only_listed])]
    assert hdfs.of_all_nameservices(listings) == [node | {"nameservices": ["ns1"]}]


def test_no_message_about_an_unread_fact_shows_its_query(answers):
    del answers["NameNodeInfo"]["LiveNodes"]
    found = problems(recorded.facts_of(answers, WORKERS))
    assert {line for text in found.values() for line in text.split("\n")} == {"the fact datanodes could not be read"}


@pytest.mark.parametrize(
    ("site", "behind"),
    [
        ({"fs.defaultFS": "hdfs://a"}, ["a"]),
        ({"fs.defaultFS": "s3a://b", "dfs.nameservices": "a,c", "dfs.client.failover.proxy.provider.a": "x"}, ["a"]),
        ({"fs.defaultFS": "s3a://b", "dfs.nameservices": "a", "dfs.namenode.rpc-address.a": "one:9"}, ["one:9"]),
        ({"fs.defaultFS": "gs://bucket", "dfs.namenode.rpc-address": "localhost:8020"}, ["localhost:8020"]),
        ({"fs.defaultFS": "file:///", "dfs.nameservices": "a"}, []),
        (
            {
                "fs.defaultFS": "viewfs:///",
                "fs.viewfs.mounttable.default.link./a": "hdfs://a/x",
                "fs.viewfs.mounttable.default.link./s": "s3a://bucket/x",
                "fs.viewfs.mounttable.default.linkFallback": "hdfs://b/",
                "fs.viewfs.mounttable.other.link./a": "hdfs://c/x",
            },
            ["a", "b"],
        ),
    ],
)
def test_the_hdfs_behind_or_beside_the_default_file_system(site, behind):
    assert addresses.file_systems(Configuration(site, {}, {})) == behind


def test_a_baseline_may_name_its_canaries_by_uri():
    folder = "hdfs://a:8020/tmp/clustersmoke-baseline"
    assert baseline.canary_folder_in(json.dumps({"canary_folder": folder}).encode()) == folder
