"""The role in a user's own playbook, and under Ansible's own settings."""

import json
import subprocess

import pytest
from support import ROOT

PASSING = "tests: [{name: t, steps: ['true']}]"
FAILING = "tests: [{name: t, steps: ['false']}]"
ROLE = {"name": "clustersmoke.hadoop.smoke", "rolespec_validate": False}
GATE = (ROOT / "docs/reports.md").read_text().split("```yaml\n")[1].split("```")[0]


def test_the_documented_gate_never_sees_an_earlier_result(project):
    cache = {"ANSIBLE_CACHE_PLUGIN": "jsonfile", "ANSIBLE_CACHE_PLUGIN_CONNECTION": str(project.folder / "cache")}
    options = {"playbook": project.write("own.yml", GATE), "environment": cache | {"ANSIBLE_SHOW_CUSTOM_STATS": "1"}}
    go = project.smoke(PASSING, **options)
    assert (go.verdict, "The verdict is go," in go.output, "TASK [Hand the" in go.output) == ("go", True, True)
    assert '"verdict": "go"' in go.output.partition("CUSTOM STATS")[2]
    refused = project.smoke("tests: []", **options)
    assert (refused.verdict, "The verdict is incomplete," in refused.output) == ("incomplete", True)
    assert "TASK [Hand the" not in refused.output


def test_the_documented_gate_needs_no_injected_facts(project):
    environment = {"ANSIBLE_INJECT_FACT_VARS": "false"}
    run = project.smoke(FAILING, playbook=project.write("own.yml", GATE), environment=environment)
    assert "The verdict is no-go, with 1 failed" in run.output
    assert (run.verdict, "TASK [Hand the" in run.output) == ("no-go", False)


@pytest.mark.parametrize(
    ("task", "play", "cause"),
    [
        ({"import_role": ROLE, "when": "inventory_hostname == 'b'"}, {}, "`when` on the role kept the play's first"),
        ({"include_role": ROLE, "when": "inventory_hostname == 'b'"}, {}, "on the role kept a out of it"),
        ({"import_role": ROLE, "run_once": True}, {}, "`run_once` or `delegate_to` on the role kept b out"),
        ({"import_role": ROLE}, {"strategy": "free"}, "in place of `strategy: free`, use linear"),
    ],
    ids=["when", "when on an include", "run_once", "free"],
)
def test_what_would_split_the_hosts_is_refused_by_name_and_stops_them_all(project, task, play, cause):
    project.inventory({"all": ["a", "b"]})
    tasks = [task, {"debug": {"msg": "handed back"}}]
    own = project.write("own.yml", json.dumps([{"hosts": "all", "gather_facts": False, "tasks": tasks} | play]))
    run = project.smoke(PASSING, playbook=own)
    assert (run.rc != 0, cause in run.output, "handed back" in run.output) == (True, True, False)


def test_become_in_the_inventory_does_not_run_the_tests_as_root(project):
    project.write("sudo", '#!/bin/sh\ntouch "$MARKS/became"; exit 1').chmod(0o755)
    project.write("group_vars/all.yml", f"{{ansible_become: true, ansible_become_exe: {project.folder}/sudo}}")
    assert project.smoke(PASSING, ansible_become_user="nobody").verdict == "go"
    assert not (project.folder / "became").exists()


def test_a_run_ends_when_the_reader_of_its_output_has_gone(project):
    controller = project.start("tests: [{name: t, steps: [sleep 1]}]", environment={"PYTHONUNBUFFERED": "1"})
    try:
        next(line for line in controller.stdout if "Run the tests on the client" in line)
        controller.stdout.close()
        assert controller.wait(60) == 0
    except subprocess.TimeoutExpired:
        controller.terminate()
        raise
    assert project.scratch_folders() == []
