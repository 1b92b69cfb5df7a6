"""The healthy sites of the scenario `default`."""

import json
from contextlib import contextmanager

from faults import tools
from faults.tools import undone
from lab import HADOOP, WORKERS
from support import ROOT

from . import servers
from .configuration import CLIENT_CONF
from .site import Setup, Site

CORE, HDFS, YARN, MAPRED, QUEUES = (
    f"{name}.xml" for name in ("core-site", "hdfs-site", "yarn-site", "mapred-site", "capacity-scheduler")
)
ROOT_QUEUE = "yarn.scheduler.capacity.root"
SCHEDULERS = "org.apache.hadoop.yarn.server.resourcemanager.scheduler"
CODECS = "org.apache.hadoop.io.compress"
STAGING = "yarn.app.mapreduce.am.staging-dir"
JOB = "pi 5 5 says 3.68"


def as_superuser(do, undo):
    return lambda lab: undone(lab, "master", do, undo, "hdfs")


@contextmanager
def included_by_url(lab):
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="http://127.0.0.1:8000/%s"/>'
    script = f"mkdir /opt/served; cd {CLIENT_CONF}; for name in core-site.xml mapred-site.xml; do mv $name /opt/served;"
    script += f" printf '<configuration>{include}</configuration>' $name > $name; done"
    server = "python3 -m http.server --bind 127.0.0.1 --directory /opt/served 8000"
    with undone(lab, "master", script, "rm -r /opt/served"), servers.running(lab, "master", server, 8000):
        yield


@contextmanager
def aliases(lab):
    """Writes an inventory whose names are not the hosts' own."""

    def group(names):
        return {"hosts": {alias: {"ansible_host": name} for alias, name in names.items()}}

    folder = lab.folder / "aliases"
    folder.mkdir(exist_ok=True)
    workers = {f"dn{name[-1]}": name for name in WORKERS}
    groups = {"hadoop_clients": {"edge": "master"}, "hadoop_masters": {"edge": "master"}, "hadoop_workers": workers}
    (folder / "hosts.json").write_text(json.dumps({name: group(names) for name, names in groups.items()}))
    (folder / "group_vars").symlink_to(ROOT / "molecule/shared/inventory/group_vars")
    try:
        yield
    finally:
        (folder / "group_vars").unlink()


def tmp_replaced(do, undo=""):
    return as_superuser(
        f"hdfs dfs -mv /tmp /kept; {do}", f"{undo}hdfs dfs -rm -r -f -skipTrash /tmp; hdfs dfs -mv /kept /tmp"
    )


def late_heartbeat(lab):
    """The run reads the NameNode between the 30th and the 40th second of the pause."""
    pid = f"$(< {HADOOP}/data/hdfs/hadoop-hdfs-datanode.pid)"
    pause = f"kill -STOP {pid}; (sleep 40; kill -CONT {pid}) &> /dev/null & sleep 29"
    return undone(lab, "worker2", pause, f"kill -CONT {pid}")


def framework_archive(lab):
    """It has MapReduce's own jars. The rest comes from the workers."""
    pack = f"tar -chC {SHARE}/mapreduce . | hdfs dfs -put - /apps/mr.tar"
    return undone(lab, "master", f"hdfs dfs -mkdir /apps; {pack}", "hdfs dfs -rm -r -skipTrash /apps", "hdfs")


def labelled(lab):
    mapping = " ".join(f"{name}=CORE" for name in WORKERS)
    lab.shell("master", "yarn rmadmin -addToClusterNodeLabels 'CORE(exclusive=false)'", "yarn")
    undo = "yarn rmadmin -removeFromClusterNodeLabels CORE"
    return undone(lab, "master", f"yarn rmadmin -replaceLabelsOnNode '{mapping}'", undo, "yarn")


