"""Ways to break the container cluster. Each is a context that repairs what it broke."""

import os
import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

from lab import HADOOP, podman
from support import ROOT, wait_until

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "clustersmoke"
CONF = f"{HADOOP}/conf"
CLIENT_CONF = "/opt/broken-client"
SLEEP_JOB = "org.apache.hadoop.mapreduce.SleepJob {} -m 1 -r 0 -mt 600000"
IN_THE_SMALL_QUEUE = {"smoke_tags": "containers", "smoke_queue": "reports"}
ZONE = "/servers/kms-zone"
LISTED = ["/data/lost", "/data/flipped"]


def setting(name, value):
    return settings({name: value})


def settings(properties):
    """A sed script that sets properties."""
    added = "".join(
        f"<property><name>{name}</name><value>{value}</value></property>\\n" for name, value in properties.items()
    )
    return "".join(f"/<name>{name}</d; " for name in properties) + f"s|</configuration>|{added}&|"


@contextmanager
def undone(lab, host, do, undo, user="root"):
    lab.shell(host, do, user)
    try:
        yield
    finally:
        lab.shell(host, undo, user)


@contextmanager
def edited(lab, host, file, script, restart=""):
    then = f"{HADOOP}/control restart {restart}" if restart else ":"
    do = f"sed -i.before {shlex.quote(script)} {CONF}/{file}; {then}"
    with undone(lab, host, do, f"mv {CONF}/{file}.before {CONF}/{file}; {then}"):
        yield


@contextmanager
def queues_edited(lab, script):
    try:
        with edited(lab, "master", "capacity-scheduler.xml", script):
            lab.shell("master", "yarn rmadmin -refreshQueues", "yarn")
            yield
    finally:
        lab.shell("master", "yarn rmadmin -refreshQueues", "yarn")


@contextmanager
def client_with(lab, command):
    """The master's daemons share its client's folder, so a broken client gets a copy."""
    with undone(lab, "master", f"cp -r {CONF} {CLIENT_CONF}; cd {CLIENT_CONF}; {command}", f"rm -r {CLIENT_CONF}"):
        yield {"HADOOP_CONF_DIR": CLIENT_CONF}


def stopped(lab, host, daemons):
    return undone(lab, host, f"{HADOOP}/control stop {daemons}", f"{HADOOP}/control start {daemons}")


def port_blocked(lab, host, port, only=""):
    rules = f"add table inet fault; add chain inet fault in {{ type filter hook input priority 0; }}; add rule inet fault in {only} tcp dport {port} reject with tcp reset"  # noqa: E501
    return undone(lab, host, f"nft '{rules}'", "nft delete table inet fault")


def clock_ahead(lab, host, seconds):
    fake = f"export LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketime.so.1) FAKETIME=+{seconds}"
    undo = "sed -i 1d /home/tester/.bashrc; rm -f /dev/shm/*faketime_*"
    return undone(lab, host, f"sed -i '1i {fake}' /home/tester/.bashrc", undo)


@contextmanager
def other_job(lab, options=""):
    """A job in the queue `reports`. None of its containers may be preempted."""
    command = SLEEP_JOB.format(f"-Dmapreduce.job.queuename=reports {options}")
    lab.shell("master", f"hadoop {command} &> /dev/null &", "tester")
    (job,) = wait_until(lambda: lab.applications("RUNNING"), 120)
    try:
        yield
        report = lab.resourcemanager(f"apps/{job}")["app"]
        assert int(report["numNonAMContainerPreempted"]) + int(report["numAMContainerPreempted"]) == 0
    finally:
        staging = f"/tmp/hadoop-yarn/staging/tester/.staging/{job.replace('application', 'job')}"
        lab.shell("master", f"yarn application -kill {job}; hdfs dfs -rm -r -f {staging}", "tester")
        wait_until(lambda: not lab.shell("master", "pgrep -u tester java", check=False), 60)


def full_queue(lab):
    """The queue `reports` has room for one ApplicationMaster."""
    return other_job(lab)


def full_node(lab):
    return other_job(lab, "-Dyarn.app.mapreduce.am.resource.mb=3072")


@contextmanager
def under_replicated(lab):
    files = "mkdir /tmp/few; for n in {1..20}; do echo $n > /tmp/few/$n; done"
    lab.hdfs(f"{files}; hdfs dfs -Ddfs.replication=5 -put /tmp/few /few; rm -r /tmp/few")

    def counted():
        beans = (lab.namenode("FSNamesystem", host) for host in lab.masters)
        return max(each["UnderReplicatedBlocks"] for each in beans if each["tag.HAState"] == "active")

    try:
        wait_until(lambda: counted() >= 20, 60)
        yield
    finally:
        lab.hdfs("hdfs dfs -rm -r -skipTrash /few")
        wait_until(lambda: counted() < 10, 60)


def put_listed_files(lab):
    """Files with one replica each, whose block can be found by its content."""
    puts = (f"yes {path} | head -n 2000 | hdfs dfs -Ddfs.replication=1 -put -f - {path}" for path in LISTED)
    lab.hdfs("hdfs dfs -mkdir -p /data; " + "; ".join(puts))


@contextmanager
def baseline(lab, service=""):
    named = {"smoke_environment": {"SMOKE_KMS_DIR": ZONE}} if service == "kms" else {}
    put_listed_files(lab)
    try:
        assert lab.play(playbook="baseline.yml", smoke_baseline_paths="/data", **named).rc == 0
        yield
    finally:
        assert lab.play(playbook="forget_baseline.yml").rc == 0
        lab.hdfs("hdfs dfs -rm -r /data")


def unpack_release(host, version):
    assemble = [ROOT / "roles/install/files/assemble", version, version, CACHE]
    archive = subprocess.run(assemble, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[0]
    podman("cp", archive, f"clustersmoke-{host}:/opt/old.tar")
    podman("exec", f"clustersmoke-{host}", "sh", "-ec", f"tar -xf /opt/old.tar -C {HADOOP}/releases; rm /opt/old.tar")


def fetch_java(version):
    subprocess.run([ROOT / "molecule/shared/lab", "java", CACHE / "lab", version], check=True)
    return f"/opt/java/{version}/lib/jvm"
