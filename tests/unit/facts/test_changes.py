"""Changes since a baseline, on recorded surveys. `make faults` shows them on a real cluster."""

import json
import shlex
from pathlib import Path

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import masking
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import baseline, differences, guards
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import summary
from recorded import survey

WORKERS = ["worker1", "worker2", "worker3"]
# Taken by the first release from the scenario `default`.
REAL_FORMAT_1 = Path(__file__).with_name("baseline-format-1-real.json")
OLD = {"release": "3.4.2", "jar_folder": "/opt/hadoop-3.4.2", "jvm_options": ["-Dhome=/opt/hadoop-3.4.2"], "started": 1}
NEW = {"jvm_options": ["-Dhome=/opt/hadoop-3.5.0"]}


def compared(before, after, **options):
    answers, named = recorded.answers("3.5.0"), {each["role"] for each in before}
    masters = [survey("master", role) for role in {"NameNode", "ResourceManager"} - named]
    taken = recorded.baseline_of(recorded.facts_of(answers, WORKERS, before + masters))
    return recorded.facts_of(answers, WORKERS, after + masters, baseline=taken, **options)


def judged(facts):
    return {(each["host"], each["name"]): each["severity"] for each in facts["baseline"]["undeclared"]}


def severity(role, name, before, after, **also):
    facts = compared(*([survey("master", role, also | {name: value})] for value in (before, after)))
    return next((each["severity"] for each in facts["baseline"]["undeclared"]), None)


@pytest.mark.parametrize(
    ("role", "name", "stronger", "weaker"),
    [
        ("NameNode", "dfs.permissions.enabled", None, "FALSE"),
        ("NameNode", "fs.trash.interval", "1440", None),
        ("NameNode", "dfs.namenode.name.dir", "/a,/b", "/a"),
        ("NameNode", "fs.protected.directories", "/a,/b", "/a/,/c"),
        ("NameNode", "hadoop.rpc.protection", "privacy", "privacy,integrity"),
        ("NameNode", "hadoop.http.authentication.type", "com.site.Saml", "simple"),
        ("NameNode", "hadoop.proxyuser.hue.hosts", "edge1", "*"),
        ("NameNode", "dfs.namenode.inode.attributes.provider.class", "org.apache.ranger.Authorizer", None),
        ("NameNode", "dfs.namenode.safemode.threshold-pct", None, "0.5"),
        ("NameNode", "dfs.cluster.administrators", "hdfs ops", "hdfs *"),
        ("NameNode", "hadoop.http.filter.initializers", "a.AuthenticationFilterInitializer", None),
        ("DataNode", "dfs.datanode.du.reserved", "2g", "1073741824"),
        ("DataNode", "dfs.datanode.du.reserved.disk", "2g", None),
        ("DataNode", "dfs.data.transfer.protection", "authentication", None),
        ("DataNode", "dfs.datanode.data.dir.perm", None, "755"),
        ("NodeManager", "yarn.nodemanager.container-executor.class", "a.LinuxContainerExecutor", None),
        ("client", "dfs.umaskmode", None, "002"),
        ("client", "fs.permissions.umask-mode", "077", "u=rwx,g=rx,o="),
        ("client", "dfs.checksum.type", None, "NULL"),
    ],
)
def test_weaker_fails_and_stronger_warns(role, name, stronger, weaker):
    assert severity(role, name, stronger, weaker) == "fail"
    assert severity(role, name, weaker, stronger) == "warn" or name == "fs.protected.directories"


@pytest.mark.parametrize(
    ("role", "name", "before", "after", "wanted"),
    [
        ("DataNode", "dfs.permissions.enabled", None, "false", "warn"),
        ("NameNode", "dfs.namenode.name.dir", "/a,/b", "/c,/d", "warn"),
        ("NameNode", "hadoop.http.authentication.type", "kerberos", "com.site.Saml", "warn"),
        ("NameNode", "hadoop.proxyuser.hue.hosts", "edge1", None, "warn"),
        ("NameNode", "hadoop.proxyuser.hue.hosts", None, "*", "warn"),
        ("ResourceManager", "yarn.admin.acl", "yarn", "*", "warn"),
        ("client", "dfs.checksum.type", None, "CRC32", "warn"),
        ("client", "dfs.blocksize", "134217728", None, None),
        ("client", "a.password", masking.MASK + "1", masking.MASK + "2", None),
    ],
)
def test_what_weakens_nothing_does_not_fail(role, name, before, after, wanted):
    assert severity(role, name, before, after) == wanted


