"""`make faults` runs every fault."""

import datetime

import pytest
from faults.default import BY_NAME
from faults.fault import broken


@pytest.mark.parametrize("name", ["worker-down", "not-loaded", "clock-skew"])
def test_the_fault_is_reported(lab, name):
    fault = BY_NAME[name]
    with broken(lab, fault):
        assert fault.is_reported_by(lab.play(smoke_suites=fault.suites))


@pytest.mark.long
def test_a_worker_that_is_down_fails_unless_it_is_excepted(lab):
    fault = BY_NAME["worker-down"]
    today = datetime.date.today()

    def waivers(until):
        tests = ["every DataNode is live", "health: every NodeManager is running and healthy"]
        return [{"test": test, "host": "worker2", "reason": "new disks", "until": str(until)} for test in tests]

    with broken(lab, fault):
        expired = lab.play(smoke_suites="health", smoke_waivers=waivers(today - datetime.timedelta(days=1)))
        assert fault.is_reported_by(expired)
        assert "EXPIRED waiver" in expired.last_screen

        waived = lab.play(smoke_suites="health", smoke_waivers=waivers(today + datetime.timedelta(days=1)))
        assert (waived.verdict, len(waived.tests("warned"))) == ("go", 2)
        assert "new disks" in waived.last_screen

        declared = lab.play(smoke_suites="health", smoke_down_hosts="worker2.example.com")
        assert (declared.verdict, declared.tests("warned")) == ("go", [])
        assert "worker2: declared down" in declared.last_screen

        assert lab.play(playbook="baseline.yml").rc == 0
        try:
            assert "is never replaced" in lab.play(playbook="baseline.yml").output
            known = lab.play(smoke_suites="health,baseline")
            assert known.verdict == "go"
            assert "already so at the baseline" in known.last_screen

            other = {"environment": {"XDG_STATE_HOME": str(lab.folder / "other")}}
            assert "is never replaced" in lab.play(playbook="baseline.yml", **other).output
            lab.shell("master", "rm ~/.local/state/clustersmoke/copies/*", "tester")
            elsewhere = lab.play(smoke_tags="baseline", **other)
            assert elsewhere.verdict == "incomplete"
            assert "canaries are in HDFS" in elsewhere.last_screen
        finally:
            assert lab.play(playbook="forget_baseline.yml").rc == 0
    assert "clustersmoke-baseline" not in lab.hdfs("hdfs dfs -ls /tmp")
