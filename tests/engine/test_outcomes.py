from pathlib import Path

import pytest
import yaml
from support import is_alive

SUITE = Path(__file__).with_name("outcomes.yml")
PLUGIN = """
    class FilterModule:
        def filters(self):
            return {"reversed": lambda a, b: a[::-1] == b, "verbose": lambda a, b: {"passed": False}}
"""


def test_every_kind_of_outcome(project):
    project.write("other/ansible_collections/site/checks/plugins/filter/mine.py", PLUGIN)
    run = project.smoke(
        smoke_suites=str(SUITE), environment={"ANSIBLE_COLLECTIONS_PATH": str(project.folder / "other")}
    )

    assert run.verdict == "no-go"
    for name in (test["name"] for test in yaml.safe_load(SUITE.read_text())["tests"]):
        result = run.test(name)
        assert result["status"] == name.split()[0], result
        assert name.partition(": ")[2] in result["message"], result
        assert name in run.output

    marks = {path.name for path in project.folder.iterdir()}
    assert {"cleanup after the failure", "cleanup after the time-out", "the cleanup's second line"} <= marks
    assert not {"after the failure", "blocked"} & marks
    for name in ("child", "detached", "hanging"):
        assert not is_alive((project.folder / name).read_text()), name


def test_file_order_with_nothing_beside_and_parallel_tests_side_by_side(project):
    step = 'echo start {0} >> "$MARKS/log"; sleep 0.3; echo end {0} >> "$MARKS/log"'
    ordered = [{"name": str(n), "steps": [step.format(n)]} for n in range(3)]
    ordered[0] |= {"retries": 1, "delay": 0.2}
    ordered[0]["steps"].append({"run": 'wc -l < "$MARKS/log"', "expect": [{"number": 4}]})
    meeting = 'touch "$MARKS/{}"; until test -e "$MARKS/{}"; do sleep 0.1; done'
    together = [{"name": a, "timeout": 20, "steps": [meeting.format(a, b)]} for a, b in ("ab", "ba")]
    project.write("suites/1.yml", yaml.dump({"tests": ordered}))
    project.write("suites/2.yaml", yaml.dump({"parallel": True, "tests": together}))

    assert project.smoke(smoke_suites="suites").verdict == "go"
    assert (project.folder / "log").read_text().split("\n")[:-1] == [
        f"{event} {n}" for n in (0, 0, 1, 2) for event in ("start", "end")
    ]


def test_login_environment_with_a_banner(project):
    project.write("home/.bash_profile", "echo Welcome; echo to prod >&2; export FROM_PROFILE=yes BOTH=profile\n")
    suite = (
        "tests: [{name: t, steps: [{run: 'echo $FROM_PROFILE $BOTH $SMOKE_SEED', expect: [exact: yes given é 42]}]}]"
    )
    given = {"HOME": str(project.folder / "home"), "BOTH": "given é"}
    run = project.smoke(suite, smoke_environment=given, smoke_seed=42)
    assert (run.verdict, run.report["seed"]) == ("go", "42")


@pytest.mark.long
def test_slow_patterns_are_errors_and_do_not_cost_the_host_s_other_tests(project):
    """Together they take longer than a host waits for its controller."""
    slow = {"run": "printf 'a%.0s' {1..60}", "expect": [{"regexp": f"(a+)+{n}", "negate": True} for n in range(5)]}
    tests = [{"name": "slow", "steps": [slow]}, {"name": "later", "retries": 1, "steps": ["true"]}]
    run = project.smoke(yaml.dump({"tests": [*tests, {"name": "last", "steps": ["true"]}]}))
    assert (run.verdict, [test["name"] for test in run.tests("error", "failed", "skipped")]) == ("incomplete", ["slow"])
    assert run.test("slow")["message"].count("the pattern took more than 5 s") == 5