def test_a_guard_follows_its_switch_and_its_variables():
    assert severity("ResourceManager", "yarn.admin.acl", "yarn", "*", **{"yarn.acl.enable": "true"}) == "fail"
    assert severity("client", "copies", "3", "1", **{"dfs.replication": "${copies}"}) == "fail"


def test_no_guarded_setting_is_masked_as_a_secret():
    assert [each.name for each in guards.GUARDS if masking.is_secret(each.name, each.default or "true")] == []


def test_only_the_host_that_changed_is_named_and_a_newcomer_is_held_to_its_role():
    reserved = {"dfs.datanode.du.reserved": "9"}
    before = [survey("worker1", "DataNode", reserved), survey("worker2", "DataNode")]
    after = [survey(host, "DataNode") for host in WORKERS[:2]] + [
        survey("worker3", "DataNode", {"dfs.replication": "2"})
    ]
    assert judged(compared(before, after)) == {
        ("worker1", "dfs.datanode.du.reserved"): "fail",
        ("worker3", "dfs.replication"): "fail",
    }


@pytest.mark.parametrize(
    ("declared", "left"),
    [
        (["*"], ["dfs.replication"]),
        (["dfs.replication", "dfs.replication=*", "dfs.replication=2", "a.b=other"], ["dfs.replication", "a.b"]),
        (["dfs.replication=1", "a.b=x,y"], []),
        (["a.?"], ["dfs.replication", "a.b"]),
    ],
)
def test_a_failing_change_needs_its_exact_value(declared, left):
    after = [survey("master", "client", {"dfs.replication": "1", "a.b": "x,y"})]
    facts = compared([survey("master", "client")], after, declared=declared)
    assert [name for _, name in judged(facts)] == left
    assert ("would have FAILED: dfs.replication 3 -> 1" in summary.of_declarations(facts)) == (not left)


def test_the_option_to_paste_excuses_the_warnings_only():
    sides = [survey("master", "client")], [survey("master", "client", {"dfs.replication": "1", "it's {{ x }}": "1"})]
    option = differences.option_for_warnings(compared(*sides)["baseline"]["changes"], [])
    assert ("dfs.replication" in option, "{{" in option) == (False, False)
    declared = json.loads(shlex.split(option)[1])["smoke_expected_changes"]
    assert judged(compared(*sides, declared=declared)) == {("master", "dfs.replication"): "fail"}


def test_a_release_number_is_no_change_but_the_old_one_is_a_leftover():
    kept = {"stale": "/apps/3.4.2/mr.tar.gz", "address": "10.3.4.2:1", "other": "/lib-3.4.25"}
    before = [survey(host, "DataNode", kept | {"moved": "/opt/hadoop-3.4.2/x"}, **OLD) for host in WORKERS[:2]]
    after = [survey("worker1", "DataNode", kept | {"moved": "/opt/hadoop-3.5.0/x"}, **NEW), before[1]]
    assert judged(compared(before, after)) == {("worker1", "stale"): "warn", ("worker2", "DataNode.restart"): "warn"}


def test_a_vendor_s_release_is_known_by_its_folder():
    def member(build, archive):
        release = {"release": "3.3.6", "jar_folder": f"/usr/bigtop/{build}/usr/lib/hadoop", "started": int(build[-1])}
        return [survey("worker1", "DataNode", {"a": f"/apps/{build}/x", "b": f"/apps/{archive}/x"}, **release)]

    assert judged(compared(member("3.3.1", "3.3.1"), member("3.3.2", "3.3.1"))) == {("worker1", "b"): "warn"}


def test_a_new_default_is_listed_and_judged_only_if_it_is_guarded(monkeypatch):
    own = survey("master", "NameNode", **NEW)
    older = recorded.SURVEYED["defaults"][own["defaults"]] | {"dfs.blocksize": "1", "fs.trash.interval": "60"}
    monkeypatch.setitem(recorded.SURVEYED["defaults"], "older", older)
    changes = compared([own | OLD | {"defaults": "older"}], [own])["baseline"]["changes"]
    assert [(e["name"], e["severity"]) for e in changes] == [("fs.trash.interval", "fail"), ("dfs.blocksize", "none")]


