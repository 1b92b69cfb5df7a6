"""The faults of the scenario `default`."""

from contextlib import ExitStack, contextmanager, nullcontext

from healthy import servers
from healthy.configuration import configure
from healthy.default import BY_NAME as BY_SITE
from healthy.default import FEDERATION
from healthy.site import Setup, applied
from lab import HADOOP, WORKERS

from . import changes, tools, workers
from .fault import Fault
from .tools import client_with, edited, port_blocked, setting, stopped, undone

DATA = f"{HADOOP}/data/hdfs"
ZSTANDARD = "org.apache.hadoop.io.compress.ZStandardCodec"
CONTROL = f"{HADOOP}/control"


@contextmanager
def damaged_data(lab):
    blocks = "grep -rlx --include='blk_*' --exclude='*.meta' {} " + DATA + "/disk?/current | xargs -r -n1"
    for worker in WORKERS:
        lab.shell(worker, blocks.format("/data/lost") + " rm")
        lab.shell(worker, blocks.format("/data/flipped") + " sh -c 'printf X | dd of=$0 conv=notrunc bs=1 seek=99'")
    try:
        yield
    finally:
        tools.put_listed_files(lab)


@contextmanager
def reformatted(lab):
    def aside(host, daemons, folders, then=":"):
        stop = f"{CONTROL} stop {daemons}; cd {DATA}"
        do = f"{stop}; mkdir kept; mv {folders} kept; {then}"
        return undone(lab, host, do, f"{stop}; rm -rf {folders}; mv kept/* .; rmdir kept; {CONTROL} start {daemons}")

    # Undone in reverse: the new NameNode must be gone before the old DataNodes return.
    with ExitStack() as stack:
        for worker in WORKERS:
            stack.enter_context(aside(worker, "datanode", "disk1 disk2"))
        stack.enter_context(aside("master", "namenode secondarynamenode", "name checkpoint", f"{CONTROL} format"))
        lab.control("master", "start namenode secondarynamenode")
        for worker in WORKERS:
            lab.control(worker, "start datanode")
        lab.wait_until_ready()
        folders = "/tmp/hadoop-yarn/staging /app-logs /job-history/new /job-history/done"
        lab.hdfs(f"hdfs dfs -Dfs.permissions.umask-mode=000 -mkdir -p {folders}; hdfs dfs -chmod -R 1777 '/*'")
        try:
            yield
        finally:
            for worker in WORKERS:
                lab.control(worker, "stop datanode")


def old_release(lab):
    tools.unpack_release("worker3", "3.4.2")
    switch = f"{CONTROL} stop; ln -sfn {HADOOP}/releases/hadoop-{{}} {HADOOP}/current; {CONTROL} start"
    return undone(lab, "worker3", switch.format("3.4.2"), switch.format("3.5.0"))


def failed_disk(lab):
    restart = f"{CONTROL} restart datanode"
    return undone(lab, "worker1", f"chown root {DATA}/disk2; {restart}", f"chown hdfs {DATA}/disk2; {restart}")


@contextmanager
def stalled_checkpoints(lab):
    often = setting("dfs.namenode.checkpoint.period", 3) + "; " + setting("dfs.namenode.checkpoint.check.period", 1)
    with stopped(lab, "master", "secondarynamenode"), edited(lab, "master", "hdfs-site.xml", often, "namenode"):
        lab.shell("master", "sleep 13")
        yield


@contextmanager
def stopped_queue(lab):
    refresh = "yarn rmadmin -refreshQueues"
    stop, start = (setting("yarn.scheduler.capacity.root.reports.state", state) for state in ("STOPPED", "RUNNING"))
    try:
        with edited(lab, "master", "capacity-scheduler.xml", stop):
            lab.shell("master", refresh, "yarn")
            yield
    finally:
        with edited(lab, "master", "capacity-scheduler.xml", start):
            lab.shell("master", refresh, "yarn")


@contextmanager
def not_restarted(lab):
    with ExitStack() as stack:
        for worker in WORKERS:
            stack.enter_context(edited(lab, worker, "yarn-site.xml", setting("yarn.nodemanager.vmem-pmem-ratio", 4)))
        yield


