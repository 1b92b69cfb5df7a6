"""Starts the other services in the container cluster, with Kerberos if it has that. Their scripts are in molecule."""

import functools
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from faults.tools import CACHE, ZONE
from lab import HOSTS, podman
from support import ROOT, wait_until

EQUIPMENT = ROOT / "molecule/distribution"
SERVER = "/opt/equipment/server"
TOPICS = "kafka-topics.sh --bootstrap-server worker1:9092"
HBASE = "hbase lab.HBaseAdmin"
ZOOKEEPER = "hadoop org.apache.zookeeper.ZooKeeperMain -server worker1:2181"
_HIVE_SITE = "CREATE DATABASE IF NOT EXISTS closed; CREATE TABLE IF NOT EXISTS orders (k INT) PARTITIONED BY (day INT)"
_HIVE_SITE += "; ALTER TABLE orders ADD IF NOT EXISTS PARTITION (day = 1) PARTITION (day = 2)"
_MODES = "for n in 1 2 3; do exec 3<>/dev/tcp/worker$n/2181; echo srvr >&3; grep Mode <&3; done"
_STRICT_MODES = "for n in 1 2 3; do : <> /dev/tcp/worker$n/2281; done; sleep 4"


def beeline(lab, statements, host="worker2"):
    login = ";principal=hive/_HOST@LAB.TEST" if lab.is_secure else ";user=batch"
    return f"beeline -u 'jdbc:hive2://{host}:10000/{login}' --silent=true --outputformat=tsv2 -e \"{statements}\""


def _open(addresses):
    return f"for address in {addresses}; do : <> /dev/tcp/$address; done; "


class Service(NamedTuple):
    jars: list[str]
    ready: str  # succeeds once it is ready, and makes what a real site would have
    contents: str = "true"
    classes: tuple[str, ...] = ()
    needs_zookeeper: bool = False


def services(lab):
    registered = f"{ZOOKEEPER} ls /hiveserver2 | grep 'worker2.*worker3'"
    old_topics = "kafka-run-class.sh kafka.admin.TopicCommand --zookeeper worker1:2181"
    return {
        "zookeeper": Service([], _MODES, f"{ZOOKEEPER} ls / | grep '^\\['"),
        "zookeeper strict": Service([], _STRICT_MODES),
        "spark": Service(["spark-4.0.1", "spark-3.5.5", "shuffle-3.5.5"], "true"),
        "hive": Service(
            ["hive-3.1.3"],
            _open("worker2/10000 worker3/10001 worker1/9083 master/9083") + f"{registered}; {beeline(lab, _HIVE_SITE)}",
            beeline(lab, "SHOW TABLES") + "; hdfs dfs -ls -C /servers/hive",
            ("OnePassword",),
            needs_zookeeper=True,
        ),
        "hbase": Service(
            ["hbase-2.5.11-hadoop3", "hbase-2.6.4-hadoop3"],
            _open("worker1/16020 worker2/16020 worker3/16000 master/16000") + f"{HBASE} grant:tester create:orders",
            f"{HBASE} list:all",
            ("HBaseAdmin", "LosesPuts"),
            needs_zookeeper=True,
        ),
        "kafka": Service(
            ["kafka-4.1.0", "kafka-4.4.0"],
            _open("worker1/9094 worker2/9094 worker3/9094")
            + f"{TOPICS} --create --if-not-exists --topic orders --partitions 3; "
            f"[[ -z $({TOPICS} --describe --under-replicated-partitions) ]]",
            f"{TOPICS} --list --exclude-internal",
            ("Shouts",),
        ),
        "tez": Service(["tez-0.10.5"], "hdfs dfs -put -f /var/lib/lab-tez/tez.tar.gz /servers/tez.tar.gz"),
        "kms": Service(
            ["hadoop-extras"],
            _open("worker1/9600 worker2/9600") + "hadoop org.apache.hadoop.crypto.key.KeyShell list | grep ^lab",
            f"hdfs dfs -ls -R {ZONE}",
        ),
        "httpfs": Service(["hadoop-extras"], _open("master/14000") + "true"),
        "kafka 2": Service(
            ["kafka2-2.0.1"],
            f"{old_topics} --create --if-not-exists --topic orders --partitions 3 --replication-factor 3",
            f"{old_topics} --list | grep -v ^__",
            needs_zookeeper=True,
        ),
    }


