"""The declared facts, against what the product builds and what queries name."""

from pathlib import Path

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import facts, shapes
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal


def differences(value, shape, path):
    if isinstance(value, list):
        return {each for item in value for each in differences(item, shape.item or shape, path)}
    if not (isinstance(value, dict) and shape.fields):
        return set()
    inner = [differences(value[key], shape.fields[key], f"{path}.{key}") for key in value.keys() & shape.fields.keys()]
    return {f"{path}.{key}" for key in value.keys() ^ shape.fields.keys()}.union(*inner)


def suite(step, more=""):
    return reader.read(f"tests:\n- name: t\n  {more}\n  steps:\n  - {step}".encode(), Path("mine.yml"))


@pytest.mark.parametrize("release", recorded.RELEASES)
def test_the_document_has_exactly_the_declared_fields(release):
    answers, workers = recorded.answers(release), ["worker1", "worker2", "worker3", "gone"]
    before = recorded.baseline_of(recorded.facts_of(answers, workers))
    clocks = [{"host": "master", "offset": 0, "uncertainty": 0}]
    surveys = [recorded.survey("master", role) for role in ("client", "NameNode", "ResourceManager")]
    built = recorded.facts_of(answers, workers, surveys, clocks, before, more_namenodes=[{"state": "standby"}])
    assert differences(built, shapes.of(facts.Facts), "") == set()


@pytest.mark.parametrize(
    ("query", "keys", "cause"),
    [
        ("hdfs.data_nodes", "", "no field 'data_nodes' here; the nearest is 'datanodes'"),
        ("hdfs.datanodes[?conditon == 'ok']", "", "no field 'conditon'"),
        ("hdfs.datanodes.host", "", "'host' is asked of a list"),
        ("hdfs.datanodes[?live == true]", "", "write `true`, in backticks"),
        ("hdfs.datanodes", "each: remainig,", "no field 'remainig'"),
        ("hdfs.datanodes", "each: remaining, where: memory_mb,", "no field 'memory_mb'"),
        ("hdfs.datanodes", "each: remaining, say: '{hots}',", "no field 'hots'"),
        ("sort_by(hdfs.datanodes, &size)", "", "no field 'size'"),
        ("max_by(hdfs.datanodes, &capacity).size", "", "no field 'size'"),
        ("{a: hdfs.active[0]}", "each: a.file,", "no field 'file'"),
        ("settings.Datanode.x", "", "the nearest is 'DataNode'"),
    ],
)
def test_a_query_that_names_no_fact_is_refused_with_its_line(query, keys, cause):
    with pytest.raises(Refusal, match=f"mine.yml:5: .*{cause}"):
        suite(f'{{facts: "{query}", expect: [{{{keys} exact: a}}]}}')


@pytest.mark.parametrize(
    "key", ["when: hdfs.webhdfs", "files: {a: {facts: run.hosts}}", "for_each: {A: {facts: queues}}"]
)
def test_so_is_one_in_any_other_place(key):
    with pytest.raises(Refusal, match=r"mine.yml:3: the facts have no field"):
        suite("ls", key)


@pytest.mark.parametrize(
    "query",
    [
        "[hdfs.datanodes, yarn.nodemanagers][] | [?memory_mb || capacity].host",
        'settings.*."dfs.replication"',
        "map(&host, hdfs.active)[0]",
        "not_null(history, hdfs.secondary).up",
        "hdfs.namenodes[:1] | reverse(@)[].{a: state} | [0].a",
        "values(baseline.nameservices[0].before)",
        "merge(run, {a: history}).a.up",
    ],
)
def test_right_queries_are_taken(query):
    assert suite(f"{{facts: '{query}', expect: [exact: a]}}").tests[0].is_rule


@pytest.mark.parametrize(
    ("query", "keys", "status", "text"),
    [
        ('settings.DataNode."a.b"', "", "error", "is not set"),
        ('settings.DataNode."a.b"', "unset: fail,", "failed", "is not set"),
        ('settings.DataNode."a.b"', "unset: pass,", "passed", ""),
        ('settings.NameNode."a.b"', "unset: pass,", "error", "could not be read"),
        ("history", "each: up, unset: skip,", "skipped", "is not set"),
        ("hdfs.active", "each: controller_port, unset: pass,", "passed", ""),
        ("hdfs.active", "each: java, unset: pass,", "error", "is unknown"),
    ],
)
def test_not_set_differs_from_could_not_be_read(query, keys, status, text):
    surveys = [{"host": "worker1", "role": "DataNode", "properties": {"x": "y"}}]
    document = recorded.facts_of(recorded.answers("3.5.0"), [], surveys)
    (result,) = recorded.judge(document, suites=[suite(f"{{facts: '{query}', expect: [{{{keys} exact: a}}]}}")]).results
    assert (result.status.value, text in result.message) == (status, True)
