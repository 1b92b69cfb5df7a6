"""A real HDFS rolling upgrade, gated by the documented play."""

import json
import re
from pathlib import Path

import pytest
from faults import tools
from lab import AS_ADMIN, HADOOP, WORKERS
from support import ROOT

STEP = {"upgrade_tasks": str(Path(__file__).with_name("rolling_step.yml")), "sabotage": {}}
JAR = f"{HADOOP}/current/share/hadoop/mapreduce/hadoop-mapreduce-client-app-3.5.0.jar"


@pytest.fixture
def old_again(lab):
    """The scenario's other test starts from the old release too."""
    yield
    assert lab.play(playbook="playbooks/teardown.yml", **AS_ADMIN).rc == 0
    assert lab.play(playbook=ROOT / "molecule/upgrade/converge.yml").rc == 0


def versions(lab):
    live = json.loads(lab.namenode("NameNodeInfo")["LiveNodes"])
    return [live[f"{host}:9866"]["version"] for host in WORKERS]


def headlines(run):
    return re.findall(r"^(?:GO|NO-GO|INCOMPLETE): .*", run.output, re.MULTILINE)


def upgrade_the_master(lab):
    lab.hdfs("for step in 'safemode enter' 'rollingUpgrade prepare' 'safemode leave'; do hdfs dfsadmin -$step; done")
    play = [{"hosts": "master", "gather_facts": False, "tasks": [{"include_tasks": STEP["upgrade_tasks"]}]}]
    (lab.folder / "master.yml").write_text(json.dumps(play))
    assert lab.play(playbook=lab.folder / "master.yml", **STEP).rc == 0
    lab.wait_until_ready()
    lab.control("master", "start")


@pytest.mark.usefixtures("old_again")
def test_the_play_passes_good_workers_and_stops_at_a_broken_one(lab):
    rolling = STEP | {"playbook": ROOT / "playbooks/rolling.yml", "smoke_expected_version": "3.5.0"}
    with tools.baseline(lab):
        upgrade_the_master(lab)
        behind = lab.play(smoke_nodes="worker1")
        assert (behind.verdict, "worker1: the DataNode runs 3.4.2, not 3.5.0" in behind.last_screen) == ("no-go", True)
        assert not re.search("worker[23]: ", behind.last_screen)

        stopped = lab.play(**rolling | {"sabotage": {"worker2": f"mv {JAR} /opt/jar"}})
        good = "GO: no test failed; this proves only {}, so it is partial"
        assert (stopped.verdict, headlines(stopped)) == ("no-go", [good.format("worker1"), "NO-GO: 1 test failed"])
        assert "worker2: Hadoop's jars are not on the container's classpath" in stopped.last_screen
        assert "s at most: worker1: " in stopped.output
        assert "Rerun" not in stopped.last_screen
        assert versions(lab) == ["3.5.0", "3.5.0", "3.4.2"]
        assert not re.search(r"^\w+: \[worker3", stopped.output, re.MULTILINE)

        lab.shell("worker2", f"mv /opt/jar {JAR}")
        resumed = lab.play("--limit=worker2,worker3", **rolling)
        assert (resumed.verdict, headlines(resumed)) == ("go", [good.format("worker2"), good.format("worker3")])
        assert "rollback still possible" in resumed.last_screen

        lab.hdfs("hdfs dfsadmin -rollingUpgrade finalize")
        whole = lab.play(smoke_expected_version="3.5.0")
        assert (whole.verdict, whole.report["partial"], whole.tests("warned")) == ("go", False, [])
