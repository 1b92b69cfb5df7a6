"""A cluster that other people use."""

import subprocess

import pytest
from support import wait_until

SLEEP = "org.apache.hadoop.mapreduce.SleepJob {} -m 1 -r 0 -mt 600000"
DEAD = "clustersmoke-20200101-000000-abcd-abcdef"
pytestmark = pytest.mark.long


def test_a_job_that_waits_for_room_has_not_failed(sandbox):
    client = subprocess.Popen(sandbox.command("hadoop", *SLEEP.format("-Dmapreduce.map.memory.mb=5632").split()))
    try:
        (other,) = wait_until(sandbox.unfinished, 60)
        wait_until(lambda: sandbox.applications()[other]["runningContainers"] == 2, 60)
        run = sandbox.smoke(f"tests: [{{name: waits, timeout: 15, steps: ['hadoop {SLEEP.format('')}']}}]")
    finally:
        client.terminate()
        client.wait()
        sandbox.run("yarn", "application", "-kill", *sandbox.unfinished())
        sandbox.run("hdfs", "dfs", "-rm", "-r", "-f", "/tmp/hadoop-yarn/staging/*/.staging/job_*")
    assert (run.verdict, "was still waiting for room" in run.last_screen) == ("incomplete", True)


def test_a_dead_run_is_found_among_200000_entries_without_listing_them(sandbox):
    def listed():
        return sandbox.namenode("NameNodeActivity")["FilesInGetListingOps"]

    sandbox.run("hdfs", "dfs", "-mkdir", "/crowded", f"/crowded/{DEAD}")
    try:
        sandbox.run("hdfs", "dfs", "-touch", "-m", "-t", "20200101:000000", f"/crowded/{DEAD}")
        names = "".join(f"/crowded/{letter}{number}\n" for letter in "az" for number in range(100_000))
        command = ["xargs", "-s", "900000", "-P", "4", *sandbox.command("hdfs", "dfs", "-mkdir")]
        subprocess.run(command, input=names, text=True, check=True)
        before = listed()
        run = sandbox.smoke(playbook="cleanup.yml", smoke_hdfs_dir="/crowded")
        assert (run.rc, f"HDFS folder /crowded/{DEAD}" in run.output) == (0, True)
        assert wait_until(lambda: listed() - before, 30) <= 2000
    finally:
        sandbox.run("hdfs", "dfs", "-rm", "-r", "-skipTrash", "/crowded")
