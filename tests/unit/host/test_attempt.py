"""One test on the host, with a stand-in for Hadoop's command."""

import threading
from types import SimpleNamespace

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._session import attempt, cluster_resources
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._session.workspace import AttemptContext
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps import runner
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.records import Order, decode_command_set

HADOOP = """#!/bin/bash
case " $* " in
  *" -test "*) test -e "${@: -1}" ;;
  *" -rm "*) rm -r "${@: -1}" ;;
esac
"""


def broken(*_):
    raise AttributeError("no such thing")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    for name in ("bin", "root"):
        (tmp_path / name).mkdir()
    (tmp_path / "bin/hadoop").write_text(HADOOP)
    (tmp_path / "bin/hadoop").chmod(0o755)
    environment = dict.fromkeys(("SMOKE_LOCAL_DIR", "TMPDIR", "SMOKE_NAME"), "")
    environment |= {"PATH": f"{tmp_path}/bin:/usr/bin:/bin", "SMOKE_HDFS_DIR": f"{tmp_path}/hdfs/0-1"}
    client = SimpleNamespace(default_fs="hdfs://stand-in", environment=environment, conf=None)
    monkeypatch.setattr(cluster_resources.applications, "tagged", lambda *_: [])
    monkeypatch.setattr(cluster_resources.removal.addresses, "namenodes", lambda _: [])
    monkeypatch.setattr(cluster_resources.removal.addresses, "has_yarn", lambda _: False)
    context = AttemptContext(str(tmp_path / "root"), str(tmp_path), environment, "tag", {})
    own = cluster_resources.ClusterResources(client, str(tmp_path / "hdfs"))
    return SimpleNamespace(
        context_of=lambda *_: context, client=client, in_cluster=own, passwords=[], helper=None, jar=None
    )


def run(workspace, **command_set):
    return attempt.attempt(workspace, Order(0, 1, False), decode_command_set(command_set, 20), threading.Event(), 0)


@pytest.mark.parametrize("where", ["diagnosis", "step", "reference", "cleanup"])
def test_a_crash_loses_no_output_and_skips_no_cleanup(workspace, monkeypatch, where):
    real = runner.Runner.bash
    monkeypatch.setattr(runner.Runner, "bash", lambda *a, **k: broken() if a[1] == f": {where}" else real(*a, **k))
    monkeypatch.setattr(workspace.in_cluster, "end_applications", lambda *_: ["an application"])
    monkeypatch.setattr(attempt, "diagnose", broken if where == "diagnosis" else lambda _, each: each)
    steps = [{"run": "echo kept", "references": [": reference"]}, ": step"]
    outcome = run(workspace, requires=["yarn"], steps=steps, cleanup=[": cleanup", "echo tidy"])
    assert [each.output.stdout for each in outcome.executed if each.output.stdout] == ["kept\n", "tidy\n"]
    assert "own code broke" in outcome.problem


def test_an_hdfs_folder_that_a_test_made_unasked_is_removed(workspace, tmp_path):
    run(workspace, steps=['sleep 0.4; mkdir -p "$SMOKE_HDFS_DIR"'])
    assert (tmp_path / "hdfs").exists()
    assert workspace.in_cluster.remove() == []
    assert not (tmp_path / "hdfs").exists()


def test_quick_tests_start_no_jvm_to_look_for_it(workspace, tmp_path):
    (tmp_path / "bin/hadoop").write_text(f"#!/bin/sh\ntouch {tmp_path}/started")
    run(workspace, steps=["true"])
    assert workspace.in_cluster.remove() == []
    assert not (tmp_path / "started").exists()
