import json
import os
import signal

import pytest
from support import is_alive, wait_until

HANG = """sleep 600 & echo $! > "$MARKS/pid.new"; mv "$MARKS/pid.new" "$MARKS/pid"; wait"""
CLEANUP = 'touch "$MARKS/cleaned"'
TESTS = [
    {"name": "hangs", "steps": [HANG], "cleanup": [CLEANUP]},
    {"name": "later", "steps": ['touch "$MARKS/later"']},
]


def interrupt(project, controller, how):
    wait_until((project.folder / "pid").exists, 60)
    if how == "Ctrl-C":
        os.killpg(controller.pid, signal.SIGINT)
    else:
        controller.kill()
    assert controller.wait(30) != 0
    wait_until(lambda: not project.scratch_folders(), 45)
    assert not is_alive((project.folder / "pid").read_text())
    assert (project.folder / "cleaned").exists()
    assert not (project.folder / "later").exists()


@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
def test_the_host_cleans_up_by_itself(project, how):
    copies = project.folder / "modules"
    interrupt(project, project.start(json.dumps({"tests": TESTS}), ansible_remote_tmp=str(copies)), how)
    assert list(copies.iterdir()) == []
    assert json.loads((project.folder / "smoke-reports/latest/report.json").read_text())["verdict"] == "incomplete"


def test_the_module_in_another_playbook_cleans_up_too(project):
    task = {"clustersmoke.hadoop.command_set": {"command_sets": TESTS}}
    playbook = project.write("own.yml", json.dumps([{"hosts": "all", "gather_facts": False, "tasks": [task]}]))
    interrupt(project, project.start(playbook=playbook), "Ctrl-C")


def test_a_go_that_ends_later_does_not_pass_for_the_result_of_a_run_that_was_killed(project):
    waits = 'touch "$MARKS/waiting"; until [ -e "$MARKS/end" ]; do sleep 0.2; done'
    earlier = project.start(json.dumps({"tests": [{"name": "t", "steps": [waits]}]}))
    wait_until((project.folder / "waiting").exists, 60)
    killed = project.start(json.dumps({"tests": TESTS}))
    wait_until((project.folder / "pid").exists, 60)
    killed.kill()
    (project.folder / "end").touch()
    assert earlier.wait(60) == 0
    assert json.loads((project.folder / "smoke-reports/latest/report.json").read_text())["verdict"] == "incomplete"
    wait_until(lambda: not project.scratch_folders(), 45)
