"""The built-in rules on recorded answers. `make faults` shows them failing on a real cluster."""

import json

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import collect
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine import selection
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import cluster
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy.known_problems import problems_of
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import summary

WORKERS = ["worker1", "worker2", "worker3"]
INFO, SYSTEM = "NameNodeInfo", "FSNamesystem"


@pytest.fixture(params=recorded.RELEASES)
def answers(request):
    return recorded.answers(request.param) | {"Uptime": {"Uptime": 600_000}}


def problems(answers, workers=WORKERS, known=(), **options):
    return problems_in(recorded.judge(recorded.facts_of(answers, workers, **options), known=known).results)


def problems_in(results):
    return {r.name: (r.status.value, r.message) for r in results if r.status.value not in ("passed", "skipped")}


def taken(answers):
    return recorded.baseline_of(recorded.facts_of(answers, WORKERS))


def datanode(**fields):
    return lambda answers: recorded.edit_datanodes(answers, lambda live: live[min(live)].update(fields))


def nodemanager(**fields):
    return lambda answers: answers["nodes"]["nodes"]["node"][0].update(fields)


def bean(name, **fields):
    return lambda answers: answers[name].update(fields)


def test_a_healthy_cluster_has_no_problem(answers):
    assert problems(answers, baseline=taken(answers)) == {}
    assert problems(answers, [f"{name}.example.com" for name in WORKERS]) == {}


@pytest.mark.parametrize(
    ("change", "rule", "status", "text"),
    [
        (bean("NameNodeStatus", State="standby"), "a NameNode is active", "failed", "is standby"),
        (bean(SYSTEM, MissingBlocks=2), "no block is missing or corrupt", "failed", "missing blocks: 2"),
        (bean(SYSTEM, CorruptBlocks=1), "no block is missing or corrupt", "warned", "corrupt replica: 1"),
        (lambda answers: answers[SYSTEM].pop("MissingBlocks"), "no block is missing or corrupt", "error", "unknown"),
        (lambda answers: answers[INFO].pop("LiveNodes"), "every DataNode is live", "error", "could not be read"),
        (bean(INFO, LiveNodes="{}"), "HDFS has a DataNode to write to", "failed", "got 0"),
        (bean(INFO, Used=95, Free=5), "HDFS has free space", "warned", "95.0% full"),
        (bean(INFO, Used=999, Free=1), "HDFS has free space", "failed", "all but full"),
        (bean(INFO, NameDirStatuses='{"failed": {"/n": ""}}'), "no disk has failed", "failed", "cannot write /n"),
        (bean(INFO, NameJournalStatus='[{"manager":"j","disabled":"true"}]'), "no disk has failed", "failed", "up j"),
        (datanode(lastContact=95), "every DataNode is live", "failed", "worker1: the DataNode has sent no heartbeat"),
        (datanode(version=None), "every daemon runs the expected version", "error", "worker1"),
        (nodemanager(state="LOST"), "every NodeManager is running and healthy", "failed", "as LOST"),
        (nodemanager(state="LOST"), "every node is back", "failed", "as LOST"),
        (nodemanager(nodeHostName="guest", id="guest:1"), "every node is in the inventory", "warned", "guest"),
        (nodemanager(availMemoryMB=1), "every NodeManager has its memory", "warned", "0% of the memory"),
        (nodemanager(rack="/rack9"), "every node is in its rack", "warned", "/rack9"),
        (datanode(adminState="In Maintenance"), "every node is back", "failed", "the DataNode is in maintenance"),
        (nodemanager(state="DECOMMISSIONED"), "every node is back", "failed", "was in service at the baseline"),
        (datanode(adminState="Decommissioned"), "HDFS has a DataNode for each replica", "failed", "replication is 3"),
        (bean(SYSTEM, UnderReplicatedBlocks=30, BlocksTotal=90), "few blocks lack a replica", "warned", "30 of 90"),
        (bean(SYSTEM, UnderReplicatedBlocks=30, BlocksTotal=9000), "no more blocks lack a replica than before",
         "warned", "30 blocks are under-replicated, and 0 were"),
        (datanode(lastBlockReport=9000), "the NameNode has counted every block", "failed", "sent no block report"),
        (bean(INFO, RollingUpgradeStatus={"createdRollbackImages": False, "finalizeTime": 0}),
         "a rolling upgrade has its rollback image", "warned", "no rollback image exists"),
        (lambda answers: answers["nodes"].update(nodes=None), "YARN has a NodeManager to run on", "failed", "got 0"),
        (lambda answers: answers["info"]["clusterInfo"].update(haState="STANDBY"),
         "a ResourceManager is active", "failed", "is standby"),
    ],
)  # fmt: skip
def test_each_rule_can_fail(answers, change, rule, status, text):
    before = taken(answers)
    change(answers)
    found = problems(answers, baseline=before)[rule]
    assert found[0] == status
    assert text in found[1]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"transaction": 0, "edits_age": 100}, None),
        ({"transaction": 0, "edits_age": 9000}, "transactions behind, and has loaded none for 9000 s"),
        ({"safe_mode": "on"}, "the standby NameNode is in safe mode"),
        ({"live_datanodes": 1}, "knows 1 of the 3 live DataNodes"),
        ({"state": "active"}, "is active; the NameNode on master is active"),
    ],
)
def test_a_second_namenode(answers, fields, text):
    found = list(problems(answers, more_namenodes=[{"state": "standby"} | fields]).values())
    assert [(status, text in message) for status, message in found] == ([("failed", True)] if text else [])


