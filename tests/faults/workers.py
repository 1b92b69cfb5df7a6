"""The faults of the scenario `default` that a real task, a worker's peers or a daemon's log reveal."""

from contextlib import contextmanager

from healthy.configuration import CLIENT_CONF, configure
from lab import HADOOP, WORKERS
from support import wait_until

from . import tools
from .changes import together
from .fault import Fault
from .tools import client_with, edited, port_blocked, setting, settings, stopped, undone

CONTROL = f"{HADOOP}/control"
SHARE = f"{HADOOP}/current/share/hadoop"
TIMELINE = {"yarn.timeline-service.enabled": "true", "yarn.timeline-service.hostname": "master"}
# A job waits for minutes before it gives a shuffle port up.
HASTY = {"smoke_timeout": 100}
# It lets tasks pass. After it has failed an ApplicationMaster, only the other nodes have room for the next.
PICKY_JAVA = f"""#!/bin/bash -l
[[ $* == *MRAppMaster* ]] || exec /usr/bin/java "$@"
unset CLASSPATH JAVA_HOME
for change in worker2:900 worker1:3072 worker3:3072; do
  {HADOOP}/current/bin/yarn rmadmin -updateNodeResource ${{change%:*}}:8041 ${{change#*:}} 8 &> /dev/null
done
exec /usr/bin/java -XX:+UseConcMarkSweepGC "$@"
"""


def moved_away(lab, host, pattern):
    back = f"mv /opt/aside/* $(dirname '{SHARE}/{pattern}'); rmdir /opt/aside"
    return undone(lab, host, f"mkdir /opt/aside; mv {SHARE}/{pattern} /opt/aside", back)


def old_jars(lab):
    tools.unpack_release("worker3", "3.4.2")
    old = f"{HADOOP}/releases/hadoop-3.4.2/share/hadoop/mapreduce/hadoop-mapreduce-client-app-3.4.2.jar"
    put_in = undone(lab, "worker3", f"cp {old} {SHARE}/mapreduce", f"rm {SHARE}/mapreduce/*-client-app-3.4.2.jar")
    return together(moved_away(lab, "worker3", "mapreduce/*-client-app-3*.jar"), put_in)


def no_localizer(lab):
    cache = f"{HADOOP}/data/yarn/local/usercache"
    return undone(lab, "worker1", f"rm -rf {cache}/tester; chown root {cache}", f"chown yarn {cache}")


@contextmanager
def lost_local_disk(lab):
    folders = setting("yarn.nodemanager.local-dirs", f"{HADOOP}/data/yarn/local,/opt/closed")
    with (
        undone(lab, "worker2", "install -d -m 700 /opt/closed", "rmdir /opt/closed"),
        edited(lab, "worker2", "yarn-site.xml", folders, "nodemanager"),
    ):
        wait_until(lambda: "have errors" in str(lab.resourcemanager("nodes")), 30)
        yield


def broken_link(lab):
    return together(
        port_blocked(lab, "worker1", "1-20000", "ip saddr 10.89.77.12"),
        port_blocked(lab, "worker2", "1-20000", "ip saddr 10.89.77.11"),
    )


def throttled(lab, host):
    slow = "tc qdisc add dev eth0 root tbf rate 2mbit burst 32kbit latency 400ms"
    return undone(lab, host, slow, "tc qdisc del dev eth0 root")


@contextmanager
def no_codec_jar(lab):
    listed = setting("io.compression.codecs", "org.apache.hadoop.io.compress.SnappyCodec")
    with (
        moved_away(lab, "worker1", "common/lib/snappy-java-*.jar"),
        client_with(lab, f"sed -i '{listed}' core-site.xml") as own,
    ):
        yield own


