import json
from contextlib import ExitStack, contextmanager

from faults import tools
from lab import WORKERS
from support import wait_until

SPY = """printf '#!/bin/sh\\necho >> ~/logins; exec /usr/bin/kinit "$@"' > /usr/local/bin/kinit"""
KEYTAB = "/home/tester/shared.keytab"


@contextmanager
def counting_logins(lab):
    """Every host gets a keytab that the KDC will not take."""
    hosts = [*lab.masters, *WORKERS]
    entry = "addent -password -p tester -k 99 -e aes256-cts\\nwrong\\nwkt " + KEYTAB
    do = f"{SPY}; chmod +x /usr/local/bin/kinit; printf '{entry}\\n' | ktutil; chown tester {KEYTAB}"
    with ExitStack() as stack:
        for host in hosts:
            stack.enter_context(tools.undone(lab, host, do, f"rm -f /usr/local/bin/kinit {KEYTAB} /home/tester/logins"))
        yield lambda: sum(len(lab.shell(host, "cat ~/logins", "tester", check=False)) for host in hosts)


def test_a_keytab_that_is_refused_is_tried_once(lab):
    (lab.folder / "all.yml").write_text("{hosts: all, requires: [hdfs], tests: [{name: t, steps: ['true']}]}")
    with counting_logins(lab) as logins:
        without_clients = lab.play(smoke_suites="health", smoke_keytab=KEYTAB, smoke_clients_group=",")
        assert (without_clients.verdict, logins()) == ("incomplete", 1)
        assert "cannot log in with" in without_clients.last_screen
        assert (lab.play(smoke_suites="./all.yml", smoke_keytab=KEYTAB).verdict, logins()) == ("incomplete", 2)
        assert (lab.play(playbook="cleanup.yml", smoke_keytab=KEYTAB).rc != 0, logins()) == (True, 3)


def test_the_candidate_that_has_the_keytab_is_the_client_and_a_suite_has_its_own_principal(lab):
    def suite(name, **keys):
        step = {"run": "hdfs dfs -stat %u $SMOKE_HDFS_DIR", "expect": [{"exact": name}]}
        (lab.folder / f"{name}.yml").write_text(json.dumps(keys | {"tests": [{"name": "owner", "steps": [step]}]}))
        return f"./{name}.yml"

    suites = ["health", suite("tester"), suite("brief", principal="brief", keytab="/home/tester/brief.keytab")]
    run = lab.play(smoke_suites=suites, smoke_clients_group=",")
    assert (run.verdict, run.tests("warned"), run.report["leftovers"]) == ("go", [], [])


def test_a_known_problem_is_still_known_after_a_failover(lab):
    def move():
        states = lab.states()["namenode"]
        lab.hdfs("hdfs haadmin -failover " + ("nn1 nn2" if states["master"] == "active" else "nn2 nn1"))

    with tools.under_replicated(lab), tools.baseline(lab):
        move()
        try:
            wait_until(
                lambda: "already so" in lab.play(smoke_suites="health").test("few blocks lack a replica")["message"], 60
            )
        finally:
            move()
