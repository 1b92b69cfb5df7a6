"""The catalogue of known causes, and the lines that are shown with them."""

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.applications import Application, FailedMaster
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.records import Outcome
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Finding, Status
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import applications, causes, known_causes
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps.naming import Naming

CATALOGUE = known_causes.catalogue()


@pytest.mark.parametrize("name", CATALOGUE)
def test_each_example_has_its_own_cause_however_long_its_line(name):
    cause = CATALOGUE[name]
    assert cause.whose in ("cluster", "account", "either", "nobody")
    for line in (cause.example, f"{'before ' * 100}and so: {cause.example} {'after ' * 100}"):
        known, found = known_causes.find(causes.tidy(line))
        assert known is cause
        assert "\\" not in found.expand(cause.say)


def test_a_cause_comes_first_in_plain_words_with_its_command():
    found = known_causes.explained(Finding(Status.FAILED, CATALOGUE["virtual-memory"].example, "w1"))
    assert found.message.startswith("YARN killed the container for its virtual memory, 2.5 GB of 1.0 GB: Container")
    assert (found.status, "vmem-check-enabled" in found.next) == (Status.FAILED, True)


def test_the_accounts_trouble_is_an_error():
    assert known_causes.explained(Finding(Status.FAILED, CATALOGUE["quota"].example)).status is Status.ERROR


def test_a_hosts_name_stays_text_in_the_command():
    assert CATALOGUE["port-in-use"].command("a;b") == "ssh 'a;b' sudo ss -ltnp"


def test_a_long_unknown_line_keeps_its_start_and_its_end():
    shown = causes.tidy(f"put: {'word ' * 200}is full")
    assert (shown[:4], shown[-7:], len(shown) <= 300) == ("put:", "is full", True)


def test_addresses_become_inventory_names():
    facts = recorded.facts_of(recorded.answers("3.5.0"), ["worker1", "worker2", "worker3"])
    address = facts["hdfs"]["datanodes"][1]["address"].partition(":")[0]
    line = causes.tidy(f"bad link as DatanodeInfoWithStorage[{address}:9866,DS-1,DISK] from /{address}:1, {address}9")
    assert Naming(facts).in_text(line) == f"bad link as worker2:9866 from worker2:1, {address}9"


def outcome(status, **more):
    fields = {"host": "w1", "diagnostics": "", "waits_for_room": False, "failed_attempts": []} | more
    return Outcome(0, 0, 0, [], [Application("app", "", "MAPREDUCE", "tester", status, **fields)], "")


@pytest.mark.parametrize(
    ("known", "waited", "host"),
    [
        (
            {"state": "RUNNING", "task_hosts": ["w2"]},
            "its tasks on w2 to fetch map output, at map 100% reduce 0%",
            "w2",
        ),
        (
            {"state": "RUNNING", "task_hosts": ["w2", "w3"]},
            "its tasks on w2, w3 to fetch map output, at map 100% reduce 0%",
            "",
        ),
        ({"state": "ACCEPTED"}, "its ApplicationMaster to start", "w1"),
        ({"state": "ACCEPTED", "host": ""}, "a container for its ApplicationMaster", ""),
    ],
)
def test_a_time_out_says_what_the_job_was_waiting_for(known, waited, host):
    progress = "map 0% reduce 0%\nmap 100% reduce 0%"
    assert applications.awaited(outcome("UNDEFINED", **known), progress) == (f"app was waiting for {waited}", host)


@pytest.mark.parametrize(("diagnostics", "hosts"), [("exit 1", ["w2"]), ("Container preempted by scheduler", [])])
def test_a_failed_applicationmaster_names_its_node_unless_it_was_preempted(diagnostics, hosts):
    job = next(test for suite in recorded.loading.load(["mapreduce"]) for test in suite.tests if "pi 5" in test.name)
    found = applications.confirm(
        job, outcome("SUCCEEDED", failed_masters=[FailedMaster(1, diagnostics, "w2")]), True, []
    )
    assert [(each.host, each.status) for each in found] == [(host, Status.WARNED) for host in hosts]
