"""The faults of the scenario `default` that are changes since a baseline."""

from contextlib import ExitStack, contextmanager, nullcontext

from healthy.configuration import configure
from healthy.default import FAIR
from lab import HADOOP

from . import tools
from .fault import Fault
from .tools import client_with, edited, queues_edited, setting, settings, undone

CONTROL = f"{HADOOP}/control"
OWN = {"smoke_baseline": "own.json", "smoke_hdfs_dir": "/tmp/own"}
REPORTS = "yarn.scheduler.capacity.root.reports"


@contextmanager
def own_baseline(lab, before, **options):
    """A second baseline, taken while `before` lasts."""
    lab.hdfs("hdfs dfs -Dfs.permissions.umask-mode=000 -mkdir -p /tmp/own")
    try:
        with before:
            lab.wait_until_ready()
            assert lab.play(playbook="baseline.yml", **OWN, **options).rc == 0
        yield
    finally:
        lab.wait_until_ready()
        assert lab.play(playbook="forget_baseline.yml", **OWN).rc == 0
        lab.hdfs("hdfs dfs -rm -r /tmp/own")


@contextmanager
def together(*contexts):
    with ExitStack() as stack:
        for context in contexts:
            stack.enter_context(context)
        yield


@contextmanager
def lost_safeguards(lab):
    data = f"{HADOOP}/data/hdfs"
    on_namenode = {"fs.trash.interval": 1440, "dfs.namenode.name.dir": f"file://{data}/name,file://{data}/second"}
    before = together(
        undone(lab, "master", f"install -d -o hdfs {data}/second", f"rm -r {data}/second"),
        edited(lab, "master", "hdfs-site.xml", settings(on_namenode), "namenode"),
    )
    one_replica = client_with(lab, f"sed -i '{setting('dfs.replication', 1)}' hdfs-site.xml")
    with own_baseline(lab, before), one_replica as environment:
        yield environment


def lost_reserve(lab):
    reserve = setting("dfs.datanode.du.reserved", 1 << 30)
    return own_baseline(lab, edited(lab, "worker2", "hdfs-site.xml", reserve, "datanode"))


def lost_proxy_user(lab):
    hue = settings({"hadoop.proxyuser.hue.hosts": "worker1", "hadoop.proxyuser.hue.groups": "staff"})
    return own_baseline(lab, edited(lab, "master", "core-site.xml", hue, "namenode"))


def small_queue(lab):
    smaller = {f"{REPORTS}.capacity": 1, f"{REPORTS}.acl_submit_applications": "batch"}
    return queues_edited(lab, settings(smaller | {"yarn.scheduler.capacity.root.default.capacity": 99}))


@contextmanager
def small_fair_queue(lab):
    configure(lab, [FAIR.files])
    try:
        with own_baseline(lab, nullcontext()):
            smaller = "s/<weight>3/<weight>0.1/; s/<maxRunningApps>20/<maxRunningApps>1/"
            with edited(lab, "master", "fair-scheduler.xml", smaller, "resourcemanager"):
                yield
    finally:
        configure(lab)


@contextmanager
def lost_metadata(lab):
    lab.hdfs(
        "hdfs dfs -mkdir -p /listed/d /listed/closed; hdfs dfs -chmod 700 /listed/closed;"
        "hdfs dfs -put /etc/passwd /listed/f;"
        "hdfs dfs -setfacl -m user:batch:r-- /listed/f; hdfs dfs -setfattr -n user.origin -v erp /listed/f;"
        "hdfs dfsadmin -setQuota 100 /listed/d; hdfs dfsadmin -allowSnapshot /listed/d;"
        "hdfs dfs -createSnapshot /listed/d monday; hdfs ec -setPolicy -path /listed/d -policy RS-6-3-1024k;"
        f"{STORAGE} -setStoragePolicy -path /listed/d -policy COLD"
    )
    try:
        with own_baseline(lab, nullcontext(), smoke_baseline_paths="/listed"):
            lab.hdfs(
                "hdfs dfs -chown batch /listed/f; hdfs dfs -setfacl -b /listed/f; hdfs dfs -chmod 777 /listed/d;"
                "hdfs dfs -setfattr -x user.origin /listed/f; hdfs dfs -setrep 1 /listed/f;"
                "hdfs dfsadmin -clrQuota /listed/d; hdfs dfs -deleteSnapshot /listed/d monday;"
                f"hdfs ec -unsetPolicy -path /listed/d; {STORAGE} -unsetStoragePolicy -path /listed/d"
            )
            yield
    finally:
        lab.hdfs("hdfs dfs -rm -r /listed")


@contextmanager
def half_upgraded(lab):
    """The baseline is taken while worker3 has the old release. Its upgrade then restarts only the DataNode."""
    tools.unpack_release("worker3", "3.4.2")
    link = f"ln -sfn {HADOOP}/releases/hadoop-{{}} {HADOOP}/current"
    script = setting("dfs.datanode.plugins.folder", f"{HADOOP}/releases/hadoop-3.4.2/plugins")
    with edited(lab, "worker3", "hdfs-site.xml", script, "datanode"):
        lab.shell("worker3", f"{CONTROL} stop; {link.format('3.4.2')}; {CONTROL} start")
        try:
            with own_baseline(lab, nullcontext()):
                lab.shell("worker3", f"{link.format('3.5.0')}; {CONTROL} restart datanode")
                yield
        finally:
            lab.shell("worker3", f"{link.format('3.5.0')}; {CONTROL} restart nodemanager")


