"""Runs a folder of Hadoop's and Bigtop's CLI test files on a Hadoop of its own, which they may destroy.

usage: python -m conformance FOLDER
"""

import contextlib
import getpass
import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from pathlib import Path

import yaml
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.hadoop_cli import (
    placeholders as cli_placeholders,
)
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import suite as model
from support import ROOT, play

INVENTORY = ROOT / "inventories/sandbox"
EXPLAINED = yaml.safe_load(Path(__file__).with_name("explained.yml").read_text())
PORT_OFFSET, TIMED_CASES, LEAST_SPEED_UP = 9000, 40, 20


class Cluster:
    """The files assume 3.4.1, an empty file system, the superuser, replication 1, no trash and service ACLs."""

    def __init__(self, folder):
        self.folder, self.root = folder, folder / "hadoop"
        self.variables = {
            "hadoop_version": "3.4.1",
            "hadoop_root": str(self.root),
            "hadoop_port_offset": PORT_OFFSET,
            "hadoop_core_site": {"hadoop.security.authorization": True},
        }

    def play(self, **options):
        with contextlib.redirect_stdout(None):
            return play(self.folder, INVENTORY, **self.variables | options)

    def shell(self, tool, *arguments):
        command = [self.root / "current/bin/hdfs", "--config", self.root / "conf", tool, *arguments]
        return subprocess.run(command, capture_output=True, cwd=self.folder)

    def smoke(self, path, **options):
        url = f"http://localhost:{9870 + PORT_OFFSET}/jmx?qry=Hadoop:service=NameNode,name=NameNodeInfo"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as answer:
            cluster_id = json.load(answer)["beans"][0]["ClusterId"]
        return self.play(smoke_suites=str(path), smoke_disposable_cluster=cluster_id, smoke_timeout=30, **options)

    def empty(self, with_tmp):
        self.shell("dfs", "-rm", "-r", "/*")
        if with_tmp:
            self.shell("dfs", "-mkdir", "-p", "/tmp", f"/user/{getpass.getuser()}")


def numbers_in(text):
    ranges = [list(map(int, word.split("-"))) for word in str(text).split()]
    return {number for ends in ranges for number in range(ends[0], ends[-1] + 1)}


def confined(cluster, path, name):
    """With default settings, no case that passes as written may fail without a reason of its own."""
    cluster.empty(with_tmp=True)
    run = cluster.play(smoke_suites=str(path), smoke_timeout=30)
    cases = [test for test in run.report["tests"] if test["suite"] != "preflight"]
    reasons = EXPLAINED.get(name, {}) | EXPLAINED.get(f"{name}, confined", {})
    explained = set().union(*map(numbers_in, reasons.values()))
    wrong = [c for c in cases if c["status"] in ("failed", "error") and int(c["name"].split()[0][1:]) not in explained]
    print(f"  confined: {dict(Counter(case['status'] for case in cases))}", flush=True)
    for case in wrong:
        print(f"  UNEXPECTED {case['name']}: {case['message'][:300]!r}")
    return not wrong


def conforms(cluster, path, name):
    cluster.empty(with_tmp=b"TEST_DIR_ABSOLUTE" in path.read_bytes())
    run = cluster.smoke(path)
    cases = [test for test in run.report["tests"] if test["suite"] != "preflight"]
    explained = EXPLAINED.get(name, {})
    explained = {reason: numbers_in(text) for reason, text in explained.items()}
    numbers = set().union(*explained.values())
    surprises = [
        case for case in cases if (case["status"] == "passed") == (int(case["name"].split()[0][1:]) in numbers)
    ]
    print(f"{name}: {dict(Counter(case['status'] for case in cases))} in {run.seconds:.0f} s", flush=True)
    for reason, listed in explained.items():
        print(f"  {len(listed)}: {reason}")
    for case in surprises:
        print(f"  UNEXPECTED {case['status']} {case['name']}: {case['message'][:300]!r}")
    if surprises:
        print("  unexpected cases:", *(case["name"].split()[0][1:] for case in surprises))
    if not cases:
        print(run.output)
    return bool(cases) and not surprises


def speed_up(cluster, path):
    """The first cases of a file, through the helper and then with one JVM for each command."""
    cluster.empty(with_tmp=False)
    (suite,) = loading.load([str(path)], model.ReadOptions(has_disposable_cluster=True))
    text = path.read_text()
    first = cluster.folder / "first.xml"
    first.write_text("</test>".join(text.split("</test>")[:TIMED_CASES]) + "</test></tests></configuration>")
    helper = sum(test["duration"] for test in cluster.smoke(first).report["tests"] if test["suite"] == "first")

    cluster.empty(with_tmp=False)
    values = {
        "NAMENODE": f"hdfs://localhost:{8020 + PORT_OFFSET}",
        "DATA": path.parent.as_uri(),
        "USER": getpass.getuser(),
        "SMOKE_HDFS_DIR": "/tmp",
    }
    cases = [test.on_disposable_cluster for test in suite.tests[:TIMED_CASES]]
    steps = [step for case in cases for step in case.steps + case.cleanup]
    started = time.monotonic()
    for step in steps:
        cluster.shell(
            "dfs" if step.spec["tool"] == "FsShell" else "dfsadmin",
            *(cli_placeholders.fill(a, values) for a in step.arguments),
        )
    plain = time.monotonic() - started
    print(f"{len(steps)} commands: {helper:.1f} s in the helper, with its start, and {plain:.0f} s in the CLI")
    print(f"The helper is {plain / helper:.0f} times as fast (target {LEAST_SPEED_UP}).")
    return plain / helper


def main(corpus):
    paths = sorted(corpus.rglob("*.xml"))
    if not paths:
        sys.exit(f"There is no .xml file below {corpus}. Set CORPUS to a folder of CLI test files.")
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        try:
            provisioned = cluster.play(playbook="playbooks/provision.yml")
            assert provisioned.rc == 0, provisioned.output
            daemons = ["historyserver", "nodemanager", "resourcemanager", "secondarynamenode"]
            subprocess.run([cluster.root / "control", "stop", *daemons], check=True, stdout=subprocess.DEVNULL)
            results = [run(cluster, p, f"{p.parent.name}/{p.name}") for p in paths for run in (conforms, confined)]
            results.append(speed_up(cluster, max(paths, key=os.path.getsize)) >= LEAST_SPEED_UP)
        finally:
            assert cluster.play(playbook="playbooks/teardown.yml").rc == 0
    print(f"{sum(results)} passed, {results.count(False)} failed")
    sys.exit(not all(results))


main(Path(sys.argv[1]).resolve())
