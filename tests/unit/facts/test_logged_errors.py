"""Errors in daemons' logs, held against those of the baseline."""

import json

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import log_entries
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import baseline
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import known_causes

WORKERS = ["worker1", "worker2", "worker3"]
RULE = "no daemon logs a new kind of error"


def facts(logs, before=None, problem=""):
    def survey(host):
        log = "".join(f"2027-01-04 10:00:0{n},001 ERROR a.B: {each}\n" for n, each in enumerate(logs.get(host, [])))
        errors = log_entries.errors(log_entries.entries(log))
        return recorded.survey(host, "DataNode", log_problem=problem, log_errors=errors, log_file="/logs/a.log")

    return recorded.facts_of(recorded.answers("3.5.0"), WORKERS, list(map(survey, WORKERS)), baseline=before)


def warnings(now):
    results = [each for each in recorded.judge(now).results if each.name == RULE]
    return [each.text for result in results for each in result.findings if each.status.value == "warned"]


def test_only_a_new_kind_is_reported_with_its_host_and_first_time():
    before = recorded.baseline_of(facts({"worker1": ["lost blk_1"]}))
    now = facts({"worker2": ["lost blk_22", "no sink 1", "no sink 2"]}, before)
    assert warnings(now) == ["worker2: the DataNode logs a new error since 2027-01-04 10:00:01: a.B: no sink 1"]
    assert "blk_1" not in str(before)


@pytest.mark.parametrize("name", [each.id for each in known_causes.catalogue().values() if each.whose == "nobody"])
def test_what_healthy_daemons_log_is_not_new(name):
    now = facts({"worker2": [known_causes.catalogue()[name].example]}, recorded.baseline_of(facts({})))
    assert warnings(now) == []


def test_nothing_is_new_if_the_baseline_could_not_read_the_logs():
    assert warnings(facts({"worker2": ["no sink"]}, recorded.baseline_of(facts({}, problem="closed")))) == []


def test_a_baseline_without_logs_and_speeds_opens(tmp_path):
    baseline.save(recorded.baseline_of(facts({}, problem=None)), tmp_path / "new")
    document = json.loads((tmp_path / "new").read_text())
    del document["speeds"], document["facts"]["log_errors"]
    before = baseline.parse(json.dumps(document).encode(), "old")
    assert (before.speeds, warnings(facts({"worker2": ["no sink"]}, before))) == ({}, [])