def few_files(lab):
    pid = f"pid=$(< {HADOOP}/data/hdfs/hadoop-hdfs-secondarynamenode.pid)"
    lower = f"{pid}; prlimit --pid $pid --nofile=$(($(ls /proc/$pid/fd | wc -l) + 12)):"
    return undone(lab, "master", lower, f"{pid}; prlimit --pid $pid --nofile=$(ulimit -Hn):", "hdfs")


def on(host, file, script, restart=""):
    return lambda lab: edited(lab, host, file, script, restart)


STORAGE = "hadoop org.apache.hadoop.hdfs.tools.StoragePolicyAdmin"
# fmt: off
FAULTS = [
    Fault("no-permissions", "permissions are switched off, by the property's old name", "baseline", "no-go", "master",
          ["dfs.permissions.enabled is false, and was true", "can read a file with mode 000"],
          on("master", "hdfs-site.xml", setting("dfs.permissions", "false"), "namenode")),
    Fault("lost-safeguards", "replication goes from 3 to 1, and the trash and a name folder are dropped", "baseline",
          "no-go", "master", ["dfs.replication is 1, and was 3", "fs.trash.interval is 0, and was 1440",
                              "the image has fewer copies"], lost_safeguards, OWN),
    Fault("lost-reserve", "one DataNode loses its reserved space", "baseline", "no-go", "worker2",
          ["dfs.datanode.du.reserved is 0, and was 1073741824"], lost_reserve, OWN),
    Fault("lost-proxy-user", "the NameNode loses a proxy user", "baseline", "go", "master",
          ["hadoop.proxyuser.hue.hosts is not set, and was worker1", "hadoop.proxyuser.hue.groups is not set"],
          lost_proxy_user, OWN),
    Fault("small-queue", "a queue goes from 10% to 1%, and gets another ACL", "baseline", "go", "master",
          [f"{REPORTS}.capacity is 1, and was 10", f"{REPORTS}.acl_submit_applications is batch, and was nobody"],
          small_queue),
    Fault("small-fair-queue", "a fair scheduler's queue loses weight and room for jobs", "baseline", "go", "master",
          ["root.etl.weight is 0.1, and was 3", "root.etl.maxRunningApps is 1, and was 20"], small_fair_queue, OWN),
    Fault("small-heap", "one DataNode gets half its heap, and `ulimit -n 1024`", "baseline", "go", "worker1",
          ["DataNode.heap_mb is 192, and was 384", "DataNode.open_files_limit is 1024, and was"],
          on("worker1", "hadoop-env.sh", "/DATANODE_OPTS/s/384m/192m/; $aulimit -n 1024", "datanode")),
    Fault("few-files", "a daemon may open only 12 more files", "health", "go", "master",
          ["files open, and may have"], few_files),
    Fault("lost-metadata", "listed paths lose owner, mode, ACL, xattr, replication, quota, snapshot and policies",
          "baseline", "no-go", "master",
          ["/listed/f:owner is batch, and was hdfs", "/listed/d:mode is 777, and was 755", "/listed/f:acl is not set",
           "/listed/f:xattrs is not set", "/listed/f:replication is 1, and was 3", "/listed/d:quotas is not set",
           "/listed/d:snapshots is not set, and was monday", "/listed/d:ec_policy is not set",
           "/listed/d:storage_policy is HOT, and was COLD"], lost_metadata, OWN),
    Fault("stale-client", "one of several clients has umask 000 and one replica", "health,baseline", "no-go", "worker3",
          ["fs.permissions.umask-mode is 000, and was 022", "dfs.replication is 1 here and 3 on the NameNode"],
          on("worker3", "hdfs-site.xml", settings({"fs.permissions.umask-mode": "000", "dfs.replication": 1})),
          {"smoke_clients_group": "hadoop_clients,hadoop_workers"}),
    Fault("waiting-script", "hadoop-env.sh is edited on one worker, with no restart", "health", "go", "worker2",
          ["the DataNode has not loaded the change to hadoop-env.sh (-Xmx64m)", "hadoop-env.sh:HDFS_DATANODE_OPTS is"],
          on("worker2", "hadoop-env.sh", "/DATANODE_OPTS/s/384m/64m/")),
    Fault("waiting-queues", "the queues are edited to sum to 145%, with no refresh", "health", "go", "master",
          ["the queues of root sum to 145%"],
          on("master", "capacity-scheduler.xml", setting(f"{REPORTS}.capacity", 55))),
    Fault("half-upgraded", "a worker's upgrade leaves a daemon running, and a setting with the old folder",
          "health,baseline", "no-go", "worker3",
          ["the NodeManager has not been restarted", "dfs.datanode.plugins.folder still names 3.4.2"],
          half_upgraded, OWN),
]
# fmt: on
