"""One test on a host without Hadoop. tests/sandbox/test_unasked_folder.py has what needs a cluster."""

import threading
from types import SimpleNamespace
from unittest import mock

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.discovery import Client
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._session import attempt, cluster_resources
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._session.workspace import AttemptContext
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps import runner
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.records import Order, decode_command_set


def broken(*_):
    raise AttributeError("no such thing")


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "root").mkdir()
    environment = dict.fromkeys(("SMOKE_LOCAL_DIR", "TMPDIR", "SMOKE_NAME", "SMOKE_HDFS_DIR"), "")
    client = Client({}, environment, Configuration({"fs.defaultFS": "viewfs://none"}, {}, {}), "tester")
    context = AttemptContext(str(tmp_path / "root"), str(tmp_path), environment | {"PATH": "/usr/bin:/bin"}, "tag", {})
    own = cluster_resources.ClusterResources(client, mock.Mock(user=""), "/tmp/run", lambda _: None)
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
    monkeypatch.setattr(workspace.in_cluster, "diagnose", broken if where == "diagnosis" else lambda each: each)
    steps = [{"run": "echo kept", "references": [": reference"]}, ": step"]
    outcome = run(workspace, requires=["yarn"], steps=steps, cleanup=[": cleanup", "echo tidy"])
    assert [each.output.stdout for each in outcome.executed if each.output.stdout] == ["kept\n", "tidy\n"]
    assert "own code broke" in outcome.problem


def test_quick_tests_start_no_jvm_to_look_for_a_folder_that_they_made(workspace):
    run(workspace, steps=["true"])
    assert workspace.in_cluster.remove() == []
    assert workspace.in_cluster.helper.mock_calls == [mock.call.close()]
