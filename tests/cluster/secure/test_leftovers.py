"""What a run must not leave behind: files in the trash, live tokens, and folders that cleanup.yml does not know."""

import json
import os
import re
import signal
from contextlib import ExitStack

import pytest
import yaml
from faults import tools
from lab import HADOOP, WORKERS
from support import ROOT, wait_until

TRASH = "/user/tester/.Trash"
REMOVES = """
requires: [hdfs]
tests:
  - name: removes
    steps:
      - fs: -touchz $SMOKE_HDFS_DIR/a $SMOKE_HDFS_DIR/b
      - fs: -rm $SMOKE_HDFS_DIR/a
      - fs: -mv .Trash/Current .Trash/270101000000
      - hdfs dfs -rm "$SMOKE_HDFS_DIR/b"
      - fs: -mkdir $SMOKE_HDFS_DIR/closed $SMOKE_HDFS_DIR/closed/inner
      - fs: -rm -r $SMOKE_HDFS_DIR/closed
      - fs: -chmod 000 .Trash/Current$SMOKE_HDFS_DIR/closed
      - run: hdfs dfs -rm -r "${SMOKE_HDFS_DIR%/*}"
      - fs: -ls -d .Trash/*/tmp/clustersmoke-2*
        expect: [regexp: '.*/Current/tmp/clustersmoke-[-0-9a-f]*\\d{13}']
"""
TOUCHES = "{requires: [hdfs], tests: [{name: t, steps: [fs: -touchz $SMOKE_HDFS_DIR/a]}]}"
WEBHDFS = "WebHDFS stores a file, and every DataNode serves it"
CLEANUP = ("--limit", "master")


def webhdfs_suite(lab):
    """The built-in test alone."""
    text = (ROOT / "roles/smoke/suites/nodes.yml").read_text().replace("../files", str(ROOT / "roles/smoke/files"))
    tests = [test for test in yaml.safe_load(text)["tests"] if test["name"] == WEBHDFS]
    (lab.folder / "webhdfs.yml").write_text(json.dumps({"tests": tests}))
    return "./webhdfs.yml"


def uncancelled_tokens(lab):
    """Their numbers, from the NameNodes' logs. Those of jobs, which YARN renews and cancels, are left out."""
    search = f"grep -ah 'identifier: .*HDFS_DELEGATION_TOKEN' {HADOOP}/data/hdfs/logs/*namenode.log"
    log = "".join(lab.shell(host, search, check=False) for host in lab.masters)
    issued = re.findall(r"Creating password.* renewer=(?!yarn).*sequenceNumber=(\d+)", log)
    return set(issued) - set(re.findall(r"cancellation requested.*sequenceNumber=(\d+)", log))


def answer_to(lab, token):
    (host,) = [host for host, state in lab.states()["namenode"].items() if state == "active"]
    url = f"https://{host}:9871/webhdfs/v1/?op=GETFILESTATUS&delegation={token}"
    return lab.shell("master", f"curl -sS --cacert /etc/hadoop-keys/ca.pem '{url}'")


def logged_tokens(lab):
    search = f"grep -rhoP 'delegation=\\K[\\w-]+' {HADOOP}/data/hdfs/logs"
    return {token for host in WORKERS for token in lab.shell(host, search, check=False).split()}


@pytest.mark.parametrize("where", ["client", pytest.param("namenode", marks=pytest.mark.long)])
def test_the_trash_keeps_nothing_of_the_run_and_all_else(lab, where):
    (lab.folder / "mine.yml").write_text(REMOVES)
    script, theirs = tools.setting("fs.trash.interval", 1440), "tmp/clustersmoke-0123abcd-456789"
    with ExitStack() as stack:
        stack.callback(lab.wait_until_ready)
        environment = {}
        if where == "client":
            environment = stack.enter_context(tools.client_with(lab, f"sed -i '{script}' core-site.xml"))
        else:
            environment = stack.enter_context(tools.client_with(lab, ":"))
            for host in lab.masters:
                stack.enter_context(tools.edited(lab, host, "core-site.xml", script, "namenode"))
            lab.wait_until_ready()
        stack.callback(lab.hdfs, f"hdfs dfs -rm -r -f -skipTrash {TRASH}")
        lab.hdfs(f"hdfs dfs -mkdir -p {TRASH}/Current/{theirs}; hdfs dfs -chown -R tester {TRASH}")
        run = lab.play(smoke_suites="./mine.yml", smoke_environment=environment)
        kept = [line.split()[-1] for line in lab.hdfs(f"hdfs dfs -ls -R {TRASH}").splitlines()]
    assert (run.verdict, run.report["leftovers"]) == ("go", [])
    assert [path for path in kept if "clustersmoke" in path] == [f"{TRASH}/270101000000/{theirs}"]