@pytest.mark.parametrize(("files", "status"), [(1_200_000, None), (900_000, None), (700_000, "warned"), (9, "failed")])
def test_churn_is_no_failure_but_loss_is(answers, files, status):
    answers[SYSTEM]["FilesTotal"] = 1_000_000
    before = taken(answers)
    answers[SYSTEM]["FilesTotal"] = files
    assert [found[0] for found in problems(answers, baseline=before).values()] == ([status] if status else [])


def test_retired_nodes_and_a_restart_on_another_port_are_no_problem(answers):
    datanode(adminState="In Maintenance", lastContact=900)(answers)
    nodes = answers["nodes"]["nodes"]["node"]
    nodes.append(nodes[1] | {"id": nodes[1]["nodeHostName"] + ":1", "state": "LOST"})
    nodes[0]["state"] = "DECOMMISSIONED"
    assert problems(answers) == {}
    results = recorded.judge(recorded.facts_of(answers, WORKERS)).results
    assert "in maintenance" in next(each.message for each in results if each.name == "every DataNode is live")


def test_a_known_problem_warns_unless_it_is_worse_or_a_version(answers):
    answers[SYSTEM]["MissingBlocks"] = 5
    known = problems_of(recorded.judge(recorded.facts_of(answers, WORKERS, version="9.9")).results)
    for missing, status in [(4, "warned"), (5, "warned"), (6, "failed")]:
        answers[SYSTEM]["MissingBlocks"] = missing
        found = problems(answers, known=known, version="9.9")
        assert found["no block is missing or corrupt"][0] == status
        assert found["every daemon runs the expected version"][0] == "failed"


def test_clocks_are_held_against_each_other_and_allow_for_delay(answers):
    def clocks(*pairs):
        return [{"host": f"h{n}", "offset": offset, "uncertainty": delay} for n, (offset, delay) in enumerate(pairs)]

    assert problems(answers, clocks=clocks((900, 0), (901, 0), (910, 8))) == {}
    ((status, message),) = problems(answers, clocks=clocks((0, 0), (30, 0))).values()
    assert (status, message) == ("warned", "h1: the clock is 30 s off the other hosts' time")


def test_a_retired_node_that_is_declared_down_is_no_problem(answers):
    before = taken(answers)
    datanode(adminState="In Maintenance")(answers)
    assert problems(answers, baseline=before, declared_down=["worker1"]) == {}


@pytest.mark.parametrize(("step", "status"), [(0.1, "error"), (0, None)])
def test_blocks_are_not_counted_while_the_share_still_moves(answers, monkeypatch, step, status):
    def wait(_):
        answers[SYSTEM]["ReconstructionQueuesInitProgress"] += step

    answers[SYSTEM]["ReconstructionQueuesInitProgress"] = 0.5
    monkeypatch.setattr(collect.time, "sleep", wait)
    assert [found[0] for found in problems(answers).values()] == ([status] if status else [])


def test_a_nameservice_s_problem_is_known_after_a_failover_and_a_host_s_is_not(answers):
    answers[SYSTEM]["MissingBlocks"] = 5
    answers[INFO]["NameDirStatuses"] = '{"failed": {"/n": ""}}'
    known = problems_of(recorded.judge(recorded.facts_of(answers, WORKERS)).results)
    reading = recorded.reading_of(answers)
    reading["hdfs"]["namenodes"][0]["name"] = "master2"
    found = problems(answers, known=known, reading=reading)
    assert (found["no block is missing or corrupt"][0], found["no disk has failed"][0]) == ("warned", "failed")


def test_the_closing_reading_adds_what_is_new_or_has_grown(answers):
    answers[SYSTEM]["MissingBlocks"] = 5
    datanode(volfails=1)(answers)
    opening = recorded.facts_of(answers, WORKERS)
    known = problems_of(recorded.judge(opening).results)
    assert recorded.judge(opening, opening, known=known).verdict.value == "go"
    answers[SYSTEM]["MissingBlocks"] = 6
    nodemanager(state="LOST")(answers)
    found = problems_in(recorded.judge(opening, recorded.facts_of(answers, WORKERS), known=known).results)
    assert {
        name for name, (status, text) in found.items() if status == "failed" and "at the end of the run" in text
    } == {
        "no block is missing or corrupt",
        "every NodeManager is running and healthy",
        "no node is down",
    }
    assert found["no disk has failed"][0] == "warned"