ALIASES = {"inventory": "aliases"}
FEDERATION = Setup(
    "two nameservices that share their DataNodes",
    {
        HDFS: {
            "dfs.nameservices": "ns1,ns2",
            "dfs.namenode.rpc-address.ns1": "master:8020",
            "dfs.namenode.http-address.ns1": "master:9870",
            "dfs.namenode.secondary.http-address.ns1": "master:9868",
            "dfs.namenode.rpc-address.ns2": "worker1:8020",
            "dfs.namenode.http-address.ns2": "worker1:9870",
        }
    },
    before=servers.second_namenode_storage,
    context=servers.second_nameservice,
)
BOTH = ("/", "hdfs://worker1:8020/")
MOUNTS = {
    f"fs.viewfs.mounttable.site.link./{name}": f"hdfs://master:8020/{name}"
    for name in ("tmp", "user", "app-logs", "job-history")
}
SHARE, S3_JARS = f"{HADOOP}/current/share/hadoop", "/opt/servers/s3/*"
S3 = {
    "endpoint": "http://master:8333",
    "endpoint.region": "us-east-1",
    "path.style.access": True,
    "access.key": servers.S3_NAME,
    "secret.key": servers.S3_SECRET,
    "fast.upload.buffer": "array",
    "input.stream.type": "classic",
}
ACLS = {
    CORE: {"hadoop.security.authorization": True},
    YARN: {"yarn.acl.enable": True, "yarn.admin.acl": "yarn,hdfs"},
}
FAIR = Setup(
    "the fair scheduler, with an allocation file",
    {
        YARN: {
            "yarn.resourcemanager.scheduler.class": f"{SCHEDULERS}.fair.FairScheduler",
            "yarn.scheduler.increment-allocation-mb": 128,
        },
        "fair-scheduler.xml": '<allocations><queue name="etl"><weight>3</weight><maxRunningApps>20</maxRunningApps>'
        "<aclSubmitApps>etl</aclSubmitApps></queue><queueMaxAppsDefault>50</queueMaxAppsDefault></allocations>",
    },
)
PREEMPTING = {
    YARN: {"yarn.resourcemanager.scheduler.monitor.enable": True},
    QUEUES: {f"{ROOT_QUEUE}.reports.user-limit-factor": 20},
}

