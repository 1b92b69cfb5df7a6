"""The faults of the other services, for the scenarios `distribution` and `kerberized`.

Each service's faults share one baseline, so those that destroy its data come last.
"""

import shlex
from contextlib import ExitStack, contextmanager

from distribution import HBASE, SERVER, TOPICS, ZOOKEEPER, as_admin, beeline, fetch, on_each, wait_for
from lab import WORKERS

from .fault import Fault
from .tools import ZONE, setting, undone

LINE_LIMIT = "mapreduce.input.linerecordreader.line.maxlength"  # longer lines are skipped without a word
OTHER_RELEASE = {"kafka": "kafka-4.4.0", "hbase": "hbase-2.6.4-hadoop3", "zookeeper": "zookeeper-3.4.14"}


def stopped(service, part, *hosts, seconds=0):
    @contextmanager
    def context(lab):
        stop, start = (f"{SERVER} {action} {service} {part}" for action in ("stop", "start"))
        on_each(lab, f"{stop}; sleep {seconds}", hosts)
        try:
            yield
        finally:
            on_each(lab, start, hosts)
            wait_for(lab, service)

    return context


def restart(lab, service, part, hosts, change=":"):
    on_each(lab, f"{SERVER} stop {service} {part}; {change}; {SERVER} start {service} {part}", hosts)
    wait_for(lab, service)


def edited(service, part, file, script, *hosts):
    """Restarts servers with a changed file."""

    @contextmanager
    def context(lab):
        try:
            restart(lab, service, part, hosts, f"sed -i.before {shlex.quote(script)} {file}")
            yield
        finally:
            restart(lab, service, part, hosts, f"mv {file}.before {file}")

    return context


def client_with(file, script):
    return lambda lab: undone(lab, "master", f"sed -i.before {shlex.quote(script)} {file}", f"mv {file}.before {file}")


def on_other_release(service, part, *hosts):
    @contextmanager
    def context(lab):
        fetch(OTHER_RELEASE[service])
        file = f"/etc/{service}/release"
        try:
            restart(lab, service, part, hosts, f"cp {file} {file}.before || :; echo {OTHER_RELEASE[service]} > {file}")
            yield
        finally:
            restart(lab, service, part, hosts, f"rm {file}; mv {file}.before {file} || :")

    return context


def after(command, undo=""):
    """Runs a command as the services' administrator."""

    @contextmanager
    def context(lab):
        as_admin(lab, command(lab) if callable(command) else command)
        try:
            yield
        finally:
            as_admin(lab, undo or "true")

    return context


@contextmanager
def one_member_alone(lab):
    file, data = "/etc/zookeeper/lab/zoo.cfg", "/var/lib/lab-zookeeper"
    alone = f"install -d -o batch {data}/alone; sed -i.before '/^server/d; s|^dataDir=.*|&/alone|' {file}"
    try:
        restart(lab, "zookeeper", "member", ["worker3"], alone)
        yield
    finally:
        restart(lab, "zookeeper", "member", ["worker3"], f"mv {file}.before {file}")


@contextmanager
def new_metastore_database(lab):
    change = "sed -i 's|1527/metastore|1527/empty|' /var/lib/lab-hive/conf/hive-site.xml"
    on_each(lab, f"{SERVER} stop hive metastore; {change}", ["master", "worker1"])
    lab.shell("master", f"{SERVER} start hive metastore; until (: <> /dev/tcp/master/9083) 2>&-; do sleep 1; done")
    lab.shell("worker1", f"{SERVER} start hive metastore; until (: <> /dev/tcp/worker1/9083) 2>&-; do sleep 1; done")
    as_admin(lab, beeline(lab, "SHOW TABLES"))
    yield


@contextmanager
def kms_without_its_key(lab):
    keys = "/var/lib/lab-kms/keys"
    with ExitStack() as stack:
        stack.callback(restart, lab, "kms", "kms", WORKERS[:2], f"mv {keys}.before {keys}")
        wait = "until (: <> /dev/tcp/$HOSTNAME/9600) 2>&-; do sleep 1; done; sleep 3"
        on_each(lab, f"{SERVER} stop kms; mv {keys} {keys}.before; {SERVER} start kms; {wait}", WORKERS[:2])
        yield {"SMOKE_KMS_DIR": ZONE}


def of(service, *faults):
    for fault in faults:
        fault.service = service
    return faults