def test_workers_that_only_the_cluster_s_own_files_name(answers, tmp_path):
    def judged(**options):
        reading = recorded.reading_of(answers, {"dfs.hosts.exclude": str(tmp_path / "excluded")}, tmp_path)
        facts = recorded.facts_of(answers, [], reading=reading, **options)
        results = recorded.judge(facts).results
        return list(problems_in(results).values()), summary.of_cluster(facts, results)["Nodes"]

    (tmp_path / "workers").write_text("localhost\n")
    assert judged() == (
        [],
        "3 of 3 DataNodes up, none proved; 3 of 3 NodeManagers up, none proved; " + summary.UNLISTED,
    )
    (tmp_path / "workers").write_text("# all\r\nWorker1.example.com\r\nworker4 # new\r\nworker5\r\n")
    (tmp_path / "excluded").write_text("worker5:9866\n")
    ((status, message),), nodes = judged()
    assert (status, summary.UNLISTED in nodes) == ("warned", False)
    assert [line.partition(" has")[0] for line in message.splitlines()] == [
        "worker4: no DataNode",
        "worker4: no NodeManager",
    ]
    assert judged(declared_down=["worker4"])[0] == []


@pytest.mark.parametrize(
    ("silence", "listed", "status"), [(9000, [], "warned"), (9000, [*WORKERS, "old"], "failed"), (599, [], "failed")]
)
def test_a_dead_datanode_only_warns_if_nothing_but_the_include_file_knows_it(answers, silence, listed, status):
    answers[INFO]["DeadNodes"] = json.dumps({"old:9866": {"lastContact": silence, "xferaddr": "old:9866"}})
    assert {found[0] for found in problems(answers, listed).values()} == {status}


def test_the_baseline_knows_a_host_by_its_short_and_its_full_name(answers):
    full = [f"{name}.example.com" for name in WORKERS]
    datanode(volfails=1)(answers)
    before, known = taken(answers), problems_of(recorded.judge(recorded.facts_of(answers, WORKERS)).results)
    assert [status for status, _ in problems(answers, full, known, baseline=before).values()] == ["warned"]
    datanode(adminState="In Maintenance")(answers)
    assert problems(answers, full, known, baseline=before)["every node is back"][0] == "failed"


def test_a_worker_of_the_baseline_that_now_registers_under_its_full_name_is_back(answers):
    reading = recorded.reading_of(answers)
    for node in reading["hdfs"]["datanodes"]:
        node["name"] += ".example.com"
    joined = cluster.join_inventory(reading, cluster.Expected("master", {"master": []}, [*WORKERS, "gone"]))
    assert [node["host"] for node in joined["hdfs"]["datanodes"] if node["condition"] != "ok"] == ["gone"]


def test_a_rerun_of_one_suite_keeps_the_excuse_that_another_s_rule_has(answers):
    datanode(lastContact=500)(answers)
    facts = recorded.facts_of(answers, WORKERS)
    known = [each for each in problems_of(recorded.judge(facts).results) if each.suite == "health"]
    again = selection.for_rerun(recorded.BUILT_IN, {("nodes", "every NodeManager runs a container")})
    assert recorded.judge(facts, suites=again, known=known).verdict.value == "go"


@pytest.mark.parametrize(
    ("site", "status"),
    [
        ({}, "failed"),
        ({"policy": "NEVER"}, "warned"),
        ({"enable": "false"}, "warned"),
        ({"best-effort": "true"}, "warned"),
        ({"min-replication": "1"}, "warned"),
        ({"replication": "2"}, "warned"),
        ({"replication": "2", "policy": "always"}, "failed"),
    ],
)
def test_too_few_datanodes_fail_only_where_appends_do(answers, site, status):
    prefix = "dfs.client.block.write.replace-datanode-on-failure."
    site = {("dfs." if name == "replication" else prefix) + name: value for name, value in site.items()}
    reading = recorded.reading_of(recorded.grown(answers, 1), site)
    assert problems(answers, [], reading=reading)["HDFS has a DataNode for each replica"][0] == status


def test_a_known_lack_of_datanodes_does_not_excuse_a_greater_one(answers):
    def facts(replication):
        return recorded.facts_of(None, WORKERS, reading=recorded.reading_of(answers, {"dfs.replication": replication}))

    known = problems_of(recorded.judge(facts("4")).results)
    assert [recorded.judge(facts(each), known=known).verdict.value for each in ("4", "30")] == ["go", "no-go"]


def test_a_count_of_under_replicated_blocks_that_cannot_be_read_is_no_pass(answers):
    answers[SYSTEM] = {name: value for name, value in answers[SYSTEM].items() if "UnderRepl" not in name}
    assert problems(answers)["few blocks lack a replica"][0] == "error"