@contextmanager
def masters_fail(lab):
    script = (
        f"mkdir -p /opt/picky/bin; cat > /opt/picky/bin/java << 'END'\n{PICKY_JAVA}END\nchmod 755 /opt/picky/bin/java"
    )
    offer = "for n in {}; do yarn rmadmin -updateNodeResource worker$n:8041 {} 8; done"
    picky = setting("yarn.nodemanager.admin-env", "JAVA_HOME=/opt/picky")
    with (
        undone(lab, "worker2", script, "rm -r /opt/picky"),
        edited(lab, "worker2", "yarn-site.xml", picky, "nodemanager"),
        undone(lab, "master", offer.format("1 3", 900), offer.format("1 2 3", 3072), "yarn"),
        client_with(lab, f"sed -i '{setting('yarn.app.mapreduce.am.resource.mb', 1024)}' mapred-site.xml") as own,
    ):
        yield own


@contextmanager
def virtual_memory(lab):
    checked = {"yarn.nodemanager.vmem-check-enabled": None, "yarn.nodemanager.resource.memory.enforced": False}
    try:
        configure(lab, [{"yarn-site.xml": checked}])
        yield {"HADOOP_CONF_DIR": CLIENT_CONF}
    finally:
        configure(lab)


def timeline_down(emits):
    emitting = setting("mapreduce.job.emit-timeline-data", emits)
    edits = f"sed -i '{settings(TIMELINE)}' yarn-site.xml; sed -i '{emitting}' mapred-site.xml"
    return lambda lab: client_with(lab, edits)


def filled(megabytes):
    """/dev/shm is a file system of 62 MB."""

    def context(lab):
        fill = f"install -d -o hdfs /dev/shm/tmp; head -c {megabytes}M /dev/zero > /dev/shm/tmp/old"
        script = "/DATANODE_OPTS/s,tmpdir=[^ ]*,tmpdir=/dev/shm/tmp,"
        with (
            undone(lab, "worker1", fill, "rm -r /dev/shm/tmp"),
            edited(lab, "worker1", "hadoop-env.sh", script, "datanode"),
        ):
            yield

    return contextmanager(context)


@contextmanager
def failing_sink(lab):
    file, restart = f"{tools.CONF}/hadoop-metrics2.properties", f"{CONTROL} restart datanode"
    sink = "class=org.apache.hadoop.metrics2.sink.RollingFileSystemSink basepath=file:///opt/closed retry.count=0"
    write = f"(echo '*.period=1'; printf 'datanode.sink.file.%s\\n' {sink}) > {file}"
    with undone(lab, "worker3", f"{write}; {restart}", f"rm {file}; {restart}"):
        log = f"{HADOOP}/data/hdfs/logs/hadoop-hdfs-datanode.log"
        wait_until(lambda: lab.shell("worker3", f"tail -n 300 {log} | grep 'ERROR.*sink'", check=False), 60)
        yield


@contextmanager
def port_taken(lab):
    server = "python3 -m http.server --bind worker2 9867 &> /dev/null & echo $! > /opt/server.pid; sleep 1"
    with (
        stopped(lab, "worker2", "datanode"),
        undone(lab, "worker2", server, "kill $(< /opt/server.pid); rm /opt/server.pid"),
    ):
        lab.shell("worker2", f"{CONTROL} start datanode", check=False)
        yield


def closed_log(lab):
    log = f"{HADOOP}/data/mapred/logs/hadoop-mapred-historyserver.log"
    return together(
        stopped(lab, "master", "historyserver"), undone(lab, "master", f"chmod 600 {log}", f"chmod 644 {log}")
    )