@pytest.mark.parametrize(("options", "heap", "warns"), [(["-Xmx1g"], 1000, True), ([], 900, False), ([], 512, True)])
def test_a_heap_that_only_its_collector_reports_may_vary(options, heap, warns):
    sides = ([survey("worker1", "DataNode", jvm_options=options, heap_mb=size)] for size in (1024, heap))
    assert bool(judged(compared(*sides))) == warns


def test_a_master_that_cannot_be_compared_is_an_error_and_a_worker_is_not_tested():
    before = [survey("master", "NameNode"), survey("worker1", "DataNode")]
    after = [{"host": e["host"], "role": e["role"], "properties": None, "problem": "HTTP 403"} for e in before]
    (result,) = [
        each
        for each in recorded.judge(compared(before, after)).results
        if "weaker" in each.name and each.suite == "baseline"
    ]
    assert [(each.host, each.status.value) for each in result.findings] == [("master", "error"), ("worker1", "skipped")]


def test_what_the_baseline_could_not_read_or_this_run_lacks_is_not_tested():
    before = [{"host": "master", "role": "NameNode", "properties": None}, survey("edge", "client", machine="edge")]
    rows = compared(before, [survey("master", "NameNode")])["baseline"]["uncompared"]
    assert [(each["host"], each["is_core"]) for each in rows] == [("master", False), ("edge", False)]


def test_another_inventory_s_client_is_known_by_its_machine_and_a_worker_s_is_not_held_to_it():
    before = [survey("edge", "client", {"a": "1", "fs.permissions.umask-mode": "027"}, machine="e")]
    after = [survey("192.0.2.1", "client", {"fs.permissions.umask-mode": "027"}, machine="e")]
    facts = compared(before, [*after, survey("worker1", "client", machine="w", is_incidental=True)])
    assert (judged(facts), facts["baseline"]["uncompared"]) == ({("192.0.2.1", "a"): "warn"}, [])


def test_a_client_s_trash_interval_only_warns_while_the_namenode_has_its_own():
    trash = {"fs.trash.interval": "360"}
    sides = ([survey("master", "NameNode", trash), survey("master", "client", each)] for each in (trash, {}))
    assert judged(compared(*sides)) == {("master", "fs.trash.interval"): "warn"}


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ({"root.aclSubmitApps": "nobody"}, {}, "fail"),
        ({"root.aclSubmitApps": "nobody"}, {"root.aclSubmitApps": "nobody", "root.reports.aclSubmitApps": "*"}, "fail"),
        ({"root.aclSubmitApps": "nobody"}, {"root.aclSubmitApps": "nobody", "root.new.aclSubmitApps": "*"}, "warn"),
        ({}, {"root.reports.aclSubmitApps": "*"}, "warn"),
        ({"root.aclSubmitApps": "nobody"}, None, None),
    ],
)
def test_a_queue_s_acl_fails_only_if_it_lets_in_who_was_kept_out(before, after, wanted):
    acls = {"yarn.acl.enable": "true"}
    facts = compared(*([survey("master", "ResourceManager", acls, queue_file=file)] for file in (before, after)))
    assert (next(iter(judged(facts).values()), None), len(facts["baseline"]["uncompared"])) == (wanted, after is None)


def test_a_real_format_1_baseline_is_compared_as_far_as_it_goes():
    def now(site):
        surveys = [survey(host, role) for host in WORKERS for role in ("DataNode", "NodeManager")]
        surveys += [survey("master", "NameNode", site), survey("master", "ResourceManager"), survey("master", "client")]
        return recorded.facts_of(recorded.answers("3.5.0"), WORKERS, surveys, baseline=baseline.load(REAL_FORMAT_1))

    assert judged(now({})) == {}
    unread = recorded.facts_of(recorded.answers("3.5.0"), WORKERS, baseline=baseline.load(REAL_FORMAT_1))
    assert [each["host"] for each in unread["baseline"]["uncompared"] if each["is_core"]] == ["master", "master"]
    assert judged(now({"dfs.permissions.enabled": "false", "dfs.namenode.safemode.extension": None})) == {
        ("master", "dfs.permissions.enabled"): "fail",
        ("master", "dfs.namenode.safemode.extension"): "warn",
    }
