"""smoke_nodes and smoke_wait. The scenario `upgrade` has them in a rolling upgrade."""

import json

import pytest
from faults.tools import port_blocked, stopped
from faults.workers import old_jars
from lab import HADOOP, WORKERS


def test_a_node_is_waited_for_and_then_proved_alone(lab):
    lab.shell("worker2", f"{HADOOP}/control stop; (sleep 6; {HADOOP}/control start) &> /dev/null &")
    run = lab.play("--limit=worker2", smoke_nodes="worker2", smoke_wait=120)
    assert (run.verdict, run.report["partial"], run.tests("warned")) == ("go", True, [])
    assert "until this ended: worker2: " in run.report["summary"]["Waited"]
    assert run.report["summary"]["Nodes"] == "1 of 3 DataNodes proved; 1 of 3 NodeManagers proved"
    assert sum(len(test["applications"]) for test in run.report["tests"]) == 1
    assert "worker2" in run.test("every daemon has loaded its configuration")["proved"]


@pytest.mark.long
def test_a_wait_ends_and_forces_nothing(lab):
    lab.hdfs("hdfs dfsadmin -safemode enter")
    try:
        run = lab.play(smoke_nodes="worker2", smoke_wait=8)
        assert lab.namenode("NameNodeInfo")["Safemode"]
    finally:
        lab.hdfs("hdfs dfsadmin -safemode leave")
    assert (run.verdict, "in vain: master: safe mode is on" in run.last_screen) == ("no-go", True)


@pytest.mark.long
def test_a_port_that_only_peers_cannot_reach_stops_the_node(lab):
    with port_blocked(lab, "worker2", 13562, "ip saddr != 10.89.77.12"):
        run = lab.play(smoke_nodes="worker2")
    assert (run.verdict, "cannot use the shuffle port 13562 of worker2" in run.last_screen) == ("no-go", True)


@pytest.mark.long
def test_and_one_that_only_stores(lab):
    groups = {"storage": {"hosts": dict.fromkeys(WORKERS)}, "compute": {"hosts": {"worker1": None, "worker3": None}}}
    (lab.folder / "groups.json").write_text(json.dumps(groups))
    options = {"smoke_nodes": "worker2", "smoke_datanodes_group": "storage", "smoke_nodemanagers_group": "compute"}
    with stopped(lab, "worker2", "nodemanager"):
        lab.control("master", "restart resourcemanager")
        lab.wait_until_ready(2)
        good = lab.play("-i", "groups.json", **options)
        with port_blocked(lab, "worker2", 9866, "ip saddr != 10.89.77.10"):
            closed = lab.play("-i", "groups.json", **options)
    lab.wait_until_ready()
    assert (good.verdict, good.tests("warned"), closed.verdict) == ("go", [], "no-go")
    assert "cannot use the data port 9866 of worker2" in closed.last_screen


@pytest.mark.long
def test_a_named_node_with_jars_of_two_releases_fails(lab):
    with old_jars(lab):
        run = lab.play(smoke_nodes="worker3")
    assert (run.verdict, "worker3: tasks load the jars of 3.4.2 with 3.5.0" in run.last_screen) == ("no-go", True)


@pytest.mark.long
def test_a_node_that_is_declared_down_or_no_worker_is_never_a_go(lab):
    with stopped(lab, "worker2", "nodemanager"):
        declared = lab.play(smoke_nodes="worker2", smoke_down_hosts="worker2")
    lab.wait_until_ready()
    assert (declared.verdict, "worker2: its NodeManager was not proved" in declared.last_screen) == ("incomplete", True)
    master = lab.play(smoke_nodes="master")
    assert (master.verdict, "no DataNode or NodeManager has registered" in master.last_screen) == ("incomplete", True)
