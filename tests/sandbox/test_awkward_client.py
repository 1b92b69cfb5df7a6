from pathlib import Path

import pytest
from support import can_mount, mounted

CODE = """
    tests:
      - name: a streaming job
        tags: [yarn]
        steps:
          - job: {mapper: cat, reducer: cat, input: thé}
            expect: [ignore_whitespace: thé]
      - name: a local job and a driver
        steps:
          - job: {jar: $HADOOP_EXAMPLES_JAR, class: wordcount, runner: local, input: thé thé}
            expect: [key_values: thé 2]
          - driver: {mapper: org.apache.hadoop.mapreduce.Mapper, input: [thé], output: [[0, thé]]}
"""
ODD = """it's an "odd" one"""


def assert_go(sandbox, temporary, wrapper=(), **variables):
    """Also under a strict umask and a plain locale, and with an odd folder in HDFS."""
    sandbox.environment["LC_ALL"] = "C"
    wrapper = [*wrapper, "sh", "-c", 'umask 077; exec "$@"', "sh"]
    sandbox.run("hdfs", "dfs", "-mkdir", f"/tmp/{ODD}")
    try:
        options = {"environment": {"TMPDIR": str(temporary)}, "wrapper": wrapper}
        run = sandbox.smoke(CODE, smoke_hdfs_dir=f"/tmp/{ODD}", **options, **variables)
    finally:
        sandbox.run("hdfs", "dfs", "-rmdir", f"/tmp/{ODD}")
    assert (run.verdict, run.tests("warned"), run.report["leftovers"]) == ("go", [], [])
    assert list(Path("/tmp").glob(f"clustersmoke-{run.report['run']}*")) == []


def test_a_temporary_folder_with_blanks_and_quotes(sandbox):
    (sandbox.folder / ODD).mkdir()
    assert_go(sandbox, sandbox.folder / ODD, smoke_suites="hdfs,./mine.yml", smoke_skip_tags="yarn")


@can_mount
@pytest.mark.long
def test_a_temporary_folder_without_exec(sandbox):
    assert_go(sandbox, sandbox.host_tmp, mounted(sandbox.host_tmp, "noexec"), smoke_suites="default,./mine.yml")
