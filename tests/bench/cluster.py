"""Runs on the sandbox, against bare Hadoop commands. The sandbox's client must be on PATH."""

import shlex
import tempfile
from pathlib import Path
from string import Template
from types import SimpleNamespace

from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts.collect import collect
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._session.workspace import HostSettings, Workspace
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.kinds import containers
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.records import Order
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine.payload import HostPayload
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import cluster, document
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps.conditions import unmet_condition
from support import ROOT

from .engine import saved
from .timing import medians, playbook, seconds

INVENTORY = ROOT / "inventories/sandbox"
PROGRAMS = {"fs": "hdfs dfs", "helper": 'hadoop jar "$SMOKE_HELPER_JAR"'}
PI = 'hadoop jar "$HADOOP_EXAMPLES_JAR" pi -Ddfs.user.home.dir.prefix="$SMOKE_HDFS_DIR" 5 5'


def in_bash(suites):
    """The seconds of these suites' commands, one after another. Making and removing their folders is not counted."""
    contents, nameservices = {}, {}
    settings = HostSettings({"SMOKE_SEED": "1"}, {}, "/tmp", "", "", "", "", None, nameservices)
    workspace = Workspace("00000000", settings, contents, True)
    try:
        expected = cluster.Expected("localhost", {"localhost": []})
        facts = document.build(document.Observed(collect(workspace.client)), expected, None, {"nodes": []})
        tests = [t for suite in suites for t in suite.tests if not t.is_rule and not unmet_condition("", t, "", facts)]
        payload = HostPayload(tests, 300, facts)
        contents |= payload.contents
        nameservices |= payload.nameservices
        workspace.prepare(payload.command_sets)
        total = 0
        for number, each in enumerate(payload.command_sets):
            context = workspace.context_of(Order(number, 1, True), each)
            for command in each.setup + each.steps + each.cleanup:
                if command.kind == "containers":
                    total += probe_seconds(context, command)
                    continue
                words = [Template(word).substitute(context.environment) for word in command.arguments]
                own = f"{PROGRAMS[command.kind]} {shlex.join(words)}" if command.kind in PROGRAMS else command.run
                for line in [own, *command.references]:
                    total += seconds("bash", "-c", line, codes=command.rc, cwd=context.folder, env=context.environment)
        return total
    finally:
        workspace.close()


def probe_seconds(context, command):
    runner = SimpleNamespace(
        context=context,
        bash=lambda line, _: seconds("bash", "-c", line, cwd=context.folder, env=context.environment),
    )
    return containers.run(runner, command, None)


def drivers(folder, count):
    driver = {"mapper": "org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper", "input": ["a b a"]}
    driver |= {"reducer": "org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer", "output": [["a", 2], ["b", 1]]}
    tests = [{"name": str(n), "steps": [{"driver": driver}]} for n in range(count)]
    suite = saved(folder, "drivers.yml", {"jar": "$HADOOP_EXAMPLES_JAR", "tests": tests})
    return playbook(folder, INVENTORY, smoke_suites=str(suite))


def compare():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        every = loading.load(["baseline", "nodes", "mapreduce", "hdfs"])
        one_job = loading.load([str(saved(folder, "pi.yml", {"tests": [{"name": "pi", "steps": [PI]}]}))])
        playbook(folder, INVENTORY)  # warms the daemons up
        default, plain, pi, health, batch = medians(
            lambda: playbook(folder, INVENTORY),
            lambda: in_bash(every),
            lambda: in_bash(one_job),
            lambda: playbook(folder, INVENTORY, smoke_suites="health"),
            lambda: playbook(folder, INVENTORY, smoke_nodes="localhost"),
        )
        yield "the default run, against its commands one after another", default, plain, 0.7
        yield "the default run, against one `pi 5 5`", default, pi, 4
        yield "`health`, against one `pi 5 5`", health, pi, 0.5
        yield "a batch's check, against one `pi 5 5`", batch, pi, 1
        yield "100 Java driver tests, against one", drivers(folder, 100), drivers(folder, 1), 3
