"""Each service, healthy and closed to the account. `kerberized` runs this file too. `-k kafka` chooses one service."""

import json
import os
import shlex
import signal
from contextlib import contextmanager, nullcontext

import pytest
from distribution import HBASE, SERVER, TOPICS, ZOOKEEPER, as_admin, beeline, on_each, running, services, wait_for
from faults import tools
from faults.distribution import HIVE_SITE, OTHER_RELEASE, after, edited, restart
from lab import HOSTS, WORKERS
from support import wait_until

ACLS = "kafka-run-class.sh org.apache.kafka.tools.AclCommand --bootstrap-server worker1:9092"
ACLS += " --topic clustersmoke- --resource-pattern-type prefixed --allow-principal User:tester --operation Create"
IN_ZONE = {"SMOKE_KMS_DIR": tools.ZONE}
# How a right is taken away, what to set, and the right that the run must name.
DENIALS = {
    "zookeeper": (after(*(f"{ZOOKEEPER} setAcl / world:anyone:{r}" for r in ("ra", "cdrwa"))), {},
                  "CREATE on the znode /"),
    "hive": (None, {"SMOKE_HIVE_DATABASE": "closed"}, "CREATE on the database"),
    "hbase": (None, {"SMOKE_HBASE_NAMESPACE": "hbase"}, "CREATE on the namespace"),
    # This account could make a topic, and then neither see nor remove it.
    "kafka": (after(f"{ACLS} --add", f"{ACLS} --remove --force; sleep 2"), {},
              "CREATE, DELETE, WRITE and READ on topics"),
    "kms": (after(f"hdfs dfs -mkdir {tools.ZONE}/closed", f"hdfs dfs -rmdir {tools.ZONE}/closed"),
            {"SMOKE_KMS_DIR": f"{tools.ZONE}/closed"}, "the right to write in SMOKE_KMS_DIR"),
}  # fmt: skip
# A command that makes something named $NAME, as a user's own suite might, or an earlier release did.
MAKES = {
    "zookeeper": lambda lab: f"{ZOOKEEPER} create /$NAME x",
    "hive": lambda lab: beeline(lab, "CREATE TABLE ${NAME//-/_} (k INT)").replace("user=batch", "user=tester"),
    "hbase": lambda lab: f"{HBASE} create:${{NAME//-/_}}",
    "kafka": lambda lab: f"{TOPICS} --create --topic $NAME",
    "kms": lambda lab: f"hdfs dfs -touchz {tools.ZONE}/$NAME",
}


def contents(lab, name):
    state = lab.state()
    outside = [path for path in state["hdfs"] if not path.startswith("/servers/")]
    # Any JVM of spark-submit's leaves the empty folder hsperfdata_USER.
    on_client = [line for line in state["master"] if "tester/" in line or "clustersmoke" in line]
    return as_admin(lab, services(lab)[name].contents).stdout, outside, on_client


def assert_go(lab, service, environment=None, untested=0):
    run = lab.play(smoke_suites=service, smoke_environment=environment or {})
    assert (run.verdict, run.tests("warned")) == ("go", [])
    assert len([each for each in run.tests("skipped") if "does not apply" not in each["message"]]) <= untested
    assert "nothing was left behind" in run.last_screen
    return run


@contextmanager
def with_baseline(lab, environment=None):
    taken = lab.play(playbook="baseline.yml", smoke_environment=environment or {})
    try:
        assert (taken.rc, "goes without" in taken.output) == (0, False)
        yield
    finally:
        assert lab.play(playbook="forget_baseline.yml").rc == 0


def upgrade(lab, service):
    """Moves every server, and the client, to another release."""
    on_each(lab, f"echo {OTHER_RELEASE[service]} > /etc/{service}/release")
    if service == "kafka":
        for host in WORKERS:
            restart(lab, service, "broker", [host])
    else:
        on_each(lab, f"{SERVER} stop {service}")
        on_each(lab, f"{SERVER} start {service}")
        wait_for(lab, service)


