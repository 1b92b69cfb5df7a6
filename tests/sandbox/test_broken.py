import os
import signal
import subprocess

import pytest
from support import wait_until

SLEEP = "org.apache.hadoop.mapreduce.SleepJob -m 1 -r 0 -mt 600000"


def only_problem(run):
    (problem,) = run.tests("failed", "error")
    assert problem["message"].split("\n")[0][-60:] in run.last_screen
    return problem["message"]


@pytest.mark.long
def test_a_wrong_sum(sandbox):
    # Hadoop then skips longer lines, and the job still succeeds.
    sandbox.configure_client("mapred-site.xml", {"mapreduce.input.linerecordreader.line.maxlength": "13"})
    run = sandbox.smoke(smoke_suites="mapreduce", smoke_tags="sums")
    assert run.verdict == "no-go"
    assert "wrong: key" in only_problem(run)


def test_a_stopped_namenode(sandbox):
    sandbox.control("stop", "namenode")
    try:
        run = sandbox.smoke(smoke_suites="hdfs,mapreduce")
    finally:
        sandbox.control("start", "namenode")
        sandbox.wait_for_hdfs()
    assert run.verdict == "no-go"
    assert "the NameNode does not answer" in only_problem(run)
    assert run.seconds < 60


def test_a_client_set_to_the_local_disk(sandbox):
    sandbox.configure_client("core-site.xml", {"fs.defaultFS": "file:///"})
    run = sandbox.smoke(smoke_hdfs_dir=str(sandbox.host_tmp))
    assert run.verdict == "no-go"
    assert "fs.defaultFS is file:///" in only_problem(run)


def test_a_client_set_to_the_local_runner(sandbox):
    sandbox.configure_client("mapred-site.xml", {"mapreduce.framework.name": "local"})
    run = sandbox.smoke(smoke_suites="mapreduce")
    assert run.verdict == "no-go"
    assert "jobs would use the local runner" in only_problem(run)


def test_jobs_that_quietly_run_in_the_local_runner(sandbox):
    job = (
        "hadoop jar $HADOOP_EXAMPLES_JAR pi -Dmapreduce.framework.name=local -Ddfs.user.home.dir.prefix=$SMOKE_HDFS_DIR"
        " -Dhadoop.tmp.dir=$PWD -Dmapreduce.jobtracker.staging.root.dir=$PWD 1 1"
    )
    tests = f"[{{name: loud, steps: ['{job}']}}, {{name: silent, steps: ['{job} 2>/dev/null']}}]"
    run = sandbox.smoke(f"{{requires: [yarn], parallel: true, tests: {tests}}}")
    assert run.verdict == "no-go"
    assert "ran in the local runner" in run.test("loud")["message"]
    assert "the ResourceManager confirms 0" in run.test("silent")["message"]


def test_an_account_that_cannot_write(sandbox):
    sandbox.environment["HADOOP_USER_NAME"] = "visitor"
    run = sandbox.smoke(smoke_suites="hdfs", smoke_hdfs_dir="/user")
    assert run.verdict == "incomplete"
    assert "Permission denied: user=visitor" in only_problem(run)
    assert run.report["leftovers"] == []


def test_a_time_out_kills_its_own_application_and_no_other(sandbox):
    client = subprocess.Popen(sandbox.command("hadoop", *SLEEP.split()))
    (other,) = wait_until(lambda: sandbox.unfinished(), 60)
    client.terminate()
    client.wait()
    try:
        step = f"echo Submitted application {other} >&2; hadoop {SLEEP}"
        run = sandbox.smoke(f"tests: [{{name: hangs, timeout: 20, steps: ['{step}']}}]")
        assert run.verdict == "no-go"
        assert "timed out after 20 s" in only_problem(run)
        (own,) = run.test("hangs")["applications"]
        assert sandbox.applications()[own]["finalStatus"] == "KILLED"
        assert sandbox.unfinished() == [other]
    finally:
        sandbox.run("yarn", "application", "-kill", other)
        sandbox.run("hdfs", "dfs", "-rm", "-r", "-f", "/tmp/hadoop-yarn/staging/*/.staging/job" + other[11:])


@pytest.mark.long
def test_a_job_that_could_not_be_looked_for_is_named(sandbox):
    step = f"{sandbox.root}/control stop resourcemanager"
    try:
        run = sandbox.smoke(f"tests: [{{name: t, requires: [yarn], jobs: 1, steps: [{step}]}}]")
    finally:
        sandbox.control("start", "resourcemanager")
        sandbox.control("restart", "nodemanager")
    assert run.verdict == "incomplete"
    assert "NOT removed: localhost: any YARN application tagged clustersmoke-" in run.last_screen
    assert sandbox.smoke(playbook="cleanup.yml").rc == 0


@pytest.mark.long
def test_ctrl_c_during_a_job(sandbox):
    before = sandbox.state()
    controller = sandbox.start(f"{{requires: [yarn], tests: [{{name: t, steps: ['hadoop {SLEEP}']}}]}}")
    (own,) = wait_until(lambda: sandbox.unfinished(), 90)
    os.killpg(controller.pid, signal.SIGINT)
    assert controller.wait(30) != 0
    wait_until(lambda: not list(sandbox.host_tmp.glob("clustersmoke-*")), 60)
    assert sandbox.state() == before
    assert sandbox.applications()[own]["finalStatus"] == "KILLED"


def test_an_expected_version_without_the_suite_health(sandbox):
    run = sandbox.smoke("tests: [{name: t, steps: ['true']}]", smoke_expected_version="9.9")
    assert (run.verdict, "the NameNode runs 3.5.0, not 9.9" in run.last_screen) == ("no-go", True)


@pytest.mark.long
def test_a_daemon_that_is_killed_after_the_rules(sandbox):
    step = f"kill -KILL $(cat {sandbox.root}/data/*/*-nodemanager.pid)"
    try:
        run = sandbox.smoke(f"tests: [{{name: t, steps: ['{step}']}}]", smoke_suites="health,./mine.yml")
    finally:
        sandbox.control("start", "nodemanager")
    assert run.verdict == "no-go"
    assert "at the end of the run, the NodeManager is listed as running, but answers on none" in run.last_screen
    assert "0 of 1 NodeManager up" in run.last_screen