def no_memory(lab):
    offer = "for n in 1 2 3; do yarn rmadmin -updateNodeResource worker$n:8041 {} 8; done"
    return undone(lab, "master", offer.format(0), offer.format(3072), "yarn")


@contextmanager
def hosts_file(lab, name, hosts):
    """Gives the NameNode an include file or an exclude file."""
    refresh = "hdfs dfsadmin -refreshNodes"
    try:
        with (
            undone(lab, "master", f"printf '%s\\n' {hosts} > /opt/hosts", "rm /opt/hosts"),
            edited(lab, "master", "hdfs-site.xml", setting(name, "/opt/hosts")),
        ):
            lab.hdfs(refresh)
            yield
    finally:
        lab.hdfs(refresh)


@contextmanager
def no_block_report(lab):
    late, at_once = setting("dfs.blockreport.initialDelay", 20000), setting("dfs.namenode.safemode.threshold-pct", 0)
    with (
        edited(lab, "worker2", "hdfs-site.xml", late, "datanode"),
        edited(lab, "master", "hdfs-site.xml", at_once, "namenode"),
    ):
        yield


def dies_during_the_run(lab):
    tests_begin = "timeout 120 sh -c 'until ls -d /tmp/clustersmoke-*-local-*; do sleep 0.2; done'"
    kill = f"({tests_begin} && {CONTROL} stop historyserver) &> /dev/null &"
    return undone(lab, "master", kill, f"{CONTROL} restart historyserver")


def federated(before=nullcontext, after=nullcontext):
    """Breaks something before the second NameNode starts, or after."""

    @contextmanager
    def context(lab):
        try:
            with applied(lab, [Setup("", context=before), FEDERATION]) as options, after(lab):
                yield options["smoke_environment"]
        finally:
            configure(lab)

    return context


@contextmanager
def router_in_safe_mode(lab):
    try:
        with applied(lab, BY_SITE["router"].setups) as options:
            assert "enter safe mode" in servers.router_admin(lab, "-safemode enter")
            yield options["smoke_environment"]
    finally:
        configure(lab)


@contextmanager
def no_coder(lab):
    policy = "-policy XOR-2-1-1024k"
    do = f"hdfs ec -enablePolicy {policy}; hdfs dfs -mkdir /ec; hdfs ec -setPolicy -path /ec {policy}"
    with (
        undone(lab, "master", f"{do}; hdfs dfs -put /etc/passwd /ec", "hdfs dfs -rm -r /ec", "hdfs"),
        client_with(
            lab, f"sed -i '{setting('io.erasurecode.codec.xor.rawcoders', 'xor_native')}' core-site.xml"
        ) as own,
    ):
        yield own


def as_superuser(do, undo):
    return lambda lab: undone(lab, "master", do, undo, "hdfs")


def on_worker(host, file, script, daemon):
    return lambda lab: edited(lab, host, file, script, daemon)


def client(command):
    return lambda lab: client_with(lab, command)


