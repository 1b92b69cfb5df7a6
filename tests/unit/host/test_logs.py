"""Daemons' logs. The recorded one is cut from a DataNode's that was stopped, and then found its port taken."""

import os
from pathlib import Path

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import disk_space, log_entries, log_files

LOG = Path(recorded.__file__).with_name("datanode.log.txt").read_text()
STOPPED = LOG[: LOG.rindex("\n", 0, LOG.rindex("STARTUP_MSG: \n"))]
RUNNING = LOG[: LOG.index("\n", LOG.index("NativeCodeLoader"))] + "\n"
# The layouts of Apache, Ambari and Cloudera Manager, and that of Hadoop's console.
LAYOUTS = [
    "2027-01-04 10:00:00,001 {} org.apache.hadoop.hdfs.{}: {}\n",
    "2027-01-04 10:00:00,001 {:5} hdfs.{} (Some.java:run(12)) - {}\n",
    "2027-01-04T10:00:00,001 [main] {} hdfs.{}: {}\n",
    "27/01/04 10:00:00 {} hdfs.{}: {}\n",
]


def logged(message, level="ERROR", logger="DataNode"):
    return LAYOUTS[0].format(level, logger, message)


def test_the_last_start_ended_with_its_root_cause():
    ending = log_entries.ending(LOG, "")
    line = "BindException: Address already in use (datanode.DataNode: Exception in secureMain)"
    assert (ending["time"], ending["line"]) == ("2027-01-04 13:49:50", line)


def test_a_signal_counts_before_the_errors_that_stopping_makes():
    assert log_entries.ending(STOPPED + "\n" + logged("interrupted"), "")["line"].endswith("SIGNAL 15: SIGTERM")


def test_an_error_is_not_fatal_if_the_daemon_did_not_shut_down():
    assert log_entries.ending(RUNNING + logged("a disk is slow"), "")["line"] == ""


def test_a_jvm_that_did_not_start_counts_before_the_earlier_log():
    refusal = "Unrecognized VM option 'UseConcMarkSweepGC'"
    assert log_entries.ending(STOPPED, f"{refusal}\nError: Could not create the JVM.\n")["line"] == refusal


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_warnings_and_above_are_read_and_never_audits(layout):
    lines = [("INFO", "A", "a"), ("WARN", "B", "b"), ("WARN", "FSNamesystem.audit", "c"), ("FATAL", "D", "d")]
    found = log_entries.entries("cut off\n" + "".join(layout.format(*each) for each in lines))
    assert [(each.level, each.text[-1]) for each in found] == [("WARN", "b"), ("FATAL", "d")]


def test_errors_that_differ_in_particulars_are_one_kind_with_its_first_time():
    messages = [
        "worker1:9866:DataXceiver error, src: /10.0.0.1:4711 block BP-1-10.0.0.1-2:blk_1073741825_1001",
        "dn7.example.com:1004:DataXceiver error, src: /10.0.3.77:80 block BP-7-10.9.0.1-3:blk_1073749999_9",
    ]
    log = logged(messages[0]) + logged(messages[1]).replace("10:00:00", "11:00:00") + logged("the disk is gone")
    kinds = log_entries.errors(log_entries.entries(log))
    assert [each["first"] for each in kinds] == ["2027-01-04 10:00:00"] * 2
    assert not any(character.isdigit() for character in kinds[0]["signature"])


def test_a_datanodes_list_of_its_disks_does_not_crowd_out_its_message():
    portrait = f"DataNode{{data=FSDataset{{dirpath='[{'/grid/1/hdfs, ' * 60}]'}}, xmitsInProgress=0}}:"
    assert log_entries.entries(logged(f"{portrait}Exception transferring"))[0].line.endswith(": Exception transferring")


def test_an_error_of_an_earlier_start_has_only_its_signature():
    assert [bool(each["first"]) for each in log_entries.errors(log_entries.entries(LOG))] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "GET /webhdfs/v1/a?op=OPEN&delegation=qzxmark",
        "https://h/a?X-Amz-Signature=qzxmark&b=1",
        "Authorization: Negotiate YIIqzxmarkYII=",
        'Cookie: hadoop.auth="u=a&s=qzxmark"',
        "jdbc:mysql://hive:qzxmark@db/meta",
        "bad password: qzxmark",
        '{"token": "qzxmark7qzxmarkAB"}',
        "sqoop --password qzxmark --table a",
        "ssl.keystore.password = qzxmark",
        '{\\"password\\":\\"qzxmark\\"}',
        "<name>x.password</name><value>qzxmark</value>",
        "fs.azure.account.key.a.blob.core.windows.net=Eby8vdM02xNOcqFl/qzxmark/KBHBeksoGMGw==",
        *(f"{'word ' * words}jdbc:mysql://hive:qzxmark{'x' * 12}@db" for words in (53, 113, 389)),
        "cannot decode JAAGdGVzdGVyBHlhcm4AigGUqzxmarkigGUWz3p9QECFPq0Ab4sVd3kT7",
    ],
)
def test_secrets_do_not_leave_the_host(text):
    log = logged(f"failed: {text}\njava.io.IOException: {text}")
    found = log_entries.entries(log)
    assert "qzxmark" not in f"{log_entries.shown(log)} {log_entries.errors(found)} {found[0].line}"


@pytest.mark.parametrize(
    ("role", "name"),
    [
        ("DataNode", "hadoop-hdfs-datanode-w1.example.com.log"),
        ("DataNode", "hadoop-cmf-hdfs-DATANODE-w1.log.out"),
        ("NameNode", "hadoop-hdfs-namenode-m.log"),
        ("NodeManager", "yarn-yarn-nodemanager-w1.log"),
    ],
)
def test_a_stopped_daemons_log_is_found_beside_another_and_is_never_an_audit_log(tmp_path, role, name):
    (own := tmp_path / "hdfs").mkdir()
    others = ["hdfs-audit.log", "hadoop-hdfs-secondarynamenode-m.log", f"hadoop-hdfs-{role.lower()}-audit.log"]
    for age, each in enumerate([*others, f"{name}.1", name]):
        (own / each).touch()
        os.utime(own / each, (0, 2e9 - age))
    assert log_files.find(role, [f"{tmp_path}/yarn/other.log"]) == str(own / name)


@pytest.mark.parametrize(
    "text",
    ["Missing key: dfs.namenode.name.dir", "Invalid token: token is expired", "keytab: /etc/security/hdfs1.keytab"],
)
def test_the_decisive_word_is_no_secret(text):
    assert log_entries.shown(text) == text


def test_only_the_end_of_a_log_is_read(tmp_path):
    with (tmp_path / "log").open("wb") as file:
        file.seek(1 << 33)
        file.write(b"the end")
    text = log_files.tail(str(tmp_path / "log"))
    assert (len(text), text[-3:]) == (log_files.TAIL_BYTES, "end")


def test_folders_on_one_file_system_are_measured_once(tmp_path):
    loaded = {"dfs.namenode.name.dir": f"file://{tmp_path}, /no/such", "dfs.namenode.edits.dir": "qjournal://a/b"}
    (disk,) = disk_space.measure(disk_space.folders_of("NameNode", loaded, {"hadoop.log.dir": str(tmp_path)}))
    assert (disk["name"], disk["purpose"]) == (str(tmp_path), "name")
