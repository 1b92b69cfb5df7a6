"""Results that depend on how real daemons and clients behave."""

import json
import re

import pytest
from faults import tools

RETRIED = """
requires: [hdfs, yarn]
tests:
  - name: retried
    files:
      map.sh: |
        case $mapreduce_task_attempt_id in *_m_000000_0) exit 1;; esac
        cat
    setup:
      - echo a > in
      - fs: -put in $SMOKE_HDFS_DIR/in
    steps:
      - >-
        mapred streaming -Dmapreduce.job.maps=1 -files map.sh
        -input "$SMOKE_HDFS_DIR/in" -output "$SMOKE_HDFS_DIR/out" -mapper 'bash map.sh' -reducer cat
"""
OPTIONS = """
requires: [hdfs]
tests:
  - name: options
    files:
      file: x
      small.xml: <configuration><property><name>dfs.blocksize</name><value>3145728</value></property></configuration>
    steps:
      - fs: -put file $SMOKE_HDFS_DIR/1
      - fs: -Ddfs.blocksize=2097152 -put file $SMOKE_HDFS_DIR/2
      - fs: -put file $SMOKE_HDFS_DIR/3
      - fs: -conf small.xml -put file $SMOKE_HDFS_DIR/4
      - fs: -D dfs.blocksize=4194304 -put file $SMOKE_HDFS_DIR/5
      - fs: -fs file:/// -cat $SMOKE_LOCAL_DIR/file
        expect: [exact: x]
      - fs: -put file $SMOKE_HDFS_DIR/6
      - fs: -stat %o $SMOKE_HDFS_DIR/*
        expect: [ignore_whitespace: 134217728 2097152 134217728 3145728 4194304 134217728]
  - name: absent
    steps:
      - fs: -conf absent.xml -ls /
"""


def test_a_retried_task_is_a_warning_that_names_its_node(lab):
    (lab.folder / "mine.yml").write_text(RETRIED)
    run = lab.play(smoke_suites="./mine.yml")
    assert (run.verdict, run.test("retried")["status"]) == ("go", "warned")
    assert re.search(r"worker\d: a task failed here", run.last_screen)


def test_generic_options_reach_their_fs_step_and_no_later_one(lab):
    (lab.folder / "mine.yml").write_text(OPTIONS)
    run = lab.play(smoke_suites="./mine.yml")
    assert (run.test("options")["status"], run.test("absent")["status"]) == ("passed", "error")
    assert "absent.xml, and there is no such file" in run.test("absent")["message"]


@pytest.mark.parametrize(("replication", "verdict"), [(3, "go"), (4, "no-go")])
def test_an_append_has_the_site_s_policy(lab, replication, verdict):
    script = tools.setting("dfs.replication", replication)
    with tools.client_with(lab, f"sed -i '{script}' hdfs-site.xml") as environment:
        run = lab.play(smoke_suites="hdfs", smoke_environment=environment)
    assert run.verdict == verdict
    append = json.dumps(run.test("an appended file has both parts"))
    assert ("Failed to replace a bad datanode" in append) == (verdict == "no-go")
