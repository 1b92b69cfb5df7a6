"""Plays that take a few hosts at a time, the groups that a run finds, and what each host costs."""

import json

import pytest

PASSING = "tests: [{name: fine, steps: ['true']}]"
ROLE = {"name": "clustersmoke.hadoop.smoke", "rolespec_validate": False}


def in_batches(project, serial=1, **variables):
    task = {"import_role": ROLE, "vars": variables}
    play = {"hosts": "hadoop_workers", "serial": serial, "gather_facts": False, "tasks": [task]}
    return project.write("own.yml", json.dumps([play]))


def test_the_client_need_not_be_in_the_batch(project):
    project.inventory({"hadoop_clients": ["edge", "spare"], "hadoop_workers": ["w1", "w2"]})
    project.write("all.yml", "{hosts: hadoop_workers, tests: [{name: each, steps: ['true']}]}")
    run = project.smoke(PASSING, playbook=in_batches(project), smoke_suites="./mine.yml,./all.yml")
    assert (run.verdict, run.output.count("\nGO: ")) == ("go", 2)
    assert {(test["name"], test["host"]) for test in run.tests("passed") if test["suite"] != "preflight"} == {
        ("fine", "edge"),
        ("each", "w2"),
    }


def test_a_dead_client_outside_the_batch_stops_the_play(project):
    project.inventory({"hadoop_clients": ["dead"], "hadoop_workers": ["w1", "w2"]})
    run = project.smoke(PASSING, playbook=in_batches(project))
    assert (run.verdict, run.output.count("\nNO-GO: "), run.tests("failed")[0]["host"]) == ("no-go", 1, "dead")


def test_a_client_that_a_limit_leaves_out_is_not_used(project):
    project.inventory({"hadoop_clients": ["edge"], "hadoop_workers": ["w1"]})
    assert "no host of this play can act as the Hadoop client" in project.smoke(PASSING, "--limit=w1").last_screen


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"smoke_nodes": "w1,wrker2"}, "smoke_nodes: the inventory has no host 'wrker2'"),
        ({"smoke_nodes": "empty"}, "smoke_nodes: the inventory has no host 'empty'"),
        ({"smoke_wait": -1}, "smoke_wait: it must be a number of seconds"),
    ],
)
def test_what_is_refused(project, variables, cause):
    project.inventory({"hadoop_clients": ["edge"], "hadoop_workers": ["w1", "worker2"], "empty": []})
    run = project.smoke(PASSING, **variables)
    assert (run.verdict, cause in run.last_screen) == ("incomplete", True)


def test_a_batch_cannot_name_only_its_first_host_by_mistake(project):
    project.inventory({"hadoop_clients": ["edge"], "hadoop_workers": ["w1", "w2"]})
    run = project.smoke(PASSING, playbook=in_batches(project, 2, smoke_nodes="{{ inventory_hostname }}"))
    assert (run.verdict, "smoke_nodes is not the same on w2" in run.output) == ("incomplete", True)


def test_check_mode_says_which_groups_it_matched_and_which_it_did_not_guess(project):
    project.inventory({"hdfs_nn": ["m"], "hdfs_dn": ["d"], "yarn_nm": ["n"], "hadoop_client": ["e"], "mine": ["x"]})
    run = project.smoke(PASSING, "--check", smoke_masters_group="hdfs_nn,mine")
    assert "Groups of masters: 2 hosts in hdfs_nn, mine (m, x)\nGroups of datanodes: no group matched" in run.output
    options = "smoke_clients_group=hadoop_client smoke_datanodes_group=hdfs_dn smoke_nodemanagers_group=yarn_nm"
    assert f"if they are this cluster's, add -e '{options}'" in run.output


def test_a_host_that_runs_no_test_gets_one_task(project):
    project.inventory({"hadoop_clients": ["edge"], "hadoop_workers": ["w1"]})
    run = project.smoke(PASSING)
    assert (run.verdict, run.output.count("[w1")) == ("go", 1)
