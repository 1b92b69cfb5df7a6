"""for_each and env."""

import shlex

import junitparser

SUITE = """
    name: queues
    env: {SIZE: "010", KEPT: suite}
    tests:
      - name: opens
        for_each: {QUEUE: [etl, reports]}
        steps: ['test $QUEUE = etl || test -e "$MARKS/fixed"']
      - name: runs
        needs: [opens]
        for_each: {QUEUE: [etl, reports], TEXT: ["$(touch bad); {{ 1 }}", 3.10]}
        env: {KEPT: test}
        steps: ['echo "$QUEUE|$TEXT|$SIZE|$KEPT" >> "$MARKS/ran"']
      - {name: last, needs: [opens], steps: ['true']}
"""


def test_expanded_tests_have_their_own_values_needs_waivers_reports_and_reruns(project):
    run = project.smoke(SUITE)
    statuses = {test["name"]: test["status"] for test in run.report["tests"] if test["suite"] == "queues"}
    assert statuses == {
        "opens [etl]": "passed",
        "opens [reports]": "failed",
        "runs [etl, $(touch bad); {{ 1 }}]": "passed",
        "runs [etl, 3.10]": "passed",
        "runs [reports, $(touch bad); {{ 1 }}]": "skipped",
        "runs [reports, 3.10]": "skipped",
        "last": "skipped",
    }
    ran = project.folder / "ran"
    assert ran.read_text() == "etl|$(touch bad); {{ 1 }}|010|test\netl|3.10|010|test\n"
    suites = junitparser.JUnitXml.fromfile(str(project.folder / "smoke-reports/latest/junit.xml"))
    assert "opens [reports]" in [case.name for suite in suites for case in suite if not case.is_passed]

    ran.unlink()
    (project.folder / "fixed").touch()
    again = project.smoke(None, *shlex.split(run.report["rerun"])[-2:])
    assert (again.verdict, ran.read_text().count("reports|"), "etl|" in ran.read_text()) == ("go", 2, False)


def test_secrets_among_the_values_are_in_no_name_output_or_report(project):
    run = project.smoke("""
        env: {DB_PASSWORD: tea-for-two}
        tests:
          - name: connects
            for_each: {URL: ["pg://bob:milk-first@db/x", "pg://bob:milk-last@db/x", "pg://db/open"]}
            steps: ['echo "$DB_PASSWORD" "${URL#*bob:}"; exit 1']
    """)
    names = [test["name"] for test in run.report["tests"] if test["suite"] != "preflight"]
    assert names == ["connects [URL 1]", "connects [URL 2]", "connects [pg://db/open]"]
    shown = run.output + "".join(path.read_text() for path in (project.folder / "smoke-reports/latest").iterdir())
    assert ("(secret) (secret)@db/x" in shown, "tea-for" in shown, "milk-" in shown) == (True, False, False)
