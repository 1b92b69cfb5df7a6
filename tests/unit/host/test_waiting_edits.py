"""Edits of environment scripts and of the schedulers' files, against what a recorded daemon has loaded."""

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import env_scripts, jvm, queues
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import queue_changes

RUNNING = recorded.survey("worker1", "DataNode") | {"started": 0}
REPORTS = "yarn.scheduler.capacity.root.reports"


def scripts(folder, text):
    (folder / "hadoop-env.sh").write_bytes(text.encode())
    return env_scripts.read(str(folder), "DataNode")


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ('export HDFS_DATANODE_OPTS="-Xmx384m"  # -Xmx1g', ""),
        ("export HDFS_NAMENODE_OPTS=-Xmx9g HADOOP_DATANODE_HEAPSIZE=1", ""),
        ("HDFS_DATANODE_OPTS=-Xmx1g\nHDFS_DATANODE_OPTS=-Xmx384m", ""),
        ('if [ "$x" ]; then\n  export HDFS_DATANODE_OPTS=-Xmx1g\nfi', ""),
        ('[ "$x" ] && export HDFS_DATANODE_OPTS=-Xmx1g', ""),
        ("HDFS_DATANODE_OPTS=-Xmx1g\n. /etc/site.sh", ""),
        ("HADOOP_OPTS=\"-Xloggc:gc-`date +'%Y %m'` -Da=$USER ${MORE:--Xss1m -Xss2m}\"", ""),
        ("HADOOP_HEAPSIZE=384\nulimit -n 99999999", ""),
        ("HADOOP_HEAPSIZE=1024\nHDFS_DATANODE_OPTS=-Xmx384m", ""),
        ('S="-Xmx1g \\\n -Da=b"\nexport HADOOP_DATANODE_OPTS="${S} $HADOOP_DATANODE_OPTS"', "-Xmx1g -Da=b"),
        ('if x; then A=1; fi\r\nHADOOP_OPTS+=" -Da.password=hunter22"\r\n', "-Da.password=(secret)"),
        ("export HADOOP_HEAPSIZE_MAX=2g", "HADOOP_HEAPSIZE_MAX=2g"),
        ("export JAVA_HOME=/nowhere\nulimit -n 1024", "JAVA_HOME=/nowhere ulimit -n 1024"),
    ],
)
def test_a_script_is_blamed_only_for_what_it_would_surely_change(tmp_path, text, lacking):
    found = env_scripts.not_loaded(scripts(tmp_path, text), "DataNode", RUNNING)
    assert found == ([f"hadoop-env.sh ({lacking})"] if lacking else [])


def test_no_secret_of_a_script_or_of_a_jvm_leaves_the_host(tmp_path):
    text = "export AWS_SECRET_ACCESS_KEY=hunter22\nOPTS=-Dssl.keyStorePassword=hunter22\necho hunter22 | kinit"
    properties = env_scripts.as_properties(scripts(tmp_path, text), "salt")
    options = map(jvm.masked_option, ["-Dssl.trustStorePassword=hunter22", "-javaagent:a.jar=me:hunter22@host"])
    assert (len(properties), "hunter22" in str([properties, *options])) == (3, False)


@pytest.mark.parametrize("release", recorded.RELEASES)
@pytest.mark.parametrize(
    ("key", "value", "is_waiting"),
    [
        ("capacity", " 10.0 ", False),
        ("maximum-capacity", "-1", False),
        ("state", "running", False),
        ("capacity", "${share}", False),
        ("capacity", "11", True),
        ("user-limit-factor", "2", True),
        ("state", "STOPPED", True),
        ("queues", "new", True),
    ],
)
def test_the_capacity_scheduler_s_file_against_its_queues(release, key, value, is_waiting):
    name, shown = f"{REPORTS}.{key}", queues.of_scheduler(recorded.answers(release)["scheduler"])
    assert queue_changes.not_loaded({name: queues.normal(name, value)}, shown) == ([name] if is_waiting else [])


@pytest.mark.parametrize(
    ("typed", "shown"), [(" admins", " admins"), ("b,a  g", "a,b g"), ("a, b", "a b"), ("a *", "*")]
)
def test_an_acl_is_read_as_hadoop_reads_it(typed, shown):
    assert queues.normal("root.acl", typed) == queues.normal("root.acl", shown) != queues.normal("root.acl", "admins")


def test_the_fair_scheduler_s_file_gets_the_names_of_its_queues(tmp_path):
    (tmp_path / "fair.xml").write_text(
        '<allocations><queue name="root"><queue name="a"><weight>2</weight></queue></queue>'
        '<pool name="b"><aclSubmitApps> staff</aclSubmitApps></pool><user name="u"><maxRunningApps>1</maxRunningApps>'
        "</user></allocations>"
    )
    declared = queues.in_file(str(tmp_path / "fair.xml"))
    assert (
        declared.items()
        >= {"root.a.weight": "2", "root.b.aclSubmitApps": " staff", "user.u.maxRunningApps": "1"}.items()
    )
    shown = [{"name": name, "state": None, "limits": {}} for name in ("root", "root.a")]
    assert queue_changes.not_loaded(declared, shown) == ["the queue root.b"]
