import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts import hdfs, survey
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._facts.daemons import Loaded
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import masking
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import drift
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts.names import Names

NAMES = Names({"a": [], "b.one.example.com": [], "c": ["192.0.2.3", "shared"], "d": ["shared"], "192.0.2.5": []})


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("A.example.com.", "a"),
        ("b", "b.one.example.com"),
        ("b.two.example.com", None),
        ("192.0.2.3", "c"),
        ("192.0.2.4", None),
        ("192", None),
        ("shared", None),
    ],
)
def test_names(name, host):
    assert NAMES.host_of(name) == host


def surveys(*properties):
    return [
        {"host": f"w{n}", "role": "DataNode", "properties": masking.masked(each, "salt")}
        for n, each in enumerate(properties)
    ]


def test_drift_shows_the_minority_and_allows_per_host_values():
    hosts = [
        {
            "size": "2" if n == 2 else "1",
            "dfs.datanode.data.dir": f"/{n}",
            "site.own": str(n),
            "principal": f"dn/w{n}@R",
        }
        for n in range(3)
    ]
    settings = drift.compare(compared := surveys(*hosts), ["site.*"])
    assert [each["differences"] for each in compared] == [[], [], ["size is 2 here and 1 on 2 of 3"]]
    assert settings == {"DataNode": {"size": "1", "principal": "dn/_HOST@R"}}


def test_secrets_are_compared_but_never_shown():
    def secrets(word):
        return {
            "fs.s3a.secret.key": word,
            "ssl.password": word,
            "url": f"jdbc:x?password={word}",
            "u": f"a://u:{word}@h",
        }

    settings = drift.compare(compared := surveys(secrets("swordfish"), secrets("swordfish"), secrets("marlin")), [])
    assert len(compared[2]["differences"]) == 4
    assert set(settings["DataNode"].values()) == {masking.MASK}
    assert "swordfish" not in str(compared)
    assert "marlin" not in str(compared)


def test_what_counts_as_not_loaded():
    loaded = {
        "changed": Loaded("1", "hdfs-site.xml"),
        "removed": Loaded("9", "file:/etc/hadoop/hdfs-site.xml"),
        "was.default": Loaded("1", "hdfs-default.xml"),
        "set.by.the.daemon": Loaded("1", "programmatically"),
        "hidden": Loaded("<redacted>", "core-site.xml"),
        "same": Loaded("2", "core-site.xml"),
    }
    on_disk = dict.fromkeys([*loaded.keys() - {"removed"}, "added"], "2")
    files = {"hdfs-site.xml": {"changed", "added"}, "core-site.xml": {"hidden", "same"}}
    assert survey.not_loaded(on_disk, loaded, "DataNode", files) == ["added", "changed", "removed", "was.default"]


def test_a_deprecated_property_is_loaded_under_its_new_name():
    old, new = "yarn.resourcemanager.zk-timeout-ms", "hadoop.zk.timeout-ms"
    loaded = {new: Loaded("30000", "yarn-site.xml")}
    files = {"yarn-site.xml": {old}}
    assert survey.not_loaded({old: "30000"}, loaded, "JobHistoryServer", files) == []
    assert (
        survey.not_loaded({old: "30000", new: "30000"}, loaded, "NodeManager", files | {"core-site.xml": {new}}) == []
    )
    assert old in survey.not_loaded({old: "9000"}, loaded, "JobHistoryServer", files)


def test_secrets_by_name_by_value_and_by_the_site_s_own_list():
    secret = {"ssl.keystore.pass": "a", "db.pwd.main": "b", "oauth.token.value": "c", "site.pin": "d"}
    plain = {"dfs.block.access.token.enable": "true", "dfs.namenode.delegation.token.max-lifetime": "604800000"}
    own_list = {"hadoop.security.sensitive-config-keys": "\n  ([,\n  pin$"}
    assert masking.secret_names(secret | plain | own_list) == secret.keys()


def test_another_cluster_that_the_client_knows_is_left_out():
    own = {"service": "own", "cluster_id": "A", "nameservices": ["own", "federated but down", "remote"]}
    others = [{"service": "federated but down"}, {"service": "remote", "cluster_id": "B"}, {"service": "far and down"}]
    assert hdfs.of_one_cluster([own, *others], [own]) == [own, others[0]]
