import subprocess

import pytest


def test_the_default_run_gives_go_with_jobs_on_yarn(sandbox):
    run = sandbox.smoke()
    assert run.verdict == "go"
    assert run.tests("warned") == []
    jobs = [test["applications"] for test in run.report["tests"] if test["suite"] == "mapreduce"]
    assert [sandbox.applications()[name]["finalStatus"] for (name,) in jobs] == ["SUCCEEDED"] * 3


def test_the_daemons_listen_on_loopback_only(sandbox):
    pids = [path.read_text().strip() for path in sandbox.root.glob("data/*/*.pid")]
    sockets = subprocess.run(["ss", "-Hltnp"], capture_output=True, text=True, check=True).stdout.splitlines()
    for pid in pids:
        assert {line.split()[3].rpartition(":")[0] for line in sockets if f"pid={pid}," in line} == {"127.0.0.1"}
    assert len(pids) == 6


@pytest.mark.long
def test_the_examples_suite(sandbox):
    run = sandbox.smoke(smoke_suites="examples")
    assert run.verdict == "go"
    assert len([test for test in run.tests("passed") if test["suite"] == "examples"]) == 8
