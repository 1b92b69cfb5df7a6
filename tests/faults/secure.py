"""The faults of the scenario `secure`. A host of `master` stands for either master."""

import os
import subprocess
from contextlib import contextmanager

from healthy.configuration import configure
from lab import HADOOP
from support import ROOT

from .fault import Fault
from .tools import CACHE, IN_THE_SMALL_QUEUE, client_with, edited, full_queue, setting, stopped, undone

WITHOUT_KEYTAB = {"smoke_principal": "", "smoke_keytab": ""}


def standby_stopped(daemon):
    def context(lab):
        (host,) = [host for host, state in lab.states()[daemon].items() if state == "standby"]
        return stopped(lab, host, daemon)

    return context


@contextmanager
def standby_in_safe_mode(lab):
    (host,) = [host for host, state in lab.states()["namenode"].items() if state == "standby"]
    lab.hdfs(f"hdfs dfsadmin -fs hdfs://{host}:8020 -safemode enter")
    try:
        yield
    finally:
        lab.hdfs(f"hdfs dfsadmin -fs hdfs://{host}:8020 -safemode leave")


def work_not_preserved(lab):
    (host,) = [host for host, state in lab.states()["resourcemanager"].items() if state == "standby"]
    script = setting("yarn.resourcemanager.work-preserving-recovery.enabled", "false")
    return edited(lab, host, "yarn-site.xml", script, "resourcemanager")


@contextmanager
def no_rollback_image(lab):
    """It is the standby that writes the image."""
    with standby_stopped("namenode")(lab):
        lab.hdfs("hdfs dfsadmin -rollingUpgrade prepare")
        try:
            yield
        finally:
            lab.hdfs("hdfs dfsadmin -rollingUpgrade finalize")


def emptied_journal(lab):
    folder, restart = f"{HADOOP}/data/hdfs/journal", f"{HADOOP}/control restart journalnode"
    stop = f"{HADOOP}/control stop journalnode"
    undo = f"{stop}; rm -rf {folder}; mv {folder}.kept {folder}; {restart}"
    return undone(lab, "worker2", f"{stop}; mv {folder} {folder}.kept; {restart}", undo)


def rekeyed(lab):
    keytab = "/home/tester/tester.keytab"
    undo = f"rm {keytab}; kadmin.local ktadd -norandkey -k {keytab} tester; chown tester {keytab}"
    return undone(lab, "master", "kadmin.local change_password -randkey tester", undo)


def no_ticket(lab):
    return undone(lab, "master", "kdestroy", "kinit -kt ~/tester.keytab tester", "tester")


@contextmanager
def no_kerberos(lab):
    simple = dict.fromkeys(["hadoop.security.authentication", "hadoop.http.authentication.type"], "simple")
    try:
        configure(lab, [{"core-site.xml": simple}])
        yield
    finally:
        configure(lab)


def certificate(days, authority):
    @contextmanager
    def context(lab):
        password = {"STORE_PASSWORD": (CACHE / "lab/keystore-password").read_text().strip()}
        issue = [ROOT / "molecule/secure/equip", "keystore", "worker3", "other.p12", str(days), authority]
        subprocess.run(issue, check=True, env=os.environ | password)
        with edited(lab, "worker3", "ssl-server.xml", "s/keystore.p12/other.p12/", "datanode"):
            yield

    return context


# fmt: off
FAULTS = [
    Fault("standby-namenode", "the standby NameNode is stopped", "health,hdfs", "no-go", "master",
          ["the NameNode does not answer, so HDFS has no standby"], standby_stopped("namenode"), nodemanagers=None),
    Fault("standby-safe-mode", "the standby NameNode is put in safe mode, before a drill", "health,failover", "no-go",
          "master", ["the standby NameNode is in safe mode", "or a standby that could take over"], standby_in_safe_mode,
          {"smoke_allow_failover": True, "smoke_skip_tags": "yarn"}, nodemanagers=None),
    Fault("no-rollback-image", "a rolling upgrade is prepared while the standby is stopped", "health", "no-go", "",
          ["no rollback image exists", "not possible: the rolling upgrade has no"],
          no_rollback_image, nodemanagers=None),
    Fault("journal-down", "one JournalNode is stopped", "health", "no-go",
          "worker1", ["the JournalNode does not answer"], lambda lab: stopped(lab, "worker1", "journalnode")),
    Fault("empty-journal", "one JournalNode's folder is emptied", "nodes", "no-go",
          "worker2", ["the JournalNode takes no edits"], emptied_journal),
    Fault("no-controller", "one failover controller is stopped", "health", "no-go",
          "master2", ["the failover controller does not listen"], lambda lab: stopped(lab, "master2", "zkfc")),
    Fault("pinned-client", "the client names one NameNode", "health", "no-go", "master",
          ["the client is pinned to one NameNode"],
          lambda lab: client_with(lab, "sed -i s,hdfs://cluster,hdfs://master:8020, core-site.xml")),
    Fault("standby-manager", "the standby ResourceManager is stopped", "health", "no-go", "master",
          ["the ResourceManager does not answer, so YARN has no standby"], standby_stopped("resourcemanager"),
          nodemanagers=None),
    Fault("work-not-preserved", "the standby ResourceManager would not keep containers, before a drill", "failover",
          "no-go", "master", ["a failover would kill every running container"], work_not_preserved,
          {"smoke_allow_failover": True, "smoke_tags": "yarn"}),
    Fault("queue-full", "another job fills the queue", "nodes", "incomplete",
          "master", ["no room for a job in 110 s"], full_queue, IN_THE_SMALL_QUEUE),
    Fault("rekeyed", "the principal gets a new key while its ticket is cached", "default", "incomplete",
          "master", ["tester@LAB.TEST cannot log in with"], rekeyed),
    Fault("no-ticket", "the account has no ticket and no keytab is set", "default", "incomplete",
          "master", ["tester has no valid Kerberos ticket"], no_ticket, WITHOUT_KEYTAB),
    Fault("no-kerberos", "Kerberos is switched off everywhere", "baseline", "no-go", "master",
          ["hadoop.security.authentication is simple, and was kerberos", "answers a caller without a Kerberos ticket"],
          no_kerberos),
    Fault("untrusted", "one DataNode's certificate is from another authority", "health", "no-go",
          "worker3", ["is not trusted: SSL certificate problem"], certificate(365, "stranger")),
    Fault("expiring", "one DataNode's certificate has 10 days left", "health", "go",
          "worker3", ["expires in 9 days"], certificate(10, "ca")),
]
# fmt: on
BY_NAME = {fault.name: fault for fault in FAULTS}