# fmt: off
SITES = [
    Site("edge-node", [
        Setup("hadoop-env.sh prints, and overwrites the classpath and the client's options", source="Bigtop",
              on_client={"hadoop-env.sh": "echo Welcome\nexport HADOOP_CLASSPATH=/usr/lib/tools.jar\n"
                                          f"export HADOOP_CLIENT_OPTS=-Xmx512m HADOOP_CONF_DIR={CLIENT_CONF}"}),
        Setup("the site files include a URL", context=included_by_url),
        Setup("jobs stage in `/user`, and the account has no home", source="Bigtop",
              on_client={MAPRED: {STAGING: "/user"}}),
        Setup("the login shell is tcsh",
              context=lambda lab: undone(lab, "master", "usermod -s /bin/tcsh tester", "usermod -s /bin/bash tester"),
              options={"smoke_environment": {"HADOOP_CONF_DIR": CLIENT_CONF, "HADOOP_HOME": f"{HADOOP}/current"}}),
        Setup("erasure coding is the policy of `/`", context=as_superuser(
              "hdfs ec -enablePolicy -policy XOR-2-1-1024k; hdfs ec -setPolicy -path / -policy XOR-2-1-1024k;"
              "hdfs dfs -put /etc/passwd /striped", "hdfs dfs -rm /striped; hdfs ec -unsetPolicy -path /")),
        Setup("the client uses the trash", source="Ambari", on_client={CORE: {"fs.trash.interval": 360}}),
        Setup("short-circuit reads are on, without the native library", source="Bigtop, Ambari",
              on_client={HDFS: {"dfs.client.read.shortcircuit": True, "dfs.domain.socket.path": "/var/lib/dn_socket"}}),
        Setup("`io.compression.codecs` lists Hadoop's own", source="Bigtop, Ambari", on_client={CORE: {
              "io.compression.codecs": ",".join(f"{CODECS}.{name}Codec" for name in ("Gzip", "BZip2", "Snappy"))}}),
    ], passes=("an erasure-coded file comes back", "an appended file has both parts"), has_baseline=True),
    Site("limited", [
        Setup("inventory names are aliases, under `--limit`", context=aliases,
              options=ALIASES | {"arguments": ["--limit=edge,dn1"]}),
        Setup("`smoke_hdfs_dir` is a URI under another of the NameNode's names",
              options={"smoke_hdfs_dir": "hdfs://10.89.77.10:8020/tmp"}),
        Setup("a worker that autoscaling removed is still listed", context=servers.removed_worker),
    ], is_partial=True, says="removed: the NodeManager is gone", has_baseline=True),
    Site("declared-down", [
        Setup("inventory names are aliases, and one is in `smoke_down_hosts`", context=aliases,
              during=lambda lab: tools.stopped(lab, "worker3", "nodemanager"),
              options=ALIASES | {"smoke_down_hosts": "dn3"}),
    ], nodes="3 of 3 DataNodes proved; 2 of 3 NodeManagers proved", says="dn3: declared down",
        is_partial=True),
    Site("queue-full", [
        Setup("others' jobs fill the queue", during=tools.full_queue, options={"smoke_queue": "reports"}),
    ], "incomplete", "no room for a job", nodes="3 of 3 DataNodes proved", seconds=160),
    Site("node-full", [
        Setup("preemption is on, and another queue is over its share", PREEMPTING, source="Ambari"),
        Setup("one node is full of long-running containers", during=tools.full_node),
    ], says="other containers left no room", nodes="3 of 3 DataNodes proved; 2 of 3 NodeManagers proved",
        is_partial=True),
    Site("apache-defaults", [
        Setup("HDFS has no `/tmp`, and the account has a home", source="Apache", on_client={MAPRED: {STAGING: "/user"}},
              context=tmp_replaced("hdfs dfs -mkdir /user/tester; hdfs dfs -chown tester /user/tester",
                                   "hdfs dfs -rm -r /user/tester; ")),
        Setup("default heartbeats, container sizes and limit on ApplicationMasters", source="Apache", files={
              YARN: {"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": None,
                     "yarn.scheduler.minimum-allocation-mb": None},
              QUEUES: {"yarn.scheduler.capacity.maximum-am-resource-percent": None,
                       "yarn.scheduler.capacity.node-locality-delay": None}},
              on_client={MAPRED: dict.fromkeys(["yarn.app.mapreduce.am.resource.mb", "mapreduce.map.memory.mb",
                         "mapreduce.reduce.memory.mb", "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms"])}),
        Setup("one DataNode's heartbeat is 40 s late, once", during=late_heartbeat),
    ]),
    Site("labels", [
        Setup("every node has a label that is not exclusive", source="EMR", context=labelled, files={
              YARN: {"yarn.node-labels.enabled": True, "yarn.node-labels.fs-store.root-dir": f"file://{HADOOP}/data/yarn/labels"},
              QUEUES: {f"{ROOT_QUEUE}{queue}.accessible-node-labels{key}": value for queue in ("", ".default")
                       for key, value in (("", "*"), (".CORE.capacity", 100))}},
              on_client={MAPRED: {"mapreduce.job.am.node-label-expression": "CORE"}}),
        Setup("the scheduler counts cores", {QUEUES: {"yarn.scheduler.capacity.resource-calculator":
              "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"}}, source="TDP"),
    ], has_baseline=True),
    Site("fair", [
        FAIR,
        Setup("output is compressed, and logs are aggregated while jobs run", {
              YARN: {"yarn.nodemanager.log-aggregation.roll-monitoring-interval-seconds": 3600},
              MAPRED: {"mapreduce.output.fileoutputformat.compress": True, "mapreduce.map.output.compress": True}}),
        Setup("NodeManagers keep their state for a restart", {YARN: {"yarn.nodemanager.recovery.enabled": True,
              "yarn.nodemanager.recovery.dir": f"{HADOOP}/data/yarn/recovery"}}, source="Ambari, TDP"),
        Setup("aggregated logs are compressed", {YARN: {"yarn.nodemanager.log-aggregation.compression-type": "gz"}},
              source="Ambari"),
    ], has_baseline=True),
    Site("framework", [
        Setup("jobs get MapReduce from an archive in HDFS", source="Ambari, TDP", context=framework_archive, on_client={
              MAPRED: {"mapreduce.application.framework.path": "/apps/mr.tar#mr",
                       "mapreduce.application.classpath": "$PWD/mr/*,"
                       + ",".join(f"{SHARE}/{each}/*" for each in ("common", "common/lib", "hdfs", "yarn"))}}),
        Setup("jobs store their history in a timeline server", source="Ambari", context=servers.timeline_server,
              on_client={YARN: {"yarn.timeline-service.enabled": True, "yarn.timeline-service.hostname": "master"},
                         MAPRED: {"mapreduce.job.emit-timeline-data": True}}),
    ], passes=("the timeline server that jobs need answers",)),
    Site("locked-down", [
        Setup("service authorization and YARN's ACLs are on", ACLS, source="Bigtop, TDP"),
        Setup("job ACLs are on", {MAPRED: {"mapreduce.cluster.acls.enabled": True}}),
        Setup("users see only their own applications", {YARN: {"yarn.resourcemanager.display.per-user-apps": True}},
              source="Ambari"),
        Setup("HTTP refuses anonymous callers", source="Bigtop", files={CORE: {
              "hadoop.http.filter.initializers": "org.apache.hadoop.security.AuthenticationFilterInitializer",
              "hadoop.http.authentication.simple.anonymous.allowed": False}}),
        Setup("only the NameNode knows its limits on replication and block size", on_daemons={HDFS: {
              "dfs.namenode.replication.min": 2, "dfs.replication.max": 3, "dfs.namenode.safemode.replication.min": 1,
              "dfs.namenode.fs-limits.min-block-size": 3000000}}),
        Setup("`/tmp` is an encryption zone, whose keys the DataNodes may not have", before=servers.kms,
              files={CORE: {"hadoop.security.key.provider.path": "kms://http@master:9600/kms"}},
              context=tmp_replaced("hadoop org.apache.hadoop.crypto.key.KeyShell create zone; hdfs dfs -mkdir /tmp;"
                                   "hdfs crypto -createZone -keyName zone -path /tmp;"
                                   "hdfs dfs -mkdir -p /tmp/hadoop-yarn/staging; hdfs dfs -chmod -R 1777 /tmp")),
        Setup("blocks need access tokens, and access times are not kept", source="Ambari",
              files={HDFS: {"dfs.block.access.token.enable": True, "dfs.namenode.accesstime.precision": 0}}),
    ], passes=("WebHDFS stores a file, and every DataNode serves it",), has_baseline=True),
    Site("jmx-for-admins", [
        Setup("only administrators may read JMX", {CORE: ACLS[CORE] | {
              "hadoop.security.instrumentation.requires.admin": True,
              "hadoop.http.filter.initializers": "org.apache.hadoop.security.AuthenticationFilterInitializer"},
              HDFS: {"dfs.cluster.administrators": "hdfs"}, YARN: ACLS[YARN]}),
    ], "incomplete", "dfs.cluster.administrators", nodes="3 of 3 NodeManagers proved", passes=(JOB,)),
    Site("queue-acl", [
        Setup("the queue's ACL does not allow this account", {YARN: ACLS[YARN], QUEUES: {
              f"{ROOT_QUEUE}{queue}.acl_{right}": "batch" for queue in ("", ".default")
              for right in ("submit_applications", "administer_queue")}}),
    ], "incomplete", "set smoke_queue", nodes="3 of 3 DataNodes proved"),
    Site("federation", [
        FEDERATION,
        Setup("the client has no mount table, and both have a `/tmp`", context=lambda lab: tools.undone(
              lab, "master", "hdfs dfs -Dfs.permissions.umask-mode=000 -mkdir hdfs://worker1:8020/tmp", ":", "hdfs")),
    ], says="2 of 2 NameNodes up", file_systems=BOTH, passes=("the client can write to each nameservice",)),
    Site("viewfs", [
        FEDERATION,
        Setup("the client sees both through ViewFs", on_client={CORE: MOUNTS | {
              "fs.defaultFS": "viewfs://site", "fs.viewfs.mounttable.site.link./data": "hdfs://worker1:8020/data"}}),
    ], says="2 of 2 NameNodes up", file_systems=BOTH, passes=("WebHDFS stores a file, and every DataNode serves it",),
        has_baseline=True),
    Site("router", [
        FEDERATION,
        Setup("the client knows only a Router", context=servers.router, on_client={
              CORE: {"fs.defaultFS": "hdfs://master:8888"}, HDFS: dict.fromkeys(FEDERATION.files[HDFS])}),
    ], says="1 of 1 Router up", file_systems=BOTH, passes=("every DataNode serves each nameservice",),
        has_baseline=True),
    Site("object-store", [
        Setup("`fs.defaultFS` is an object store, and HDFS is beside it", before=servers.object_store, files={
              CORE: {f"fs.s3a.{name}": value for name, value in S3.items()},
              "hadoop-env.sh": f"export HADOOP_CLASSPATH='{S3_JARS}'"}, on_client={
              CORE: {"fs.defaultFS": "s3a://bucket"}, HDFS: {"dfs.namenode.rpc-address": "master:8020"},
              YARN: {"yarn.nodemanager.remote-app-log-dir": "hdfs://master:8020/app-logs"},
              MAPRED: {STAGING: "s3a://bucket/staging",
                       "mapreduce.jobhistory.intermediate-done-dir": "hdfs://master:8020/job-history/new",
                       "mapreduce.application.classpath": f"{SHARE}/mapreduce/*,{S3_JARS}"}}),
    ], says="s3a://bucket"),
]
# fmt: on
BY_NAME = {site.name: site for site in SITES}