def test_a_trash_that_is_closed_to_the_account_is_no_leftover(lab):
    (lab.folder / "mine.yml").write_text(TOUCHES)
    lab.hdfs("hdfs dfs -Dfs.permissions.umask-mode=077 -mkdir /tmp/.Trash")
    try:
        run = lab.play(smoke_suites="./mine.yml")
    finally:
        lab.hdfs("hdfs dfs -rmdir /tmp/.Trash")
    assert (run.verdict, run.report["leftovers"]) == ("go", [])
    assert "clustersmoke" not in lab.hdfs("hdfs dfs -ls /tmp")


def test_clean_up_removes_at_once_what_a_run_could_not(lab):
    step = "touch /tmp/started; while [ -e /tmp/started ]; do sleep 0.2; done"
    (lab.folder / "mine.yml").write_text(f"{{requires: [hdfs], tests: [{{name: t, steps: ['{step}']}}]}}")
    controller = lab.start(smoke_suites="./mine.yml")
    wait_until(lambda: lab.shell("master", "ls /tmp/started", check=False), 90)
    lab.hdfs("hdfs dfs -chmod 755 /tmp")
    try:
        lab.shell("master", "rm /tmp/started")
        output = controller.communicate(timeout=200)[0]
    finally:
        lab.hdfs("hdfs dfs -chmod 1777 /tmp")
    (folder,) = re.findall(r"NOT removed: master: HDFS folder (/tmp/clustersmoke-[-\w]+)", output)
    try:
        cleanup = lab.play(*CLEANUP, playbook="cleanup.yml")
        assert (cleanup.rc, f"HDFS folder {folder}" in cleanup.output) == (0, True)
        assert "clustersmoke" not in lab.hdfs("hdfs dfs -ls /tmp; ls /tmp")
    finally:
        lab.hdfs(f"hdfs dfs -rm -r -f {folder}")


def test_clean_up_names_a_recent_folder_of_another_host_and_keeps_it(lab):
    folder = "/tmp/clustersmoke-0123abcd-456789"
    lab.hdfs(f"hdfs dfs -mkdir {folder}; hdfs dfs -chown tester {folder}")
    try:
        cleanup = lab.play(*CLEANUP, playbook="cleanup.yml")
    finally:
        lab.hdfs(f"hdfs dfs -rmdir {folder}")
    assert (cleanup.rc, f"{folder} changed within the last hour" in " ".join(cleanup.output.split())) == (0, True)


@pytest.mark.parametrize("outcome", ["passed", "failed"])
def test_the_webhdfs_tokens_are_dead_and_in_no_report(lab, outcome):
    logged = logged_tokens(lab)
    with ExitStack() as stack:
        if outcome == "failed":
            stack.enter_context(tools.port_blocked(lab, "worker1", 9865))
        run = lab.play("-vvv", smoke_suites=webhdfs_suite(lab))
    assert (run.test(WEBHDFS)["status"], run.report["leftovers"]) == (outcome, [])
    sent = logged_tokens(lab) - logged
    assert ["InvalidToken" in answer_to(lab, token) for token in sent] == [True, True]
    shown = run.output + "".join(path.read_text() for path in (lab.folder / "smoke-reports/latest").glob("*.*"))
    assert [token for token in sent if token in shown] == []


@pytest.mark.parametrize("ending", ["time-out", "Ctrl-C"])
def test_the_webhdfs_tokens_are_dead_when_the_test_is_cut_short(lab, ending):
    before = uncancelled_tokens(lab)
    # Each DataNode in turn then keeps the test waiting for 5 s.
    rules = "add table inet fault; add chain inet fault in { type filter hook input priority 0; }"
    drop = f"nft '{rules}; add rule inet fault in tcp dport 9865 drop'"
    with ExitStack() as stack:
        for host in WORKERS:
            stack.enter_context(tools.undone(lab, host, drop, "nft delete table inet fault"))
        controller = lab.start(smoke_timeout=12 if ending == "time-out" else 300, smoke_suites=webhdfs_suite(lab))
        wait_until(lambda: uncancelled_tokens(lab) - before, 120)
        assert "delegation=" not in lab.shell("master", "ps -eww -o args")
        if ending == "Ctrl-C":
            os.killpg(controller.pid, signal.SIGINT)
        output = controller.communicate(timeout=120)[0]
        wait_until(lambda: "clustersmoke-" not in lab.shell("master", "ls /tmp"), 90)
    assert (re.search(r"bash webhdfs .* timed out after 12 s", output) is not None) == (ending == "time-out")
    assert uncancelled_tokens(lab) == before