SPARK_3, HIVE_SITE = "/etc/spark3/conf/spark-defaults.conf", "/var/lib/lab-hive/conf/hive-site.xml"
CANARY = "$({} | grep -o 'clustersmoke[-_]baseline[-_][0-9a-f]*')"
# fmt: off
FAULTS = [
    *of(
        "zookeeper",
        Fault("zookeeper", "two of three ZooKeeper members are stopped", "zookeeper", "no-go", "worker3",
              ["is outside the quorum: This ZooKeeper instance is not currently serving"],
              stopped("zookeeper", "member", "worker1", "worker2")),
        Fault("zookeeper-alone", "one member runs by itself, on other data", "zookeeper", "no-go", "worker3",
              ["does not return the new znode"], one_member_alone),
        Fault("zookeeper-release", "one member runs 3.4.14, and two run 3.8.6", "zookeeper", "no-go", "worker1",
              ["the ZooKeeper member runs 3.4.14, not 3.8.6"], on_other_release("zookeeper", "member", "worker1")),
        Fault("zookeeper-keytab", "one member has another service's key", "zookeeper", "no-go", "worker2",
              ["takes no Kerberos login"],
              edited("zookeeper", "member", "/etc/zookeeper/lab/jaas.conf", "s|zookeeper/|kafka/|", "worker2")),
        Fault("lost-znode", "the baseline's znode is deleted", "zookeeper", "no-go", "master",
              ["the znode from before the upgrade is gone"],
              after(f"{ZOOKEEPER} delete /{CANARY.format(f'{ZOOKEEPER} ls /')}")),
    ),
    *of(
        "spark",
        Fault("spark", "Spark 3's `spark.yarn.archive` names a file that is gone", "spark", "no-go", "master",
              ["File does not exist: hdfs://"], client_with(SPARK_3, "$a spark.yarn.archive hdfs:///spark-old.zip")),
        Fault("spark-shuffle", "the NodeManagers lack the shuffle service that Spark 3 names", "spark", "no-go", "",
              ["timed out after 300 s", "was waiting for its tasks"],
              client_with(SPARK_3, "$a spark.shuffle.service.name spark3_shuffle")),
        Fault("spark-sums", "Spark 3 skips long lines", "spark", "no-go", "master", ["Spark's sums are wrong"],
              client_with(SPARK_3, f"$a spark.hadoop.{LINE_LIMIT} 11")),
    ),
    *of(
        "hive",
        Fault("hive", "one of two metastores is stopped", "hive", "no-go", "worker1", ["the metastore is down"],
              stopped("hive", "metastore", "worker1")),
        Fault("hiveserver2", "one of two HiveServer2s is killed, and leaves ZooKeeper", "hive", "no-go", "worker3",
              ["the HiveServer2 was there at the baseline, and is gone"],
              stopped("hive", "hiveserver2", "worker3", seconds=14)),
        Fault("hive-sums", "one HiveServer2 skips long lines", "hive", "no-go", "", ["Hive's sums are wrong"],
              edited("hive", "hiveserver2", HIVE_SITE, setting(LINE_LIMIT, 11), "worker2")),
        Fault("empty-metastore", "the metastores are pointed at a new database", "hive", "no-go", "",
              ["1 of the 1 tables at the baseline are gone: default.orders", "Table not found"],
              new_metastore_database),
    ),
    *of(
        "hbase",
        Fault("hbase", "one region server is killed", "hbase", "no-go", "worker2", ["the region server is dead"],
              stopped("hbase", "regionserver", "worker2", seconds=14)),
        Fault("hbase-backup", "the backup master is killed", "hbase", "no-go", "worker3",
              ["the HBase master was there at the baseline, and is gone"],
              stopped("hbase", "master", "worker3", seconds=14)),
        Fault("hbase-release", "only one region server is upgraded, from 2.5 to 2.6", "hbase", "no-go", "worker2",
              ["the region server runs 2.5.11-hadoop3, not 2.6.4-hadoop3"],
              on_other_release("hbase", "regionserver", "worker1")),
        Fault("hbase-puts", "a coprocessor on one region server drops puts", "hbase", "no-go", "worker2",
              ["but a get gives no row"],
              edited("hbase", "regionserver", "/etc/hbase/conf/hbase-site.xml",
                     setting("hbase.coprocessor.user.region.classes", "lab.LosesPuts"), "worker2")),
        Fault("truncated-table", "the baseline's table is truncated", "hbase", "no-go", "master",
              ["the rows from before the upgrade are gone"],
              after(f"{HBASE} truncate:{CANARY.format(f'{HBASE} list:all')}")),
        Fault("stuck-region", "a table's region cannot open, since its split policy is gone", "hbase", "no-go", "",
              ["the region orders,", "is stuck in transition"], after(f"{HBASE} unopenable:orders")),
    ),
    *of(
        "kafka",
        Fault("kafka", "one of three brokers is killed", "kafka", "no-go", "worker3",
              ["the broker is down", "broker 3 is out of sync"], stopped("kafka", "broker", "worker3", seconds=15)),
        Fault("kafka-release", "two of three brokers are upgraded, from 4.1 to 4.4", "kafka", "no-go", "worker3",
              ["the broker runs another release"], on_other_release("kafka", "broker", "worker1", "worker2")),
        Fault("kafka-messages", "the client's interceptor changes messages", "kafka", "no-go", "worker1",
              ["the broker gives back other messages than it got"],
              client_with("/etc/kafka/conf/client.properties", "$a interceptor.classes=lab.Shouts")),
        Fault("deleted-topic", "the site's topic and the baseline's are deleted", "kafka", "no-go", "",
              ["1 of the 1 topics at the baseline are gone: orders", "the messages from before the upgrade are gone",
               "the offset that was committed before the upgrade is gone"],
              after(f"{TOPICS} --delete --topic 'orders|clustersmoke-baseline.*'")),
    ),
    *of(
        "tez",
        Fault("tez-counts", "Tez skips long lines", "tez", "no-go", "master", ["Tez's counts are wrong"],
              client_with("/etc/tez/conf/tez-site.xml", setting(LINE_LIMIT, 7))),
        Fault("tez-archive", "Tez's archive is gone from HDFS", "tez", "no-go", "master",
              ["File does not exist", "tez.tar.gz"], after("hdfs dfs -rm /servers/tez.tar.gz")),
    ),
    *of(
        "kms",
        Fault("kms", "one of two KMSs is stopped", "kms", "no-go", "worker2", ["the KMS does not answer"],
              stopped("kms", "kms", "worker2")),
        Fault("lost-key", "both KMSs have lost the zone's key", "kms", "no-go", "master", ["lab@0"],
              kms_without_its_key),
    ),
    *of(
        "httpfs",
        Fault("httpfs", "HttpFS is stopped", "httpfs", "no-go", "master", ["Connection refused"],
              stopped("httpfs", "httpfs", "master")),
    ),
]
# fmt: on
BY_NAME = {fault.name: fault for fault in FAULTS if fault.name != "zookeeper-keytab"}
