"""SERVICE=kafka chooses one service."""

import os
import shlex
from contextlib import nullcontext

import pytest
from faults import tools
from faults.distribution import BY_NAME, TOPICS, running
from faults.fault import broken

ZOOKEEPER = "hadoop org.apache.zookeeper.ZooKeeperMain -server worker1:2181"
ACLS = "kafka-run-class.sh org.apache.kafka.tools.AclCommand --bootstrap-server worker1:9092"
ACLS += " --allow-principal User:tester --operation Describe"
RESOURCES = ["--cluster", "--topic clustersmoke- --resource-pattern-type prefixed"]
# What lists a service's contents; how a right is taken away and given back, or what to set; and the right.
SERVICES = {
    "zookeeper": (
        f"{ZOOKEEPER} ls / | grep '^\\['",
        [f"{ZOOKEEPER} setAcl / world:anyone:{rights}" for rights in ("ra", "cdrwa")],
        {},
        "CREATE and DELETE on the znode /",
    ),
    "spark": ("true", None, {}, None),
    "hive": (
        "beeline -u jdbc:hive2://master:10000 --silent=true -e 'SHOW TABLES'",
        None,
        {"SMOKE_HIVE_DATABASE": "closed"},
        "CREATE on the database",
    ),
    "hbase": (
        "echo list | hbase shell -n | grep 'row(s)'",
        None,
        {"SMOKE_HBASE_NAMESPACE": "hbase"},
        "CREATE on the namespace",
    ),
    "kafka": (
        f"{TOPICS} --list --exclude-internal",
        ["; ".join(f"{ACLS} {each} {how}" for each in RESOURCES) for how in ("--add", "--remove --force")],
        {},
        "CREATE and DELETE on topics",
    ),
}


@pytest.mark.parametrize("service", [os.environ["SERVICE"]] if os.environ.get("SERVICE") else SERVICES)
def test_healthy_denied_and_broken(lab, service):
    listing, commands, environment, right = SERVICES[service]

    def contents():
        outside = [path for path in lab.state()["hdfs"] if not path.startswith("/servers/")]
        return lab.shell("master", listing, "batch"), outside

    assert lab.play(smoke_suites=service).verdict == "incomplete"
    with running(lab, service):
        before = contents()
        run = lab.play(smoke_tags=service)
        assert (run.verdict, run.tests("warned", "skipped")) == ("go", [])
        assert contents() == before

        if right:
            with tools.undone(lab, "master", *commands, "batch") if commands else nullcontext():
                run = lab.play(smoke_suites=service, smoke_environment=environment)
            assert run.verdict == "incomplete"
            assert f"this account needs {right}" in run.last_screen

        with broken(lab, BY_NAME[service]):
            assert BY_NAME[service].is_reported_by(lab.play(smoke_suites=service))
        assert contents() == before


@pytest.mark.skipif(bool(os.environ.get("SERVICE")), reason="one service was chosen")
def test_a_service_that_the_baseline_had_must_still_be_there(lab):
    with running(lab, "spark"):
        assert lab.play(playbook="baseline.yml").rc == 0
    try:
        run = lab.play(smoke_tags="spark")
    finally:
        assert lab.play(playbook="forget_baseline.yml").rc == 0
    assert run.verdict == "no-go"
    assert "spark was configured at the baseline, and is not now" in run.last_screen


@pytest.mark.skipif(os.environ.get("SERVICE", "hive") != "hive", reason="another service was chosen")
def test_a_password_in_hive_s_url_is_in_no_argument_and_no_report(lab):
    spy = """#!/bin/sh\necho "$@" >> ~/arguments; exec beeline "$@"\n"""
    do = f"printf %s {shlex.quote(spy)} > ~/spy; chmod +x ~/spy"

    def smoke(port):
        url = f"jdbc:hive2://master:{port}/default;password=hunter22"
        given = {"SMOKE_HIVE_URL": url, "SMOKE_BEELINE": "/home/tester/spy"}
        return lab.play(smoke_suites="hive", smoke_environment=given)

    with running(lab, "hive"), tools.undone(lab, "master", do, "rm -f ~/spy ~/arguments", "tester"):
        assert smoke(10000).verdict == "go"
        closed = smoke(1)
        arguments = lab.shell("master", "cat ~/arguments", "tester")
    assert closed.verdict == "no-go"
    assert "CREATE TABLE" in arguments
    assert "hunter22" not in arguments + closed.output + str(closed.report)
