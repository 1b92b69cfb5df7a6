"""The faults of the scenario `distribution`, each of which starts its own service."""

import subprocess
from contextlib import ExitStack, contextmanager

from lab import HOSTS, podman
from support import ROOT, wait_until

from .fault import Fault
from .tools import CACHE, undone

EQUIPMENT = ROOT / "molecule/distribution"
TOPICS = "kafka-topics.sh --bootstrap-server worker1:9092"
# Each command succeeds once its service is ready, and the last also makes what a real site would have.
READY = {
    "zookeeper": "for n in 1 2 3; do exec 3<>/dev/tcp/worker$n/2181; echo srvr >&3; grep Mode <&3; done",
    "spark": "true",
    "hive": "beeline -u jdbc:hive2://master:10000 -n batch -e 'CREATE DATABASE IF NOT EXISTS closed'",
    "hbase": """echo "grant 'tester', 'C', '@default'" | hbase shell -n""",
    "kafka": f"{TOPICS} --create --if-not-exists --topic orders --partitions 3",
}
_running = set()


@contextmanager
def running(lab, service):
    """Only one service runs at a time, apart from HBase's ZooKeeper."""
    with ExitStack() as stack:
        if service not in _running:
            if service == "hbase":
                stack.enter_context(running(lab, "zookeeper"))
            _start(lab, service, stack)
        yield


def _start(lab, service, stack):
    if service != "zookeeper":
        subprocess.run([EQUIPMENT / "fetch", CACHE / "lab", service], check=True)
    if service in ("hive", "hbase"):
        lab.hdfs("hdfs dfs -mkdir -p /servers; hdfs dfs -chown batch /servers")
        stack.callback(lab.hdfs, "hdfs dfs -rm -r /servers")
    _running.add(service)
    stack.callback(_running.discard, service)
    for host in HOSTS:
        for name in ("launcher", "server"):
            podman("cp", EQUIPMENT / name, f"clustersmoke-{host}:/opt/{name}")
        stack.callback(lab.shell, host, f"/opt/server remove {service}")
        lab.shell(host, f"/opt/server configure {service}; /opt/server start {service}")
    _wait_for(service)


def _wait_for(service):
    command = ["exec", "--user", "batch", "clustersmoke-master", "bash", "-elc", READY[service]]
    try:
        wait_until(lambda: podman(*command, check=False).returncode == 0, 240)
    except AssertionError:
        for host in HOSTS:
            print(
                podman(
                    "exec", f"clustersmoke-{host}", "sh", "-c", "tail -n 30 /var/lib/lab-*/*.log", check=False
                ).stdout
            )
        raise


def stopped(service, part, *hosts, seconds=0):
    @contextmanager
    def context(lab):
        with running(lab, service):
            with ExitStack() as stack:
                for host in hosts:
                    stop, start = (f"/opt/server {action} {service} {part}" for action in ("stop", "start"))
                    stack.enter_context(undone(lab, host, f"{stop}; sleep {seconds}", start))
                yield
            _wait_for(service)

    return context


@contextmanager
def no_archive(lab):
    file = "/etc/spark/conf/spark-defaults.conf"
    with (
        running(lab, "spark"),
        undone(lab, "master", f"echo spark.yarn.archive hdfs:///spark-old.zip >> {file}", f"sed -i '$d' {file}"),
    ):
        yield


# fmt: off
FAULTS = [
    Fault("zookeeper", "two of three ZooKeeper members are stopped", "zookeeper", "no-go", "worker3",
          ["is outside the quorum: This ZooKeeper instance is not currently serving"],
          stopped("zookeeper", "member", "worker1", "worker2")),
    Fault("spark", "spark.yarn.archive names a file that is gone", "spark", "no-go",
          "master", ["File does not exist: hdfs://master:8020/spark-old.zip"], no_archive),
    Fault("hive", "the metastore is stopped", "hive", "no-go",
          "master", ["Unable to instantiate org.apache.hadoop.hive.ql.metadata.SessionHiveMetaStoreClient"],
          stopped("hive", "metastore", "master")),
    Fault("hbase", "one region server is killed", "hbase", "no-go",
          "worker2", ["the region server is dead"], stopped("hbase", "regionserver", "worker2", seconds=25)),
    Fault("kafka", "one of three brokers is killed", "kafka", "no-go",
          "", ["broker 3 is out of sync"], stopped("kafka", "broker", "worker3", seconds=15)),
]
# fmt: on
BY_NAME = {fault.name: fault for fault in FAULTS}
