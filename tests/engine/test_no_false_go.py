import pytest

PASSING = "tests: [{name: fine, tags: [quick], steps: ['touch \"$MARKS/ran\"']}]"
FAILING = "tests: [{name: broken, steps: ['false']}]"


def test_a_value_that_ansible_cuts_at_a_blank_is_refused(project):
    project.write("good.yml", PASSING)
    project.write("bad.yml", FAILING)
    cut = project.smoke(None, "-e", "smoke_suites=./good.yml, ./bad.yml")
    assert cut.verdict == "incomplete"
    assert 'smoke_suites="a b"' in cut.last_screen
    assert project.smoke(None, "-e", 'smoke_suites="./good.yml, ./bad.yml" smoke_seed=1').verdict == "no-go"


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("smoke-expected-version=3.5.0", "the nearest is smoke_expected_version"),
        ("smoke_expected_version", "smoke_expected_version has no value"),
    ],
)
def test_a_check_is_not_lost_to_the_way_that_it_is_typed(project, option, cause):
    run = project.smoke(PASSING, "-e", option)
    assert (run.rc != 0, cause in run.output, (project.folder / "ran").exists()) == (True, True, False)


def test_an_expected_version_is_checked_whichever_suites_run(project):
    run = project.smoke(PASSING, smoke_expected_version="3.5.0", smoke_environment={"HADOOP_HOME": str(project.folder)})
    assert (run.verdict, run.test("every daemon runs the expected version")["blocked"]) == ("incomplete", True)


def test_a_go_says_what_it_leaves_out_and_which_waivers_did_nothing(project):
    project.write("suites/one.yml", PASSING)
    project.write("suites/more/two.yml", FAILING)
    run = project.smoke(smoke_suites="./suites", smoke_waivers=[WAIVER])
    assert (run.verdict, run.report["partial"]) == ("go", True)
    assert "\nGO: no test failed; this covers only one and leaves out 1 suite file, so it is partial\n" in run.output
    assert "Not tested suites/more/two.yml: " in run.last_screen
    assert "UNUSED waiver of 'first'" in run.last_screen


def test_a_waiver_that_could_mean_either_of_two_suites_is_refused(project):
    for name in "ab":
        project.write(f"suites/{name}.yml", FAILING)
    run = project.smoke(smoke_suites="./suites", smoke_waivers=[WAIVER | {"test": "broken"}])
    assert (run.verdict, "name one, as in 'a: broken'" in run.last_screen) == ("incomplete", True)


def test_tags_on_the_command_line_skip_nothing(project):
    assert project.smoke(FAILING, "--tags", "anything").verdict == "no-go"


@pytest.mark.parametrize(
    "option", ["--skip-tags=always", "--start-at-task=none", "--limit=nobody", "--limit=localhost"]
)
def test_options_that_would_skip_the_verdict_fail(project, option):
    assert project.smoke(FAILING, option).rc != 0


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"smoke_tags": "quik"}, "no test matches the tag 'quik'; the nearest is 'quick'"),
        ({"smoke_skip_tags": "quick"}, "no test matches"),
        ({"smoke_suites": "./mine.yml,./missing.yml"}, "missing.yml: no such file"),
        ({"smoke_secrets": {"A": "{{ in_a_forgotten_vault }}"}}, "in_a_forgotten_vault"),
        ({"smoke_suite": "hdfs"}, "the nearest is smoke_suites"),
    ],
)
def test_refusals_run_nothing(project, variables, cause):
    run = project.smoke(PASSING, **variables)
    assert run.verdict == "incomplete"
    assert cause in run.report["reason"]
    assert cause in run.last_screen
    assert not (project.folder / "ran").exists()


def test_an_inventory_without_hosts_replaces_an_earlier_go(project):
    assert project.smoke(PASSING).verdict == "go"
    project.inventory({"all": []})
    run = project.smoke()
    assert (run.verdict, run.report["reason"]) == ("incomplete", "the inventory has no host; name one with -i")
    assert project.smoke(None, "--limit=here").rc != 0


def test_a_failing_reference_command(project):
    run = project.smoke("tests: [{name: t, steps: [{run: echo, expect: [exact: {command: cat nothing}]}]}]")
    assert run.verdict == "incomplete"
    assert "the reference command `cat nothing` exited 1: cat: nothing: No such file" in run.last_screen


def test_a_host_without_hadoop(project):
    run = project.smoke(smoke_suites="hdfs", smoke_environment={"HADOOP_HOME": str(project.folder)})
    assert run.verdict == "incomplete"
    assert [test["name"] for test in run.tests("error")] == ["a Hadoop client is installed"]


def test_check_mode_lists_and_runs_nothing(project):
    run = project.smoke(PASSING, "--check")
    assert run.rc == 0
    assert "mine: fine" in run.output
    assert "GO" not in run.output
    assert not {"ran", "smoke-reports"} & {path.name for path in project.folder.iterdir()}
    invalid = project.smoke("tests:\n  - name: t\n    step: [x]\n", "--check")
    assert invalid.rc != 0
    assert "mine.yml:3: unknown key 'step'" in invalid.output


NEEDS = """
    tests:
      - {name: first, tags: [first], steps: [STEP], MORE}
      - {name: second, needs: [first], steps: ['true']}
      - {name: other, steps: ['true']}
"""
WAIVER = {"test": "first", "reason": "known", "until": "2999-01-01"}


@pytest.mark.parametrize(
    ("step", "more", "variables", "verdict", "second"),
    [
        ("'false'", "", {"smoke_waivers": [WAIVER]}, "incomplete", "skipped"),
        ("'true'", "", {"smoke_skip_tags": "first"}, "incomplete", "skipped"),
        ("'false'", "severity: warn", {}, "incomplete", "skipped"),
        ("'true'", "cleanup: ['false']", {}, "go", "passed"),
    ],
)
def test_a_blocked_test_is_a_gap(project, step, more, variables, verdict, second):
    run = project.smoke(NEEDS.replace("STEP", step).replace("MORE", more), **variables)
    assert (run.verdict, run.test("second")["status"]) == (verdict, second)
    assert ("NOT removed: here: perhaps what 'mine: first' made" in run.last_screen) == ("cleanup" in more)
