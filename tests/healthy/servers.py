"""Real servers that provisioning does not start: more NameNodes, a Router, a KMS, a timeline server and others."""

import secrets
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from faults.tools import CACHE, undone
from lab import HADOOP, WORKERS
from support import ROOT, wait_until

from .configuration import CONF

S3_NAME, S3_SECRET = secrets.token_hex(8), secrets.token_hex(16)
_SERVERS = "/opt/servers/hadoop-extras"
_OPTIONS = "--add-opens=java.base/java.lang=ALL-UNNAMED -Xmx256m"


def _java(conf):
    """Starts a class of the jars that `fetch` brings."""
    return f"java $OPTIONS -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp '{conf}:{_SERVERS}:{_SERVERS}/*'"


def fetch(name="hadoop-extras"):
    subprocess.run([ROOT / "molecule/distribution/fetch", CACHE / "lab", name], check=True)


@contextmanager
def running(lab, host, command, port, user="hdfs"):
    """Runs a server until its port is open, and ends it by its id."""
    home = f"/opt/extra-{port}"
    lab.shell(host, f"install -d -o {user} {home}")
    options = f"{_OPTIONS} -Djava.io.tmpdir={home} -Dhadoop.tmp.dir={home}"
    environment = f"HOME={home} OPTIONS='{options}'"
    lab.shell(host, f"cd {home}; export {environment}; setsid {command} &> log < /dev/null & echo $! > pid", user)
    try:
        is_open = f"kill -0 $(< {home}/pid) || {{ tail -n 40 {home}/log; exit 1; }}; ss -Hltn sport = {port}"
        wait_until(lambda: lab.shell(host, is_open), 120)
        yield
    finally:
        end = f"pid=$(< {home}/pid); kill $pid || :; timeout 30 tail -s 0.2 --pid $pid -f /dev/null || kill -KILL $pid"
        lab.shell(host, f"{end}; rm -r {home}")


def _defined(properties):
    return " ".join(shlex.quote(f"-D{name}={value}") for name, value in properties.items())


def second_namenode_storage(lab):
    cluster = lab.namenode("NameNodeInfo")["ClusterId"]
    own = {"fs.defaultFS": "hdfs://worker1:8020", "dfs.namenode.name.dir": "/opt/ns2"}
    lab.shell("worker1", "install -d -o hdfs /opt/ns2")
    lab.shell("worker1", f"hdfs namenode {_defined(own)} -format -clusterId {cluster} -force", "hdfs")
    return undone(lab, "worker1", ":", "rm -r /opt/ns2")


@contextmanager
def second_nameservice(lab):
    own = {"dfs.nameservice.id": "ns2", "dfs.namenode.name.dir": "/opt/ns2"}
    with running(lab, "worker1", f"hdfs namenode {_defined(own)}", 9870):
        # They may remember an earlier block pool.
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda host: lab.control(host, "restart datanode"), WORKERS))
        lab.wait_until_ready()
        wait_until(lambda: lab.namenode("FSNamesystemState", "worker1").get("NumLiveDataNodes", 0) >= 2, 90)
        lab.hdfs("hdfs dfs -Dfs.permissions.umask-mode=000 -mkdir hdfs://worker1:8020/data; sleep 3")
        yield


def router_admin(lab, arguments):
    command = f"{_java(CONF)} org.apache.hadoop.hdfs.tools.federation.RouterAdmin {arguments}"
    return lab.shell("master", command, "hdfs", check=False)


