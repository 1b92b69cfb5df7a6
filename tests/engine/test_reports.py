import itertools
import json
import os
import shlex
import subprocess
import time

import junitparser
from support import ANSIBLE_BIN

MIXED = r"""
    tests:
      - {name: base, steps: ['echo base >> "$MARKS/ran"']}
      - {name: other, steps: ['echo other >> "$MARKS/ran"']}
      - name: "<b>\e[2J"
        needs: [base]
        steps:
          - run: test -e "$MARKS/fixed" || printf ']]><script>\033[2J\001\357\277\276\377'
            expect: [exact: ""]
      - {name: blocked, needs: ["<b>\e[2J"], steps: ['true']}
      - {name: unmade, setup: ['test -e "$MARKS/fixed"'], steps: ['true']}
      - {name: warns, severity: warn, steps: ['false']}
"""


def junit(project):
    suites = junitparser.JUnitXml.fromfile(str(project.folder / "smoke-reports/latest/junit.xml"))
    return suites, {case.name: [type(each).__name__ for each in case.result] for suite in suites for case in suite}


def test_reports_the_last_screen_and_the_rerun(project):
    run = project.smoke(MIXED)
    assert run.output.endswith("=" * 79 + "\n")
    assert "\033" not in run.output
    assert max(len(line) for line in run.output.splitlines() if "{" in line and "Rerun" not in line) < 120
    latest = project.folder / "smoke-reports/latest"
    assert {path.name: path.stat().st_mode & 0o777 for path in latest.iterdir()} == dict.fromkeys(
        ["report.json", "report.html", "junit.xml"], 0o600
    )
    suites, results = junit(project)
    assert (suites.failures, suites.errors, suites.skipped) == (1, 1, 1)
    assert [results[name] for name in (r"<b>\x1b[2J", "blocked", "unmade", "warns")] == [
        ["Failure"], ["Skipped"], ["Error"], []
    ]  # fmt: skip

    (project.folder / "fixed").touch()
    program, *words = shlex.split(run.report["rerun"])
    assert run.report["rerun"] in run.last_screen
    options = {"cwd": project.folder, "env": os.environ | {"MARKS": str(project.folder)}, "text": True}
    again = subprocess.check_output([ANSIBLE_BIN / program, *words], stdin=subprocess.DEVNULL, **options)
    assert (
        f"GO: no test failed; this covers only what did not pass in run {run.report['run']}, so it is partial" in again
    )
    assert (project.folder / "ran").read_text().split() == ["base", "other", "base"]
    assert json.loads((latest / "report.json").read_text())["seed"] == run.report["seed"]


def test_a_refusal_is_not_green_in_ci(project):
    assert project.smoke("tests: []").verdict == "incomplete"
    assert junit(project)[1] == {"the run is complete": ["Error"]}


def test_many_tests_collapse_and_a_slow_one_gives_signs_of_life(project):
    tests = [{"name": f"quick {n}", "steps": ["true"]} for n in range(150)] + [{"name": "slow", "steps": ["sleep 17"]}]
    controller = project.start(json.dumps({"tests": tests}), environment={"ANSIBLE_FORCE_COLOR": "1"})
    times, lines = zip(*((time.monotonic(), line) for line in controller.stdout), strict=True)
    assert controller.wait() == 0
    assert max(later - earlier for earlier, later in itertools.pairwise(times)) < 15
    assert len(lines) < 75
    assert any("running: slow" in line for line in lines)
    assert any(line.startswith("\033[0;32mpassed") and "151 passed" in line for line in lines)


def test_recorded_output(project):
    """The quotes within the variable's name keep the suite from requiring HDFS."""
    suite = """
        tests:
          - name: t
            steps:
              - run: 'pwd; echo "$(date "+%F %T") $(printenv SMOKE_"HDFS"_DIR)/a"; cat "$MARKS/answer"'
                expect: [exact: {recorded: expected/t.txt}]
    """
    assert "has not been recorded; run record.yml" in project.smoke(suite).report["reason"]
    assert project.smoke(playbook="record.yml").rc != 0
    assert not (project.folder / "expected").exists()
    project.write("answer", "tea\n")
    assert project.smoke(playbook="record.yml").rc == 0
    assert (project.folder / "expected/t.txt").read_text() == "$SMOKE_LOCAL_DIR\nDATE TIME $SMOKE_HDFS_DIR/a\ntea\n"
    assert project.smoke().verdict == "go"
    project.write("answer", "milk\n")
    assert "to record one anew, delete it" in project.smoke(playbook="record.yml").output
    assert "-tea\n+milk" in project.smoke().test("t")["message"]
