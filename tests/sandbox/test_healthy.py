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
    assert "log aggregation is off, so the containers' output and their Java version were not read\n" in run.last_screen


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
    step = "{run: 'grep ldap $HADOOP_CONF_DIR/core-site.xml', expect: [exact: nothing]}"
    run = sandbox.smoke(f"tests: [{{name: prints it, steps: [{step}]}}, {{name: rule, steps: [{RULE}]}}]")
    assert [test["name"] for test in run.tests("failed")] == ["prints it"]
    assert '"(secret)"' in run.test("prints it")["message"]
    for text in [run.output, *(path.read_text() for path in (sandbox.folder / "smoke-reports/latest").iterdir())]:
        assert "hunter22" not in text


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
