"""The healthy sites of the scenario `secure`."""

from contextlib import contextmanager

from faults.tools import undone
from lab import HADOOP
from support import wait_until

from . import servers
from .default import CORE, HDFS, MAPRED, YARN
from .site import Setup, Site

KEYTAB = "/home/tester/tester-x.keytab"
PROVIDER = "org.apache.hadoop.hdfs.server.namenode.ha.ObserverReadProxyProvider"


def second_principal(lab):
    do = f"kadmin.local addprinc -randkey tester-x; kadmin.local ktadd -k {KEYTAB} tester-x; chown tester {KEYTAB}"
    return undone(lab, "master", do, f"kadmin.local delprinc tester-x; rm {KEYTAB}")


@contextmanager
def observer(lab):
    command = "hdfs namenode -Ddfs.ha.namenode.id=nn3 -Ddfs.namenode.name.dir=/opt/nn3"
    with undone(lab, "worker3", "install -d -o hdfs /opt/nn3", "rm -r /opt/nn3"):
        lab.shell("worker3", f"{command} -bootstrapStandby -nonInteractive", "hdfs")
        with servers.running(lab, "worker3", command, 9871):
            wait_until(lambda: lab.namenode("NameNodeInfo", "worker3").get("Safemode") == "", 120)
            lab.hdfs("echo Y | hdfs haadmin -transitionToObserver --forcemanual nn3")
            wait_until(lambda: lab.namenode("FSNamesystemState", "worker3")["NumLiveDataNodes"] == 3, 60)
            yield


@contextmanager
def long_checkpoint(lab):
    """The standby writes its next image to a pipe that nobody reads, until it is restarted."""
    (standby,) = [host for host, state in lab.states()["namenode"].items() if state == "standby"]
    folder, last = f"{HADOOP}/data/hdfs/name/current", lab.namenode("FSNamesystem", standby)["LastWrittenTransactionId"]
    pipes = f"mkfifo -m 666 $(printf '{folder}/fsimage.ckpt_%019d ' $(seq {last} {last + 2000}))"
    undo = f"{HADOOP}/control stop namenode; find {folder} -type p -delete; {HADOOP}/control start namenode"
    with undone(lab, standby, pipes, undo):
        lab.hdfs("hdfs dfs -touchz /edit; hdfs dfs -rm /edit")
        wait_until(lambda: lab.namenode("FSNamesystem", standby)["MillisSinceLastLoadedEdits"] > 50_000, 180)
        yield


# fmt: off
SITES = [
    Site("default-web", [
        Setup("Kerberos, with the default authentication on the web", source="Bigtop", files={CORE: dict.fromkeys([
              "hadoop.http.authentication.type", "hadoop.http.filter.initializers"])}),
        Setup("ACLs are on, and the web lists only a user's own applications", {
              MAPRED: {"mapreduce.cluster.acls.enabled": True},
              YARN: {"yarn.acl.enable": True, "yarn.admin.acl": "yarn,hdfs",
                     "yarn.webapp.filter-entity-list-by-user": True}}),
    ], warning="WebHDFS asks for a ticket"),
    Site("simple-web", [
        Setup("Kerberos and high availability, and HTTP wants a name but no ticket", {CORE: {
              "hadoop.http.authentication.type": "simple",
              "hadoop.http.authentication.simple.anonymous.allowed": False}}),
        Setup("`auth_to_local` maps `tester-x` to `tester`", before=second_principal,
              files={CORE: {"hadoop.security.auth_to_local": "RULE:[1:$1](tester-x)s/-x//\nDEFAULT"}},
              options={"smoke_principal": "tester-x@LAB.TEST", "smoke_keytab": KEYTAB}),
    ], warning="WebHDFS asks for a ticket", passes=("every JournalNode takes edits",)),
    Site("observer", [
        Setup("three NameNodes, and the client reads from an observer", context=observer, files={HDFS: {
              "dfs.ha.namenodes.cluster": "nn1,nn2,nn3", "dfs.namenode.rpc-address.cluster.nn3": "worker3:8020",
              "dfs.namenode.https-address.cluster.nn3": "worker3:9871", "dfs.ha.tail-edits.in-progress": True,
              "dfs.ha.tail-edits.period": "500ms", "dfs.namenode.state.context.enabled": True}},
              on_client={HDFS: {"dfs.client.failover.proxy.provider.cluster": PROVIDER}}),
    ], says="3 of 3 NameNodes up", has_baseline=True),
    Site("long-checkpoint", [
        Setup("a standby's checkpoint takes many times as long as it may go without edits", during=long_checkpoint,
              files={HDFS: {"dfs.namenode.checkpoint.period": 600, "dfs.namenode.checkpoint.txns": 1,
                            "dfs.namenode.checkpoint.check.period": 5}}),
    ]),
]
# fmt: on
BY_NAME = {site.name: site for site in SITES}