_running = set()


@contextmanager
def running(lab, name):
    """Starts a service, unless it runs already. `name` may end in a variant."""
    with ExitStack() as stack:
        if name not in _running:
            if services(lab)[name].needs_zookeeper:
                stack.enter_context(running(lab, "zookeeper"))
            _start(lab, name, stack)
        yield


def as_admin(lab, command, check=True):
    """Runs a command on the client, as the account that may do anything in every service."""
    login = "klist -s || kinit -kt ~/batch.keytab batch; " if lab.is_secure else ""
    # The ticket is kept out of /tmp, where the tests look for what a run has left.
    script = f"export KRB5CCNAME=~/ticket; {login}{command}"
    return podman("exec", "--user", "batch", "clustersmoke-master", "bash", "-elc", script, check=check)


def wait_for(lab, name):
    try:
        wait_until(lambda: as_admin(lab, services(lab)[name].ready, check=False).returncode == 0, 100)
    except AssertionError:
        for host in HOSTS:
            print(lab.shell(host, f"tail -n 12 /var/lib/lab-{name.split()[0]}/*.log", check=False))
        print(as_admin(lab, services(lab)[name].ready, check=False).stderr[-1500:])
        raise


def fetch(*names):
    for name in names:
        subprocess.run([EQUIPMENT / "fetch", CACHE / "lab", name], check=True)


def on_each(lab, script, hosts=HOSTS):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda host: lab.shell(host, script), hosts))


def _start(lab, name, stack):
    service, described = name.split()[0], services(lab)[name]
    fetch(*described.jars)
    _equip(lab.is_secure, (*HOSTS, *lab.masters[1:]), described.classes, tuple(described.jars[:1]))
    if service in ("hive", "hbase", "tez", "kms"):
        lab.hdfs("hdfs dfs -mkdir -p /servers; hdfs dfs -chmod 777 /servers")
        stack.callback(lab.hdfs, f"hdfs dfs -rm -r -f '/servers/{service}*'")
    _running.add(name)
    stack.callback(_running.discard, name)
    # The NameNodes must know of a KMS.
    hosts = list({*HOSTS, *lab.masters}) if service == "kms" else HOSTS
    if service == "kms":
        create = "hadoop org.apache.hadoop.crypto.key.KeyShell create lab -provider jceks://file/opt/lab-keys"
        key = lab.shell("master", f"rm -f /opt/lab-keys /opt/.lab-keys.crc; {create} >&2; base64 -w 0 /opt/lab-keys")
        on_each(lab, f"base64 -d <<< {key} > /opt/lab-keys", hosts)
    stack.callback(lab.wait_until_ready)
    stack.callback(on_each, lab, f"{SERVER} remove {service}", hosts)
    on_each(lab, f"{SERVER} configure {name}; {SERVER} start {service}", hosts)
    wait_for(lab, name)
    lab.wait_until_ready()
    if service == "kms":
        lab.hdfs(
            f"hdfs dfs -mkdir {ZONE}; hdfs crypto -createZone -keyName lab -path {ZONE}; hdfs dfs -chmod 777 {ZONE}"
        )


@functools.cache
def _equip(is_secure, hosts, classes, jars):
    """Gives each container the scripts, the tests' own classes, and with Kerberos the servers' keys."""
    with tempfile.TemporaryDirectory() as folder:
        if classes:
            sources = [EQUIPMENT / f"java/lab/{name}.java" for name in classes]
            classpath = f"{CACHE}/lab/servers/{jars[0]}/*"
            subprocess.run(
                [
                    "javac",
                    "-Xlint:none",
                    "--release",
                    "8",
                    "-proc:none",
                    "-nowarn",
                    "-cp",
                    classpath,
                    "-d",
                    folder,
                    *sources,
                ],
                check=True,
            )
        for host in hosts:
            podman("cp", f"{EQUIPMENT}/.", f"clustersmoke-{host}:/opt/equipment")
            podman("cp", f"{folder}/.", f"clustersmoke-{host}:/opt/lab-classes")
            podman("exec", f"clustersmoke-{host}", "chmod", "-R", "a+rX", "/opt/lab-classes")
    if is_secure:
        subprocess.run([EQUIPMENT / "keys", *HOSTS], check=True)