@pytest.mark.parametrize("name", ["zookeeper", "hive", "hbase", "kafka", "kafka 2", "kms", "spark", "tez", "httpfs"])
def test_a_healthy_service_keeps_its_canaries_and_nothing_else(lab, name):
    service, environment = name.split()[0], IN_ZONE if name == "kms" else {}
    with running(lab, name):
        before = contents(lab, name)
        with with_baseline(lab, environment):
            if name in ("kafka", "hbase"):
                upgrade(lab, name)
            run = assert_go(lab, service, environment, untested=int(name == "spark"))  # which has no Hive here
        if name in ("kafka", "hbase"):
            (change,) = [
                each for each in run.report["changes"] if each["name"] in ("broker version", "region server version")
            ]
            assert change["before"] != change["after"]
        assert contents(lab, name) == before
        if name in DENIALS:
            assert_denied(lab, name)
        if name in MAKES:
            assert_cleanup_removes_only_a_dead_run_s(lab, name, environment)
        if name == "hive":
            assert_an_interrupted_query_ends(lab)
            assert_spark_reads_the_canaries(lab)
            assert_no_password_is_guessed_or_shown(lab)
        assert contents(lab, name) == before


def assert_denied(lab, service):
    context, environment, right = DENIALS[service]
    with context(lab) if context else nullcontext():
        run = lab.play(smoke_suites=service, smoke_environment=environment)
        assert run.verdict == "incomplete"
        assert f"this account needs {right}" in run.last_screen
        taken = lab.play(playbook="baseline.yml", smoke_environment=environment)
        assert (taken.rc, "the baseline goes without" in taken.output) == (0, True)
        assert lab.play(playbook="forget_baseline.yml").rc == 0


def assert_cleanup_removes_only_a_dead_run_s(lab, service, environment):
    """The other one's name differs from the dead run's only by one more character."""
    steps = ["NAME=$SMOKE_NAME; " + MAKES[service](lab), "NAME=${SMOKE_NAME%-*-*}0; " + MAKES[service](lab)]
    steps.append('echo "${SMOKE_NAME%-*-*}" > ~/dead; kill -KILL $PPID')
    (lab.folder / "dies.yml").write_text(json.dumps({"requires": [service], "tests": [{"name": "t", "steps": steps}]}))
    assert lab.play(smoke_suites="./dies.yml").verdict != "go"
    dead = lab.shell("master", "cat ~/dead; rm ~/dead", "tester").strip()
    assert contents(lab, service)[0].replace("_", "-").count(dead) >= 2
    assert lab.play("--limit", "master", playbook="cleanup.yml", smoke_environment=environment).rc == 0
    left = contents(lab, service)[0].replace("_", "-")
    assert (f"{dead}-" in left, f"{dead}0" in left) == (False, True)
    remove = {
        "zookeeper": f"{ZOOKEEPER} delete /{dead}0",
        "hive": beeline(lab, f"SET ROLE admin; DROP TABLE {dead.replace('-', '_')}0"),
        "hbase": f"{HBASE} drop:{dead.replace('-', '_')}0",
        "kafka": f"{TOPICS} --delete --topic {dead}0; sleep 2",
        "kms": f"hdfs dfs -rm {tools.ZONE}/{dead}0",
    }
    as_admin(lab, remove[service])


def assert_an_interrupted_query_ends(lab):
    """Its tasks can never start, so it would wait for ever. Another user's Tez session must go on."""
    waits = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0"
    never = tools.setting("tez.task.launch.cluster-default.cmd-opts", waits)
    with edited("hive", "hiveserver2", HIVE_SITE.replace("hive-site", "tez-site"), never, "worker2", "worker3")(lab):
        others_query = beeline(lab, "SELECT COUNT(DISTINCT k) FROM (SELECT explode(array(1, 2)) k) t")
        other = as_admin(lab, f"setsid {others_query} &> /dev/null < /dev/null & echo $!").stdout.strip()
        (others,) = wait_until(lambda: lab.applications("RUNNING"), 90)
        controller = lab.start(smoke_suites="hive")
        wait_until(lambda: len(lab.applications("RUNNING")) == 3, 120)
        os.killpg(controller.pid, signal.SIGINT)
        assert controller.wait(60) != 0
        wait_until(lambda: lab.applications() == [others], 90)
        wait_until(lambda: not lab.shell("master", "pgrep -u tester 'java|python'", check=False), 90)
        as_admin(lab, f"kill {other}")
        wait_until(lambda: not lab.applications(), 60)


