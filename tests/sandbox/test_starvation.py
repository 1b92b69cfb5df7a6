"""Two of these application masters would leave the node no room for a task, and would wait for ever."""

import json
import sys

import pytest

SIZES = {"yarn.app.mapreduce.am.resource.mb": "1500", "mapreduce.map.memory.mb": "4000"}
PI = "hadoop jar $HADOOP_EXAMPLES_JAR pi -Ddfs.user.home.dir.prefix=$SMOKE_HDFS_DIR 1 1"
pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def large_masters(sandbox):
    sandbox.configure_client("mapred-site.xml", SIZES)


def test_the_built_in_jobs(sandbox):
    assert sandbox.smoke(smoke_suites="mapreduce", smoke_timeout=90).verdict == "go"


def test_jobs_of_a_suite_that_does_not_require_yarn(sandbox):
    suite = {"parallel": True, "tests": [{"name": name, "steps": [PI]} for name in "ab"]}
    assert sandbox.smoke(json.dumps(suite), smoke_timeout=90).verdict == "go"


def test_jobs_of_several_hosts(sandbox):
    local = {"ansible_connection": "local", "ansible_python_interpreter": sys.executable}
    (sandbox.folder / "edges.json").write_text(json.dumps({"edges": {"hosts": dict.fromkeys("ab", local)}}))
    suite = {"hosts": "edges", "requires": ["yarn"], "tests": [{"name": "t", "steps": [PI]}]}
    run = sandbox.smoke(json.dumps(suite), "-i", "edges.json", smoke_timeout=90)
    assert (run.verdict, [len(test["applications"]) for test in run.tests("passed") if test["name"] == "t"]) == (
        "go",
        [1, 1],
    )
