import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from lab import Lab
from support import wait_until

SLEEP = "hadoop org.apache.hadoop.mapreduce.SleepJob -m 1 -r 0 -mt 600000"
JOB = f"{{requires: [yarn], tests: [{{name: t, steps: [{SLEEP}]}}]}}"
SHORT = "tests: [{name: t, steps: [fs: -mkdir $SMOKE_HDFS_DIR/a, sleep 5, fs: -rmdir $SMOKE_HDFS_DIR/a]}]"


def running(lab):
    return [app["id"] for app in (lab.resourcemanager("apps?states=ACCEPTED,RUNNING")["apps"] or {}).get("app", [])]


def start_job(lab):
    (lab.folder / "job.yml").write_text(JOB)
    controller = lab.start(smoke_suites="./job.yml")
    wait_until(lambda: (lab.resourcemanager("apps?states=RUNNING")["apps"] or {}).get("app"), 120)
    return controller


def cut_ssh(lab):
    """Ends tester's connections, and refuses new ones."""
    lab.shell("master", "touch /etc/nologin; kill -KILL $(pgrep -u tester -x sshd)")


@pytest.mark.long
@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9", "cut SSH"])
def test_nothing_remains_a_minute_after(lab, how):
    before = lab.state()
    controller = start_job(lab)
    try:
        {
            "Ctrl-C": lambda: os.killpg(controller.pid, signal.SIGINT),
            "kill -9": controller.kill,
            "cut SSH": lambda: cut_ssh(lab),
        }[how]()
        wait_until(lambda: not lab.shell("master", "pgrep -fu tester 'command_set|java' | grep -vx $$; true"), 60)
        assert controller.wait(60) != 0
    finally:
        lab.shell("master", "rm -f /etc/nologin")
    assert (running(lab), lab.state()) == ([], before)
    assert '"verdict": "go"' not in (lab.folder / "smoke-reports/latest/report.json").read_text()


def test_runs_at_once_by_the_same_and_by_different_users(lab):
    def run(number, user):
        own = Lab(lab.folder / str(number))
        own.folder.mkdir()
        (own.folder / "short.yml").write_text(SHORT)
        return own.play(smoke_suites="./short.yml", ansible_user=user)

    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(run, range(3), ["tester", "tester", "batch"]))
    assert [(each.verdict, "Dead runs" in each.last_screen) for each in runs] == [("go", False)] * 3


@pytest.mark.long
def test_what_a_dead_host_left_is_reported_and_removed(lab):
    before = lab.state()
    old, recent, other = (f"/tmp/clustersmoke-20200101-000000-abcd-00000{n}" for n in range(3))
    make = "hdfs dfs -mkdir {0}; hdfs dfs -touch -m -t 20200101:000000 {0}"
    lab.shell(
        "master", f"{make.format(old)}; {make.format('/tmp/clustersmoke-notes')}; hdfs dfs -mkdir {recent}", "tester"
    )
    lab.shell("master", make.format(other), "batch")
    try:
        controller = start_job(lab)
        lab.shell("master", "kill -KILL $(pgrep -u tester)")
        assert controller.wait(90) != 0
        assert len(running(lab)) == 1
        assert "Dead runs  left master: local folder" in lab.play(smoke_suites="hdfs").last_screen
        assert lab.play("--limit=master", playbook="cleanup.yml").rc == 0
    finally:
        lab.hdfs(f"hdfs dfs -rmdir {recent} {other} /tmp/clustersmoke-notes")
    assert (running(lab), lab.state()) == ([], before)
