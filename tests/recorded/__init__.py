"""Answers of real daemons, recorded on the container cluster, and the facts that they give."""

import copy
import json
from pathlib import Path

from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import hdfs, yarn
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import changes, document
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy.waivers import Exceptions
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps.rule import judge_rule, unmet_condition

RELEASES = sorted(path.stem for path in Path(__file__).parent.glob("*.json"))


def answers(release):
    return json.loads(Path(__file__).with_name(f"{release}.json").read_text())


def edit_datanodes(recorded, change):
    live = json.loads(recorded["NameNodeInfo"]["LiveNodes"])
    change(live)
    recorded["NameNodeInfo"]["LiveNodes"] = json.dumps(live)


def grown(recorded, count):
    """The same answers, with copies of the first worker as worker1 to workerN."""
    recorded = copy.deepcopy(recorded)
    datanode = next(iter(json.loads(recorded["NameNodeInfo"]["LiveNodes"]).values()))
    nodemanager = recorded["nodes"]["nodes"]["node"][0]
    names = [f"worker{number}" for number in range(1, count + 1)]
    live = {f"{name}:9866": datanode | {"xferaddr": f"{name}:9866"} for name in names}
    recorded["NameNodeInfo"]["LiveNodes"] = json.dumps(live)
    recorded["nodes"]["nodes"]["node"] = [
        nodemanager | {"id": f"{name}:8041", "nodeHostName": name, "nodeHTTPAddress": f"{name}:8042"} for name in names
    ]
    return recorded


def facts_of(recorded, workers, surveys=(), clocks=(), baseline=None, more_namenodes=(), **expectations):
    master = {"name": "master", "service": "", "url": "", "up": True, "problem": None, "addresses": ["master"]}
    master["id"] = ""
    now = recorded["FSNamesystem"]["LastCheckpointTime"] / 1000 + 60
    namenode = master | hdfs.namenode(recorded, Configuration({}, {}, {}), now)
    cluster = {
        "hdfs": {
            "default_fs": "hdfs://master:8020",
            "namenodes": [namenode, *(namenode | each for each in more_namenodes)],
            "secondary": None,
            "journalnodes": [],
            "is_pinned": False,
            "datanodes": hdfs.datanodes(recorded["NameNodeInfo"], "http"),
        },
        "yarn": {
            "resourcemanagers": [master | yarn.resourcemanager(recorded["info"])],
            "nodemanagers": yarn.nodemanagers(recorded["nodes"], "http"),
            "queues": yarn.queues(recorded["scheduler"]),
        },
        "history": None,
        "certificates": [],
    }
    aliases = {name: [] for name in ["master", *workers]}
    expected = document.Expected("master", aliases, workers, workers, **expectations)
    facts = document.join_hosts(document.join_inventory(cluster, expected), list(surveys), list(clocks), expected)
    facts["baseline"] = baseline and changes.compare(baseline, facts)
    return facts | {"run": {"host": "master", "lists_workers": True, "services": []}}


def judge(facts, known=()):
    results = {}
    for suite in loading.load(["health", "baseline"]):
        for test in filter(lambda test: test.is_rule, suite.tests):
            result = unmet_condition(suite.name, test, "master", facts) or judge_rule(suite.name, test, "master", facts)
            Exceptions([], list(known)).apply(result, test)
            results[test.name] = result
    return results
