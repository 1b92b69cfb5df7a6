"""Runs that a program reads: with a JSON callback, and under ansible-runner as AWX uses it."""

import json
import os
import re

import ansible_runner
import pytest
from support import ANSIBLE_BIN, ROOT

FAILING = "tests: [{name: broken, steps: ['echo no such luck >&2; false']}]"
CALLBACK = """
    import json
    from ansible.plugins.callback import CallbackBase

    class CallbackModule(CallbackBase):
        CALLBACK_VERSION, CALLBACK_TYPE, CALLBACK_NAME = 2.0, "stdout", "json"

        def v2_playbook_on_stats(self, stats):
            self._display.display(json.dumps(stats.custom))
"""


@pytest.mark.parametrize(("suite", "verdict"), [(FAILING, "no-go"), ("tests: []", "incomplete")])
def test_with_a_json_callback_standard_output_stays_json(project, suite, verdict):
    project.write("callbacks/json.py", CALLBACK)
    environment = {"ANSIBLE_CALLBACK_PLUGINS": "callbacks", "ANSIBLE_STDOUT_CALLBACK": "json"}
    run = project.smoke(suite, environment=environment, wrapper=["sh", "-c", '"$@" > stdout', "-"])
    assert json.loads((project.folder / "stdout").read_text())["_run"]["smoke_result"]["verdict"] == verdict
    assert f"{verdict.upper()}: " in run.last_screen


def under_the_runner(project, suite):
    """Returns its status, the statistic, and the last task's result."""
    done = ansible_runner.run(
        private_data_dir=str(project.folder),
        playbook=str(ROOT / "smoke.yml"),
        inventory=str(project.folder / "hosts.json"),
        extravars={"smoke_suites": str(project.write("mine.yml", suite)), "smoke_report_dir": str(project.folder)},
        envvars={"PATH": f"{ANSIBLE_BIN}:{os.environ['PATH']}", "XDG_STATE_HOME": str(project.folder)},
        quiet=True,
    )
    events = sorted(done.events, key=lambda event: event["counter"])
    (statistics,) = [each["event_data"] for each in events if each["event"] == "playbook_on_stats"]
    results = [each["event_data"]["res"] for each in events if each["event"] in ("runner_on_ok", "runner_on_failed")]
    assert any(results[-1]["screen"][1] in each["stdout"] for each in events if each["event"] == "verbose")
    return done.status, statistics["artifact_data"]["smoke_result"], results[-1]


def test_the_runner_gets_the_verdict_the_last_screen_and_the_failures(project):
    status, result, last = under_the_runner(project, FAILING)
    assert (status, result["verdict"], last["msg"]) == ("failed", "no-go", "NO-GO: 1 test failed")
    assert "  here: no such luck" in last["screen"]
    assert [(each["test"], each["host"], each["message"][:12]) for each in result["failures"]] == [
        ("broken", "here", "no such luck")
    ]


@pytest.mark.parametrize(
    ("suite", "ending", "headline"),
    [("tests: [{name: t, steps: ['true']}]", "successful", "GO: no test"), ("tests: []", "failed", "INCOMPLETE: ")],
)
def test_and_a_go_or_a_refusal(project, suite, ending, headline):
    status, result, last = under_the_runner(project, suite)
    assert (status, result["failures"]) == (ending, [])
    assert result["headline"].startswith(headline)
    assert last["screen"][1].startswith(headline)


def test_awx_lists_the_playbooks():
    """It looks for a line that starts with one of two keys."""
    playbooks = [path for path in (*ROOT.glob("*.yml"), *ROOT.glob("playbooks/*.yml")) if path.name != "galaxy.yml"]
    start = re.compile(r"^[ -]*(hosts|(ansible\.builtin\.)?import_playbook):", re.MULTILINE)
    assert ([path for path in playbooks if not start.search(path.read_text())], len(playbooks) > 10) == ([], True)
