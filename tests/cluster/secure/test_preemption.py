"""The container probe on a scheduler that preempts, while the queue `reports` is far over its share."""

from contextlib import ExitStack, contextmanager

import pytest
from faults import tools
from lab import Lab
from support import wait_until

pytestmark = pytest.mark.long
PROBE = "every NodeManager runs a container"
PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption"
COUNTS_CORES = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
SETTINGS = {
    "yarn-site.xml": {
        "yarn.resourcemanager.scheduler.monitor.enable": "true",
        "yarn.scheduler.maximum-allocation-vcores": 8,
        # So that a container as large as a node can be taken.
        f"{PREEMPTION}.total_preemption_per_round": 1,
        f"{PREEMPTION}.natural_termination_factor": 1,
    },
    "capacity-scheduler.xml": {
        "yarn.scheduler.capacity.root.reports.user-limit-factor": 20,
        "yarn.scheduler.capacity.resource-calculator": COUNTS_CORES,
    },
}


def restart_resourcemanagers(lab):
    """The first master's becomes the active one."""
    lab.control("master2", "stop", "resourcemanager")
    lab.control("master", "restart", "resourcemanager")
    lab.wait_until_ready()
    lab.control("master2", "start", "resourcemanager")
    wait_until(lambda: lab.states()["resourcemanager"]["master2"] == "standby", 90)


@pytest.fixture(scope="module", autouse=True)
def preempting():
    lab = Lab(None, "secure")
    with ExitStack() as stack:
        stack.callback(restart_resourcemanagers, lab)
        for host in lab.masters:
            for file, properties in SETTINGS.items():
                script = "\n".join(tools.setting(*each) for each in properties.items())
                stack.enter_context(tools.edited(lab, host, file, script))
        restart_resourcemanagers(lab)
        yield


@contextmanager
def other_job(lab, master_mb, map_mb, maps, cores):
    """Yields a function that counts the job's preempted containers. A node has 3072 MB and 8 cores."""
    properties = {
        "mapreduce.job.queuename": "reports",
        "yarn.app.mapreduce.am.resource.mb": master_mb,
        "yarn.app.mapreduce.am.resource.cpu-vcores": cores,
        "mapreduce.map.memory.mb": map_mb,
        "mapreduce.map.cpu.vcores": cores,
        "mapreduce.map.speculative": "false",
    }
    options = " ".join(f"-D{name}={value}" for name, value in properties.items())
    sleep = f"hadoop org.apache.hadoop.mapreduce.SleepJob {options} -m {maps} -r 0 -mt 600000"
    lab.shell("master", f"kinit -kt ~/tester.keytab tester; {sleep} &> /dev/null &", "tester")
    (job,) = wait_until(lambda: lab.applications("RUNNING"), 120)

    def report():
        return lab.resourcemanager(f"apps/{job}")["app"]

    try:
        wait_until(lambda: report()["runningContainers"] == maps + 1, 60)
        yield lambda: int(report()["numNonAMContainerPreempted"]) + int(report()["numAMContainerPreempted"])
    finally:
        staging = f"/tmp/hadoop-yarn/staging/tester/.staging/{job.replace('application', 'job')}"
        lab.shell("master", f"yarn application -kill {job}; hdfs dfs -rm -r -f {staging}", "tester")


def test_full_nodes_are_not_asked(lab):
    with other_job(lab, master_mb=1536, map_mb=3072, maps=2, cores=1) as preempted:
        run = lab.play(smoke_tags="containers")
        assert preempted() == 0
    assert (run.verdict, len(run.test(PROBE)["applications"])) == ("incomplete", 1)
    assert "too many NodeManagers are full" in run.last_screen


def test_an_applicationmaster_that_gets_no_container_is_withdrawn_in_time(lab):
    """Memory is free, so the application is submitted. No core is."""
    with other_job(lab, master_mb=512, map_mb=512, maps=2, cores=8) as preempted:
        run = lab.play(smoke_tags="containers")
        assert preempted() == 0
    assert (run.verdict, run.report["leftovers"]) == ("incomplete", [])
    assert "no room for a job in 110 s" in run.last_screen


def test_one_full_node_is_named_as_not_tested(lab):
    with other_job(lab, master_mb=3072, map_mb=512, maps=1, cores=1) as preempted:
        run = lab.play(smoke_tags="containers")
        assert preempted() == 0
    assert run.verdict == "go"
    assert "2 of 3 NodeManagers proved" in run.last_screen
    assert "other containers left no room" in run.last_screen