# fmt: off
FAULTS = [
    Fault("local-disk", "the client's core-site.xml is empty", "hdfs", "no-go",
          "master", ["fs.defaultFS is file:///"], client("echo '<configuration/>' > core-site.xml")),
    Fault("local-runner", "the client has no mapred-site.xml", "mapreduce", "no-go",
          "master", ["would use the local runner"], client("rm mapred-site.xml")),
    Fault("damaged-data", "one block file is deleted, and a byte of another is changed", "baseline", "no-go",
          "", ["/data/lost cannot be read", "/data/flipped cannot be read"], damaged_data),
    Fault("reformatted", "the NameNode is reformatted, the DataNodes are wiped, and the controller is new", "baseline",
          "no-go", "master", ["HDFS was reformatted", "from the copy on"], reformatted,
          {"environment": {"XDG_STATE_HOME": "/no/such/folder"}}),
    Fault("unfinalized", "a rolling upgrade is prepared", "health", "go", "", ["rollback still possible"],
          as_superuser("hdfs dfsadmin -safemode enter; hdfs dfsadmin -rollingUpgrade prepare",
                       "hdfs dfsadmin -rollingUpgrade finalize")),
    Fault("old-worker", "one worker runs 3.4.2", "health", "no-go",
          "worker3", ["the DataNode runs 3.4.2, not 3.5.0", "the NodeManager runs 3.4.2"], old_release),
    Fault("worker-down", "one worker's daemons are stopped", "health", "no-go",
          "worker2", ["the DataNode", "the NodeManager as SHUTDOWN", "it was stopped with SIGTERM"],
          lambda lab: stopped(lab, "worker2", ""), nodemanagers=None),
    Fault("data-port", "one DataNode's data port is blocked", "nodes", "no-go",
          "worker2", ["the DataNode takes no data"], lambda lab: port_blocked(lab, "worker2", 9866)),
    Fault("failed-disk", "one of a DataNode's two folders is unreadable", "health,baseline", "no-go",
          "worker1", ["failed volumes: 1", "50% of the capacity"], failed_disk),
    Fault("rack-lost", "one host is dropped from the rack table", "baseline", "no-go",
          "worker3", ["is in the rack /default-rack, and was in /rack2"],
          on_worker("master", "racks.txt", "/rack2/d", "namenode")),
    Fault("web-port", "one DataNode's HTTP port is blocked", "nodes", "no-go",
          "worker1", ["does not serve WebHDFS"], lambda lab: port_blocked(lab, "worker1", 9864)),
    Fault("safe-mode", "safe mode is entered", "default", "no-go", "master", ["safe mode is on"],
          as_superuser("hdfs dfsadmin -safemode enter", "hdfs dfsadmin -safemode leave"), nodemanagers=None),
    Fault("no-checkpoints", "the SecondaryNameNode is stopped, with a short period", "health", "go",
          "master", ["the last checkpoint was", "the SecondaryNameNode does not answer"], stalled_checkpoints),
    Fault("no-java", "one NodeManager gives containers a wrong JAVA_HOME", "nodes", "no-go",
          "worker2", ["/nowhere/bin/java: No such file"],
          on_worker("worker2", "yarn-site.xml", setting("yarn.nodemanager.admin-env", "JAVA_HOME=/nowhere"),
                    "nodemanager")),
    Fault("unhealthy", "one NodeManager has a disk threshold of 1%", "health", "no-go",
          "worker3", ["the NodeManager is unhealthy"],
          on_worker("worker3", "yarn-site.xml", "/max-disk-utilization/s/99/1/", "nodemanager"), nodemanagers=2),
    Fault("no-shuffle", "one NodeManager has no shuffle service", "nodes", "no-go",
          "worker1", ["no mapreduce_shuffle service"],
          on_worker("worker1", "yarn-site.xml", "/aux-services/d", "nodemanager")),
    Fault("queue-full", "another job fills the queue", "nodes", "incomplete", "master",
          ["no room for a job in 110 s"], tools.full_queue, tools.IN_THE_SMALL_QUEUE),
    Fault("no-memory", "every NodeManager offers no memory", "nodes", "incomplete",
          "master", ["the queue can run on none of the NodeManagers"], no_memory, {"smoke_tags": "containers"}),
    Fault("classpath", "jobs get no HADOOP_MAPRED_HOME", "mapreduce", "no-go",
          "", ["Could not find or load main class"], client("sed -i /HADOOP_MAPRED_HOME/d mapred-site.xml")),
    Fault("queue-stopped", "a queue that the tests do not use is stopped", "baseline", "no-go",
          "", ["the queue root.reports is STOPPED"], stopped_queue),
    Fault("no-logs", "the folder of aggregated logs is closed", "nodes", "no-go", "worker1",
          ["log aggregation is broken"],
          as_superuser("hdfs dfs -chmod 700 /app-logs", "hdfs dfs -chmod 1777 /app-logs")),
    Fault("no-history", "the JobHistory server is stopped", "health", "no-go",
          "master", ["the JobHistory server does not answer"], lambda lab: stopped(lab, "master", "historyserver")),
    Fault("no-codec", "the client names a codec that is not installed", "nodes", "no-go",
          "master", ["LzoCodec does not work"],
          client(f"sed -i '{setting('io.compression.codecs', 'com.hadoop.compression.lzo.LzoCodec')}' core-site.xml")),
    Fault("no-native-codec", "the client lists a codec that lacks its native library", "nodes", "go",
          "master", ["ZStandardCodec is listed, but jobs that choose it will fail"],
          client(f"sed -i '{setting('io.compression.codecs', ZSTANDARD)}' core-site.xml")),
    Fault("other-java", "one DataNode runs on Java 21", "health", "go", "worker2", ["the DataNode runs Java 21"],
          lambda lab: edited(lab, "worker2", "hadoop-env.sh", f"$aJAVA_HOME={tools.fetch_java('21')}", "datanode")),
    Fault("wrong-name", "one DataNode registers as `stranger`", "health", "no-go",
          "worker3", ["registered as 'stranger'"],
          on_worker("worker3", "hdfs-site.xml", setting("dfs.datanode.hostname", "stranger"), "datanode")),
    Fault("drift", "one DataNode has another setting", "health", "go",
          "worker3", ["dfs.datanode.max.transfer.threads is 64 here and not set on 2 of 3"],
          on_worker("worker3", "hdfs-site.xml", setting("dfs.datanode.max.transfer.threads", 64), "datanode")),
    Fault("not-loaded", "every worker's yarn-site.xml is edited, with no restart", "health", "go",
          "worker1", ["has not loaded the change to yarn.nodemanager.vmem-pmem-ratio"], not_restarted),
    Fault("clock-skew", "logins on one worker see a clock 10 minutes ahead", "health", "no-go",
          "worker1", ["the clock is 600 s off"], lambda lab: tools.clock_ahead(lab, "worker1", 600)),
    Fault("superuser-only", "/tmp in HDFS has mode 755", "health,hdfs", "incomplete",
          "master", ["Permission denied: user=tester", "/tmp in HDFS has mode 755"],
          as_superuser("hdfs dfs -chmod 755 /tmp", "hdfs dfs -chmod 1777 /tmp")),
    Fault("retired-workers", "two of three DataNodes are being decommissioned", "baseline", "no-go", "worker2",
          ["the DataNode is decommission in progress, and was in service at the baseline"],
          lambda lab: hosts_file(lab, "dfs.hosts.exclude", "worker2 worker3")),
    Fault("stale-workers-file", "the file `workers` names a host without daemons", "health", "go", "worker4",
          ["no DataNode has registered from this host"], client("printf '%s\\n' worker{1..4} > workers")),
    Fault("stale-include-file", "the NameNode's include file names a host without a DataNode", "health", "go", "master",
          ["no DataNode has registered from this host"],
          lambda lab: hosts_file(lab, "dfs.hosts", "master worker1 worker2 worker3")),
    Fault("too-many-replicas", "the client asks for 4 replicas", "health,hdfs", "no-go", "master",
          ["dfs.replication is 4", "Failed to replace a bad datanode"],
          client(f"sed -i '{setting('dfs.replication', 4)}' hdfs-site.xml")),
    Fault("under-replicated", "20 new files ask for 5 replicas", "health,baseline", "go", "master",
          ["blocks are under-replicated, and"], tools.under_replicated),
    Fault("no-block-report", "one DataNode delays its block report after the NameNode's restart", "health", "no-go",
          "worker2", ["the DataNode has sent no block report"], no_block_report),
    Fault("dies-during-run", "the JobHistory server is stopped once the tests have begun", "health,hdfs", "no-go",
          "master", ["at the end of the run, the JobHistory server does not answer"], dies_during_the_run),
    Fault("one-nameservice", "under federation, one DataNode serves only one nameservice", "health", "no-go",
          "worker3", ["the DataNode does not serve ns2"],
          federated(on_worker("worker3", "hdfs-site.xml", setting("dfs.internal.nameservices", "ns1"), "datanode"))),
    Fault("closed-nameservice", "under federation, the client cannot reach one NameNode's RPC port", "nodes", "no-go",
          "worker1", ["the client cannot write to the nameservice ns2", "Connection refused"],
          federated(after=lambda lab: port_blocked(lab, "worker1", 8020, "ip saddr 10.89.77.10"))),
    Fault("no-stripes", "erasure coding is in use, and the client has no coder for it", "nodes", "no-go",
          "master", ["a file with the policy XOR-2-1-1024k does not come back"], no_coder),
    Fault("router-safe-mode", "the Router is put in safe mode", "health", "no-go",
          "master", ["the Router is in safe mode"], router_in_safe_mode),
]
# fmt: on
BY_NAME = {fault.name: fault for fault in FAULTS + changes.FAULTS + workers.FAULTS}
