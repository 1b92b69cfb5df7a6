from faults import tools
from lab import AS_ADMIN, HADOOP


def test_baseline_upgrade_and_a_worker_left_behind(lab):
    before = lab.play(smoke_expected_version="3.4.2")
    assert (before.verdict, before.tests("warned")) == ("go", [])

    with tools.baseline(lab):
        assert lab.play("--limit=!worker3", playbook="playbooks/upgrade.yml", **AS_ADMIN).rc == 0
        lab.control("worker3", "restart")
        lab.wait_until_ready()
        mixed = lab.play(smoke_suites="health,baseline")
        assert mixed.verdict == "no-go"
        (failure,) = mixed.tests("failed")
        assert {finding["host"] for finding in failure["findings"]} == {"worker3"}
        assert "the DataNode runs 3.4.2, not 3.5.0" in failure["message"]

        assert lab.play(playbook="playbooks/upgrade.yml", **AS_ADMIN).rc == 0
        lab.wait_until_ready()
        after = lab.play(smoke_expected_version="3.5.0")
        assert (after.verdict, after.tests("warned")) == ("go", [])
        assert after.test("the canaries and the listed files have their content")["status"] == "passed"
        assert "rollback still possible" in after.last_screen
        assert "versions 3.4.2 -> 3.5.0" in after.last_screen
        assert {"kind": "java", "name": "NameNode Java", "before": "11", "after": "17"} in after.report["changes"]
        assert after.test("nothing is left of the old release")["status"] == "passed"
        assert {each["kind"] for each in after.report["changes"] if "status" not in each} >= {"default", "version"}

    unfinalized = lab.play(playbook="baseline.yml")
    assert (unfinalized.rc, "master: an earlier upgrade was never finalized" in unfinalized.output) == (0, True)
    copies = "find /home -path '*/clustersmoke/copies/*'"
    assert lab.shell("master", f"{copies} -printf '%f %m'") == "master_8020.json 600"

    folder = ".local/state/clustersmoke/copies"
    of_a_namesake = f"/home/batch/{folder}/master_8020.json"
    other_folders = f"sed 's|{HADOOP}/|/srv/hadoop/|g' /home/tester/{folder}/master_8020.json"
    lab.shell("master", f"mkdir -p /home/batch/{folder}; {other_folders} > {of_a_namesake}")
    assert lab.play(playbook="playbooks/teardown.yml", **AS_ADMIN).rc == 0
    assert lab.shell("master", copies).split() == [of_a_namesake]
    left = "ls /opt /etc/profile.d; getent passwd hdfs yarn mapred; getent group hadoop; pgrep -a java; true"
    assert lab.shell("master", f"set +e; {left}").split() == ["/etc/profile.d:", "/opt:", "java", "servers"]
