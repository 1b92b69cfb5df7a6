import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from faults import tools
from lab import Lab
from support import wait_until

JOB = f"{{requires: [yarn], tests: [{{name: t, steps: [hadoop {tools.SLEEP_JOB.format('')}]}}]}}"
SHORT = "tests: [{name: t, steps: [fs: -mkdir $SMOKE_HDFS_DIR/a, sleep 5, fs: -rmdir $SMOKE_HDFS_DIR/a]}]"
CONNECTIONS = "$(pgrep -u tester -x sshd)"
INTERRUPTIONS = {
    "Ctrl-C": lambda lab, controller: os.killpg(controller.pid, signal.SIGINT),
    "kill -9": lambda lab, controller: controller.kill(),
    "SSH cut": lambda lab, controller: lab.shell("master", f"touch /etc/nologin; kill -KILL {CONNECTIONS}"),
    "SSH silent": lambda lab, controller: lab.shell("master", f"touch /etc/nologin; kill -STOP {CONNECTIONS}"),
}


def start_job(lab):
    (lab.folder / "job.yml").write_text(JOB)
    others = set(lab.applications())
    controller = lab.start(smoke_suites="./job.yml")
    wait_until(lambda: set(lab.applications("RUNNING")) - others, 120)
    return controller


def processes(lab):
    """Those of tester, apart from its connections."""
    listed = lab.shell("master", "ps -u tester -o stat=,comm=", check=False).splitlines()
    return [line for line in listed if not line.startswith("Z") and not line.endswith("sshd")]


@pytest.mark.long
@pytest.mark.parametrize("how", INTERRUPTIONS)
def test_nothing_remains_a_minute_after(lab, how):
    before = lab.state()
    (lab.folder / "true.yml").write_text("tests: [{name: t, steps: ['true']}]")
    assert lab.play(smoke_suites="./true.yml").verdict == "go"
    controller = start_job(lab)
    try:
        started = time.monotonic()
        INTERRUPTIONS[how](lab, controller)
        wait_until(lambda: not processes(lab), 60)
        print(f"{how}: clean after {time.monotonic() - started:.0f} s")
        assert (lab.applications(), lab.state()) == ([], before)
    finally:
        lab.shell("master", f"rm -f /etc/nologin; kill -CONT {CONNECTIONS}", check=False)
    assert controller.wait(60) != 0
    assert json.loads((lab.folder / "smoke-reports/latest/report.json").read_text())["verdict"] != "go"


@pytest.mark.parametrize("suites", ["./short.yml", pytest.param("hdfs,mapreduce", marks=pytest.mark.long)])
def test_runs_at_once_by_the_same_and_by_different_users(lab, suites):
    def run(number, user):
        own = Lab(lab.folder / str(number))
        own.folder.mkdir()
        (own.folder / "short.yml").write_text(SHORT)
        return own.play(smoke_suites=suites, ansible_user=user)

    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(run, range(3), ["tester", "tester", "batch"]))
    assert [(each.verdict, each.report["leftovers"], "Dead runs" in each.last_screen) for each in runs] == [
        ("go", [], False)
    ] * 3


@pytest.mark.long
def test_what_a_dead_host_left_is_reported_and_removed_and_nothing_else_is(lab):
    before = lab.state()
    old, other = (f"/tmp/clustersmoke-20200101-000000-abcd-00000{n}" for n in range(2))
    make = "hdfs dfs -mkdir {0}; hdfs dfs -touch -m -t 20200101:000000 {0}"
    lab.shell("master", f"{make.format(old)}; {make.format('/tmp/clustersmoke-notes')}", "tester")
    lab.shell("master", make.format(other), "batch")
    dying = start_job(lab)
    lab.shell("master", "kill -KILL $(pgrep -u tester)")
    assert dying.wait(90) != 0
    (orphan,) = lab.applications()
    live = start_job(lab)
    try:
        kept = set(lab.applications()) - {orphan}
        assert "Dead runs  left master: local folder" in lab.play(smoke_suites="hdfs").last_screen
        with tools.clock_ahead(lab, "worker1", 7200):
            cleanup = lab.play("--limit=master,worker1", playbook="cleanup.yml", smoke_environment={"LD_PRELOAD": ""})
        assert (cleanup.rc, old in cleanup.output) == (0, True)
        assert set(lab.applications()) == kept != set()
        assert len(lab.hdfs("hdfs dfs -ls -d -C '/tmp/clustersmoke-*'").split()) == 3
    finally:
        os.killpg(live.pid, signal.SIGINT)
        lab.hdfs(f"hdfs dfs -rmdir {other} /tmp/clustersmoke-notes")
    wait_until(lambda: not processes(lab), 60)
    assert lab.applications() == []
    assert lab.state() == before
