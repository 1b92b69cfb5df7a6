"""The services' rules, on rows as their clients give them. `make faults NAME=kerberized` shows them on real servers."""

import json

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import baseline
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts.services import as_output
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps.causes import denial

WORKERS = ["worker1", "worker2", "worker3"]
CANARY = "default.clustersmoke_baseline_0123abcd"


def server(host, role="region server", kind="instance", **more):
    return {"kind": kind, "role": role, "name": host, "port": 1, "fault": "", "said": "", "addresses": []} | more


def dead(host):
    return server(host, fault="is dead", may_be_removed=True)


def tables(numbers, **more):
    return [{"kind": "all listed"}, *({"kind": "object", "type": "table", "name": f"t{n:02}"} | more for n in numbers)]


def facts_of(service, rows, before=None):
    taken = before and recorded.baseline_of(facts_of(service, before))
    surveys = {service: {"rows": rows, "said": "", "canary": CANARY}}
    return recorded.facts_of(recorded.answers("3.5.0"), WORKERS, services=surveys, baseline=taken)


def problems(service, rows, before=None):
    results = recorded.judge(facts_of(service, rows, before), suites=loading.load([service])).results
    return [
        (each.status.value, each.text) for result in results for each in result.findings if each.status != "skipped"
    ]


@pytest.mark.parametrize(
    ("rows", "before", "is_named"),
    [
        ([dead("worker2")], None, True),
        ([dead("gone.site")], None, False),
        ([dead("gone.site")], [server("gone.site")], True),
        ([dead("worker2"), server("worker1", kind="listed")], None, False),
        ([dead("worker2"), server("worker2.site", kind="listed")], None, True),
    ],
)
def test_a_dead_region_server_counts_unless_it_was_removed_on_purpose(rows, before, is_named):
    found = problems("hbase", [server("worker1"), *rows], before)
    assert found == [("failed", f"{rows[0]['name']}: the region server is dead")] * is_named


def test_a_listed_address_is_not_cut_at_its_first_dot():
    listed = [server(address, kind="listed", addresses=[address]) for address in ("10.0.0.1", "10.0.0.2")]
    ((_, text),) = problems("hbase", [server("worker1", addresses=["10.0.0.1"]), *listed])
    assert text.startswith("10.0.0.2: the region server has not registered")


def test_a_server_may_change_its_port_but_not_vanish():
    before = [server(host, "HiveServer2") for host in WORKERS[:2]]
    ((_, text),) = problems("hive", [server("worker1", "HiveServer2", port=2)], before)
    assert text == "worker2: the HiveServer2 was there at the baseline, and is gone"


@pytest.mark.parametrize(
    ("versions", "before", "behind"),
    [
        ("2.10 2.9 2.9", None, ["worker1"]),
        ("2.10 2.9 2.9", "2.9", ["worker2", "worker3"]),
        ("2.10 2.9", None, ["worker2"]),
    ],
)
def test_the_server_that_was_left_behind_is_named(versions, before, behind):
    rows = [server(host, version=version) for host, version in zip(WORKERS, versions.split(), strict=False)]
    found = problems("hbase", rows, before and [server("worker1", version=before)])
    assert [text.partition(":")[0] for _, text in found] == behind


@pytest.mark.parametrize(("gone", "statuses"), [(0, []), (2, []), (3, ["warned"]), (5, ["warned"]), (6, ["failed"])])
def test_lost_tables_warn_past_a_fifth_and_fail_past_a_half(gone, statuses):
    before, now = ([server("worker1"), *tables(numbers)] for numbers in (range(10), range(gone, 30)))
    found = problems("hive", now, before)
    assert [status for status, _ in found] == statuses
    assert all(f"{gone} of the 10 tables at the baseline are gone: t00" in text for _, text in found)
    listed = [each for each in facts_of("hive", now, before)["baseline"]["changes"] if each["kind"] == "object"]
    assert [each["severity"] for each in listed] == ["none"] * gone


@pytest.mark.parametrize(("now", "status"), [({"partitions": 4, "schema": "a"}, "failed"), ({"schema": "b"}, "warned")])
def test_lost_partitions_and_changed_schemas_count(now, status):
    before = [server("worker1"), *tables(range(3), partitions=10, schema="a")]
    assert [each for each, _ in problems("hive", [server("worker1"), *tables(range(3), **now)], before)] == [status]


def test_names_past_the_end_of_a_cut_list_are_not_missed():
    now = [server("worker1"), *tables(range(2)), {"kind": "end", "type": "table", "name": "t01"}]
    assert problems("hive", now, [server("worker1"), *tables(range(10))]) == []


@pytest.mark.parametrize(("name", "is_taken"), [(CANARY, True), ("default.orders", False)])
def test_forgetting_takes_only_a_canary_s_name_from_the_file(name, is_taken):
    content = json.dumps({"canaries": {"hive": "[]"}, "facts": {"services": {"hive": {"canary": name}, "kms": None}}})
    assert baseline.canary_names_in(content.encode()) == ({"hive": name} if is_taken else {})


def test_a_frame_of_a_stack_trace_is_no_denial():
    assert not denial(
        as_output("\tat java.security.AccessController.doPrivileged(Native Method)\nError: ConnectException")
    )


def test_a_silent_metastore_is_excused_only_if_the_baseline_did_not_reach_it():
    working, silent = (
        server("worker1", "HiveServer2"),
        server("worker2", "metastore", fault=None, problem="it is silent"),
    )
    assert problems("hive", [working, silent]) == []
    ((status, text),) = problems("hive", [working, silent], [working, server("worker2", "metastore")])
    assert (status, text) == ("failed", "worker2: the metastore answered at the baseline, and now it is silent")


def test_tables_that_the_baseline_could_not_list_are_not_tested():
    facts = facts_of("hive", [server("worker1"), *tables(range(2))], [server("worker1")])
    results = recorded.judge(facts, suites=loading.load(["hive"])).results
    assert "the baseline has no list" in next(each.message for each in results if "still there" in each.name)


def test_a_dead_broker_s_partitions_get_the_host_that_its_id_had():
    lacking = {"kind": "trouble", "name": "", "about": "broker 2", "id": "2", "text": "broker 2 is out of sync"}
    before = [server(host, "broker", id=host[-1]) for host in WORKERS[:2]]
    now = [before[0], server("worker2", "broker", fault="is down"), lacking, {"kind": "seen", "count": 1}]
    assert ("failed", "worker2: broker 2 is out of sync") in problems("kafka", now, before)