def assert_spark_reads_the_canaries(lab):
    with running(lab, "spark"), with_baseline(lab):
        run = assert_go(lab, "spark")
    assert run.test("Hive's canaries give Spark the same rows")["status"] == "passed"


def assert_no_password_is_guessed_or_shown(lab):
    checked = {"hive.server2.authentication": "CUSTOM", "hive.server2.custom.authentication.class": "lab.OnePassword"}
    spy = """#!/bin/sh\necho "$@" >> ~/arguments; exec beeline "$@"\n"""
    logins = "sed -n 's/^lab login: //p' /var/lib/lab-hive/hiveserver2.log | sort -u"

    def smoke(url=""):
        given = {"SMOKE_BEELINE": "/home/tester/spy"} | ({"SMOKE_HIVE_URL": url} if url else {})
        return lab.play(smoke_suites="hive", smoke_environment=given)

    install = f"printf %s {shlex.quote(spy)} > ~/spy; chmod +x ~/spy"
    lab.shell(
        "worker2", f"{SERVER} stop hive hiveserver2; sed -i.before {shlex.quote(tools.settings(checked))} {HIVE_SITE}"
    )
    try:
        with tools.undone(lab, "master", install, "rm -f ~/spy ~/arguments", "tester"):
            is_up = "until (: <> /dev/tcp/worker2/10000) 2>&-; do sleep 1; done"
            lab.shell("worker2", f"sleep 12; {SERVER} start hive hiveserver2; {is_up}; sleep 2")
            without = smoke()
            assert (without.verdict, lab.shell("worker2", logins)) == ("incomplete", "")
            assert "HiveServer2 wants a password" in without.last_screen
            right = smoke("jdbc:hive2://worker2:10000/default;password=hunter22")
            wrong = smoke("jdbc:hive2://worker2:10000/default;password=hunter23")
            arguments = lab.shell("master", "cat ~/arguments", "tester")
            assert lab.shell("worker2", logins) == "tester hunter22\ntester hunter23\n"
    finally:
        restart(lab, "hive", "hiveserver2", ["worker2"], f"mv {HIVE_SITE}.before {HIVE_SITE}")
    assert (right.verdict, wrong.verdict) == ("go", "incomplete")
    assert "CREATE TABLE" in arguments
    assert "hunter2" not in arguments + "".join(each.output + str(each.report) for each in (right, wrong))


def test_an_ensemble_that_wants_tls_and_a_login(lab):
    if not lab.is_secure:
        pytest.skip("it needs Kerberos")
    with running(lab, "zookeeper strict"):
        assert_go(lab, "zookeeper", untested=1)
        unknown = lab.play(
            smoke_suites="zookeeper",
            smoke_environment={"HADOOP_CLIENT_OPTS": "-Dzookeeper.sasl.client.username=nobody"},
        )
    assert unknown.verdict == "incomplete"


def test_a_service_that_the_baseline_had_must_still_be_there(lab):
    assert lab.play(smoke_suites="tez").verdict == "incomplete"
    with running(lab, "tez"), with_baseline(lab):
        on_each(lab, "rm /etc/tez/conf/tez-site.xml", HOSTS)
        run = lab.play(smoke_tags="tez")
    assert run.verdict == "no-go"
    assert "tez was configured at the baseline, and is not now" in run.last_screen


def test_a_site_with_erasure_coding_gets_such_a_canary(lab):
    policy, canary = "-policy XOR-2-1-1024k", "/tmp/clustersmoke-baseline/canary-striped"
    lab.hdfs(f"hdfs ec -enablePolicy {policy}; hdfs dfs -mkdir /striped; hdfs ec -setPolicy -path /striped {policy}")
    try:
        lab.hdfs("hdfs dfs -put /etc/passwd /striped")
        with with_baseline(lab):
            assert lab.hdfs(f"hdfs ec -getPolicy -path {canary}") == "XOR-2-1-1024k\n"
            assert lab.play(smoke_suites="baseline").verdict == "go"
            lab.hdfs(f"hdfs dfs -rm {canary}")
            assert f"{canary} is gone" in lab.play(smoke_suites="baseline").last_screen
    finally:
        lab.hdfs(f"hdfs dfs -rm -r /striped; hdfs ec -disablePolicy {policy}")