@contextmanager
def router(lab):
    fetch()
    own = {
        "default.nameserviceId": "ns1",
        "monitor.namenode": "ns1,ns2",
        "monitor.localnamenode.enable": "false",
        "store.driver.class": "org.apache.hadoop.hdfs.server.federation.store.driver.impl.StateStoreFileImpl",
        "store.driver.file.directory": "/opt/extra-50071/store",
        "cache.ttl": "2s",
        "safemode.extension": "1s",
        "safemode.checkperiod": "1s",
    }
    lines = "".join(f'<property name="dfs.federation.router.{name}" value="{value}"/>' for name, value in own.items())
    package = "org.apache.hadoop.hdfs"
    conf = "/opt/router-conf"
    do = f"cp -a {CONF} {conf}; echo '<configuration>{lines}</configuration>' > {conf}/hdfs-rbf-site.xml"
    command = f"{_java(conf)} {package}.server.federation.router.DFSRouter"
    with undone(lab, "master", do, f"rm -r {conf}"), running(lab, "master", command, 50071):
        wait_until(lambda: "Success" in router_admin(lab, "-add /data ns2 /data"), 60)
        wait_until(lambda: lab.shell("master", "hdfs dfs -ls -d hdfs://master:8888/tmp", "tester", check=False), 60)
        yield


@contextmanager
def kms(lab):
    fetch()
    conf = "/opt/kms-conf"
    site = '<property name="hadoop.kms.key.provider.uri" value="jceks://file@/opt/extra-9600/keys"/>'
    acls = '<property name="default.key.acl.ALL" value="*"/>'
    acls = "".join(acls.replace("ALL", each) for each in ("MANAGEMENT", "GENERATE_EEK", "DECRYPT_EEK", "READ"))
    acls += '<property name="hadoop.kms.blacklist.DECRYPT_EEK" value="hdfs"/>'
    do = f"mkdir {conf}; cd {conf}; cp {CONF}/log4j.properties kms-log4j.properties; cp {CONF}/core-site.xml .; "
    do += "; ".join(
        f"echo '<configuration>{v}</configuration>' > kms-{k}.xml" for k, v in (("site", site), ("acls", acls))
    )
    command = f"{_java(conf)} -Dkms.config.dir={conf} -Dkms.log.dir=$HOME -Dlog4j.configuration=kms-log4j.properties"
    command += " org.apache.hadoop.crypto.key.kms.server.KMSWebServer"
    with undone(lab, "master", do, f"rm -r {conf}"), running(lab, "master", command, 9600):
        yield


@contextmanager
def object_store(lab):
    fetch("s3")
    server = f"env AWS_ACCESS_KEY_ID={S3_NAME} AWS_SECRET_ACCESS_KEY={S3_SECRET} /opt/servers/s3/server/bin/weed server"
    server += " -dir=. -ip=127.0.0.1 -s3 -s3.ip.bind=0.0.0.0 -master.telemetry=false -master.volumeSizeLimitMB=100"
    make = f"curl -sf --aws-sigv4 aws:amz:us-east-1:s3 -u {S3_NAME}:{S3_SECRET} -X PUT master:8333/bucket && echo made"
    with running(lab, "master", server, 8333):
        wait_until(lambda: lab.shell("master", make, check=False), 20)
        yield


def timeline_server(lab):
    name = "org.apache.hadoop.yarn.server.applicationhistoryservice.ApplicationHistoryServer"
    store = "org.apache.hadoop.yarn.server.timeline.MemoryTimelineStore"
    own = {"yarn.timeline-service.hostname": "master", "yarn.timeline-service.store-class": store}
    command = f'env HADOOP_CLIENT_OPTS="$OPTIONS" yarn {name} {_defined(own)}'
    return running(lab, "master", command, 8188, "yarn")


def removed_worker(lab):
    """A NodeManager that registers from a loopback address of the master, and is shut down."""
    own = {
        "yarn.nodemanager.hostname": "removed",
        "yarn.nodemanager.bind-host": "127.0.0.9",
        "yarn.nodemanager.local-dirs": "/opt/extra-8042/local",
        "yarn.nodemanager.log-dirs": "/opt/extra-8042/logs",
    }
    lab.shell("master", "grep -q removed /etc/hosts || echo 127.0.0.9 removed >> /etc/hosts")
    with running(lab, "master", f"yarn nodemanager {_defined(own)}", 8042, "yarn"):
        lab.wait_until_ready(4)
    lab.wait_until_ready()
    assert lab.resourcemanager("metrics")["clusterMetrics"]["shutdownNodes"] == 1
    return undone(lab, "master", ":", f"{HADOOP}/control restart resourcemanager")
