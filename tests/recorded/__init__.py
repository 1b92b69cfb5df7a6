"""Answers of real daemons, recorded on the container cluster, and the product's own way from them to results."""

import copy
import json
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import collect
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import web
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.discovery import Client
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._system import reach
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine import rulebook
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine.result_sink import ResultSink
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine.state import Discovery
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import cluster, document
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts.baseline import take
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.secrets import Secrets
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._policy.decision import Policy, Terms, decide

RELEASES = sorted(path.stem for path in Path(__file__).parent.glob("*.json"))
SITE = {
    "fs.defaultFS": "hdfs://master:8020",
    "dfs.namenode.http-address": "master:9870",
    "yarn.resourcemanager.hostname": "master",
}
SURVEYED = json.loads(Path(__file__).with_name("surveys").joinpath("3.5.0.json").read_text())
BUILT_IN = loading.load(["health", "baseline", "nodes"])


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


def reading_of(recorded, site=None, conf_folder="/no/such/folder"):
    """What cluster_facts gives when the daemons answer as recorded. What was not recorded cannot be read."""

    def get(_, url, *options, **query):
        asked = query.get("qry") or query.get("get") or urlsplit(url).path
        name = asked.replace("=", "/").replace(":", "/").rpartition("/")[2]
        if name not in recorded:
            raise web.WebError(f"{url}: {name} was not recorded")
        return json.dumps({"beans": [recorded[name]]} if url.endswith("/jmx") else recorded[name])

    client = Client({"HADOOP_CONF_DIR": str(conf_folder)}, {}, Configuration(SITE | (site or {}), {}, {}), "tester")
    with (
        mock.patch.multiple(web, get=get, get_each=lambda _, requests, deadline: [None] * len(requests)),
        mock.patch.multiple(reach, listens=lambda *_: True, resolve=lambda name: [name]),
        mock.patch.object(collect.addresses, "resolve", lambda name: [name]),
        mock.patch("time.time", lambda: recorded["FSNamesystem"]["LastCheckpointTime"] / 1000 + 60),
    ):
        return collect.collect(client)


def facts_of(recorded, workers, surveys=(), clocks=(), baseline=None, more_namenodes=(), reading=None, **expectations):
    paths, declared = expectations.pop("paths", ()), expectations.pop("declared", [])
    services = expectations.pop("services", {})
    reading = reading or reading_of(recorded)
    reading["hdfs"]["namenodes"] += [reading["hdfs"]["namenodes"][0] | each for each in more_namenodes]
    aliases = {name: [] for name in ["master", *workers]}
    expected = cluster.Expected("master", aliases, workers, workers, **expectations)
    run = {"host": "master", "lists_workers": bool(workers), "services": [], "expected_changes": declared}
    run["nodes"] = expected.nodes
    return document.build(
        document.Observed(reading, surveys, SURVEYED["defaults"], clocks, paths, services), expected, baseline, run
    )


def baseline_of(facts):
    return take(facts, "/a/clustersmoke-baseline", [], [], {"denies_reads": True, "needs_ticket": False})


def survey(host, role, site=None, **more):
    """A recorded survey, with other site properties. None removes one."""
    own = next(each for each in SURVEYED["daemons"] if each["role"] == role)
    changed = {key: own[key] | (site or {}) for key in ("properties", "loaded") if key in own}
    changed = {
        key: {n: v.replace("worker1", host) for n, v in each.items() if v is not None} for key, each in changed.items()
    }
    return own | changed | {"host": host} | more


def judge(facts, closing_facts=None, suites=BUILT_IN, **terms):
    """The run's decision, if it had only these suites' rules."""
    terms = Terms(**terms)
    rules = [(suite, test) for suite in suites for test in suite.tests if test.is_rule]
    sink = ResultSink("master", Policy(terms), Secrets(), lambda _: None)
    rulebook.judge(
        rules, Discovery("master", services=dict.fromkeys(facts["services"], "")), facts, sink, lambda _: None
    )
    closing = rulebook.judge_again(rules, sink.observed, closing_facts, terms) if closing_facts else []
    return decide(sink.observed + closing, [(suite, test, "master") for suite, test in rules], terms)