BROKEN_LINK = "worker1 cannot use the data port 9866 or shuffle port 13562 of worker2, nor the other way"
# fmt: off
FAULTS = [
    Fault("no-jars", "one worker lacks a jar of MapReduce", "nodes", "no-go", "worker2",
          ["Hadoop's jars are not on the container's classpath"],
          lambda lab: moved_away(lab, "worker2", "mapreduce/*-client-app-3*.jar")),
    Fault("old-jars", "one worker has a jar of MapReduce 3.4.2", "nodes", "no-go", "worker3",
          ["tasks load the jars of 3.4.2 with 3.5.0"], old_jars),
    Fault("no-localizer", "one NodeManager cannot write its cache of users' files", "nodes", "no-go", "worker1",
          ["a task exited -1000", "Not able to initialize user directories"], no_localizer),
    Fault("shuffle-port", "one NodeManager's shuffle port is blocked", "nodes", "no-go", "worker2",
          ["cannot use its shuffle port 13562"], lambda lab: port_blocked(lab, "worker2", 13562), HASTY),
    Fault("lost-local-disk", "one of a NodeManager's two local folders is closed", "health", "no-go", "worker2",
          ["the NodeManager has lost a disk", "/opt/closed"], lost_local_disk),
    Fault("broken-link", "two workers reject each other's connections", "nodes", "no-go", "worker1, worker2",
          [BROKEN_LINK], broken_link, HASTY),
    Fault("slow-worker", "one worker sends at 2 Mbit/s", "nodes", "go", "worker3",
          ["the node is slow: it sends 0.", "MB/s at best in", "and its peers"], lambda lab: throttled(lab, "worker3"),
          also={"Nodes": "3 of 3 NodeManagers proved"}),
    Fault("link-and-slow", "both of those", "nodes", "no-go", "worker3", ["the node is slow: it sends 0."],
          lambda lab: together(broken_link(lab), throttled(lab, "worker3")), HASTY,
          also={"worker1, worker2": BROKEN_LINK}),
    Fault("recovered-pipeline", "one worker resets large packets from another to its data port", "nodes", "no-go",
          "worker1, worker3", ["a pipeline broke during a write, and was recovered"],
          lambda lab: port_blocked(lab, "worker3", 9866, "ip saddr 10.89.77.11 meta length gt 1400"), HASTY),
    Fault("slow-cluster", "every worker sends at 2 Mbit/s", "baseline", "go", "master",
          ["the cluster is slow: the best read"], lambda lab: together(*(throttled(lab, host) for host in WORKERS))),
    Fault("no-codec-jar", "one worker lacks the jar of a listed codec", "nodes", "no-go", "worker1",
          ["tasks cannot use SnappyCodec"], no_codec_jar),
    Fault("masters-fail", "one NodeManager fails ApplicationMasters, and runs tasks", "mapreduce", "go", "worker2",
          ["an ApplicationMaster failed here", "UseConcMarkSweepGC"], masters_fail),
    Fault("virtual-memory", "NodeManagers enforce the limit on virtual memory", "nodes,mapreduce", "no-go", "worker",
          ["YARN killed the container for its virtual memory"], virtual_memory),
    Fault("timeline-down", "jobs store their history in a timeline server that is down", "health,mapreduce", "no-go",
          "master", ["the timeline server does not answer", "jobs wait for it"], timeline_down("true")),
    Fault("timeline-unneeded", "the client names a timeline server that is down, and jobs do not need it", "health",
          "go", "master", ["the timeline server does not answer"], timeline_down("false")),
    Fault("nearly-full-folder", "a DataNode's temporary folder is 95% full", "health", "go", "worker1",
          ["temporary folder /dev/shm/tmp is 9"], filled(59)),
    Fault("full-folder", "it is 99% full", "health", "no-go", "worker1",
          ["temporary folder /dev/shm/tmp is 99% full"], filled(62)),
    Fault("new-log-error", "one DataNode gets a metrics sink that fails", "baseline", "go", "worker3",
          ["the DataNode logs a new error since 2", "Got sink exception"], failing_sink),
    Fault("port-taken", "a DataNode cannot start, because another process has its port", "health", "no-go", "worker2",
          ["another process has its port", "BindException: Address already in use"], port_taken, nodemanagers=None),
    Fault("closed-log", "the JobHistory server is stopped, and its log is not readable", "health", "no-go", "master",
          ["its log was not read: this account may not read"], closed_log),
]
# fmt: on
