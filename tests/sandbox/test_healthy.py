import re
import subprocess

import pytest
from support import ROOT

RULE = """{facts: 'settings.client."site.ldap.bind.password"', expect: [exact: (secret)]}"""


@pytest.mark.long
def test_the_default_run_gives_go_with_jobs_on_yarn(sandbox):
    run = sandbox.smoke()
    assert run.verdict == "go"
    assert run.tests("warned") == []
    jobs = [test["applications"] for test in run.report["tests"] if test["suite"] == "mapreduce"]
    assert [sandbox.applications()[name]["finalStatus"] for (name,) in jobs] == ["SUCCEEDED"] * 3


def test_without_log_aggregation_nodes_are_proved_and_the_screen_says_what_was_not_read(sandbox):
    sandbox.configure_client("yarn-site.xml", {"yarn.log-aggregation-enable": "false"})
    run = sandbox.smoke(smoke_suites="nodes", smoke_tags="containers")
    assert run.verdict == "go"
    assert "1 of 1 NodeManager proved" in run.last_screen
    assert "log aggregation is off, so the containers' output was not read\n" in run.last_screen


def test_the_daemons_listen_on_loopback_only(sandbox):
    pids = [path.read_text().strip() for path in sandbox.root.glob("data/*/*.pid")]
    sockets = subprocess.run(["ss", "-Hltnp"], capture_output=True, text=True, check=True).stdout.splitlines()
    for pid in pids:
        assert {line.split()[3].rpartition(":")[0] for line in sockets if f"pid={pid}," in line} == {"127.0.0.1"}
    assert len(pids) == 6


@pytest.mark.long
def test_the_examples_suite(sandbox):
    run = sandbox.smoke(smoke_suites="examples")
    assert run.verdict == "go"
    assert len([test for test in run.tests("passed") if test["suite"] == "examples"]) == 8


def test_passwords_in_the_configuration_stay_out_of_reports(sandbox):
    sandbox.configure_client("core-site.xml", {"site.ldap.bind.password": "hunter22"})
    url = "jdbc:hive2://localhost:1/;user=me;password=hunter33"
    (sandbox.folder / "beeline-site.xml").write_text(
        f'<configuration><property name="a" value="{url}"/></configuration>'
    )
    sandbox.environment["HIVE_CONF_DIR"] = str(sandbox.folder)
    prints = 'grep ldap $HADOOP_CONF_DIR/core-site.xml; grep -o "hunter.*" $HIVE_CONF_DIR/beeline-site.xml'
    step = f"{{run: '{prints}', expect: [exact: nothing]}}"
    run = sandbox.smoke(f"tests: [{{name: prints it, steps: [{step}]}}, {{name: rule, steps: [{RULE}]}}]")
    assert [test["name"] for test in run.tests("failed")] == ["prints it"]
    assert '"(secret)"' in run.test("prints it")["message"]
    for text in [run.output, *(path.read_text() for path in (sandbox.folder / "smoke-reports/latest").rglob("*.*"))]:
        assert not re.search("hunter(22|33)", text)


@pytest.mark.long
def test_the_suites_in_the_docs_pass(sandbox):
    for suite in sandbox.build_examples("docs").glob("*.yml"):
        suite.unlink()
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    blocks = [b for page in pages for b in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.S) if "tests:" in b]
    for number, block in enumerate(blocks):
        (sandbox.folder / f"docs/{number}.yml").write_text(block)
    run = sandbox.smoke(smoke_suites="./docs")
    assert run.verdict == "go"
    assert len({test["suite"] for test in run.tests("passed", "warned")} - {"preflight"}) == len(blocks) > 3


@pytest.mark.long
def test_a_test_for_each_queue_in_the_facts_and_its_rerun(sandbox):
    suite = """
        tests:
          - name: is root
            for_each: {QUEUE: {facts: "yarn.queues[].name"}}
            steps: ['test $QUEUE = root || test -e FIXED']
          - {name: has none, for_each: {Q: {facts: "yarn.queues[?name == 'x'].name"}}, steps: ['true'], tags: [none]}
    """.replace("FIXED", str(sandbox.folder / "fixed"))
    run = sandbox.smoke(suite)
    statuses = {test["name"]: test["status"] for test in run.report["tests"] if test["suite"] == "mine"}
    assert statuses == {"is root [root]": "passed", "is root [root.default]": "failed", "has none": "error"}
    sandbox.smoke(suite, smoke_skip_tags="none")
    (sandbox.folder / "fixed").touch()
    again = sandbox.smoke(suite, smoke_rerun="smoke-reports/latest")
    assert (again.verdict, [each["name"] for each in again.report["tests"] if each["suite"] == "mine"]) == (
        "go",
        ["is root [root.default]"],
    )


@pytest.mark.long
def test_a_damaged_baseline_can_be_forgotten(sandbox):
    path = sandbox.folder / "baseline.json"
    assert sandbox.smoke(playbook="baseline.yml", smoke_baseline=str(path)).rc == 0
    try:
        run = sandbox.smoke("tests: [{name: t, steps: ['true']}]", smoke_baseline=str(path))
        assert run.test("the canaries and the listed files have their content")["status"] == "passed"
        path.write_text(path.read_text().replace('"taken": ', '"taken": "soon", "was": '))
        assert "the baseline is damaged" in sandbox.smoke(smoke_baseline=str(path)).report["reason"]
    finally:
        assert sandbox.smoke(playbook="forget_baseline.yml", smoke_baseline=str(path)).rc == 0
    assert not path.exists()
