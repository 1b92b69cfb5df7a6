import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import addresses, services
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration

COMMANDS = ("spark-submit", "beeline", "hbase", "kafka-topics.sh")


def site(**properties):
    return "<c>" + "".join(f'<property name="{name}" value="{v}"/>' for name, v in properties.items()) + "</c>"


def find(folder, files, commands=COMMANDS, hadoop=(), **given):
    for name, text in (files | dict.fromkeys(commands, "")).items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    places = ["ZOOCFGDIR", *(f"{name.upper()}_CONF_DIR" for name in services.SERVICES), "PATH"]
    return services.find(dict.fromkeys(places, str(folder)) | given, Configuration(dict(hadoop), {}, {}))


def test_stock_files_configure_nothing(tmp_path):
    stock = {
        "zoo.cfg": "clientPort=2181\n#server.1=zookeeper1:2888:3888\n",
        "spark-defaults.conf": "# spark.master yarn\n",
        "hive-site.xml": site(**{"javax.jdo.option.ConnectionURL": "jdbc:derby:"}),
        "hbase-site.xml": site(**{"hbase.cluster.distributed": "false"}),
        "producer.properties": "bootstrap.servers=localhost:9092\n",
    }
    assert find(tmp_path, stock) == ({}, {})


HIVE = {"hive.server2.thrift.bind.host": "h", "hive.server2.transport.mode": "http", "hive.server2.use.SSL": "true"}
DISCOVERED = {"hive.server2.support.dynamic.service.discovery": "true", "hive.zookeeper.quorum": "a,b:1"}


@pytest.mark.parametrize(
    ("name", "text", "variable", "value"),
    [
        ("zoo.cfg", "clientPort = 2\r\nserver.1=a:3:4\r\nserver.2=b:3:4;0.0.0.0:5\r\n", "SMOKE_ZOOKEEPER", "a:2,b:5"),
        ("hive-site.xml", site(**HIVE), "SMOKE_HIVE_URL",
         "jdbc:hive2://h:10001/default;transportMode=http;httpPath=cliservice;ssl=true"),
        ("hive-site.xml", site(**DISCOVERED), "SMOKE_HIVE_URL",
         "jdbc:hive2://a:2181,b:1/default;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=hiveserver2"),
        ("server.properties", "advertised.listeners=PLAINTEXT://b:9092,X://c:1\n", "SMOKE_KAFKA_SERVERS", "b:9092"),
    ],
)  # fmt: skip
def test_endpoints_come_from_the_service_s_own_files(tmp_path, name, text, variable, value):
    found = find(tmp_path, {name: text})
    assert (found.variables[variable], list(found.problems.values())) == (value, [""])


def test_what_cannot_be_worked_out_is_asked_for_and_can_be_given(tmp_path):
    files = {"server.properties": "advertised.listeners=SASL_SSL://b:9093", "spark-defaults.conf": "spark.master yarn"}
    problems = find(tmp_path, files, ["kafka-topics"]).problems
    assert "SMOKE_KAFKA_CONFIG cannot be worked out" in problems["kafka"]
    assert "SMOKE_SPARK_SUBMIT cannot be worked out" in problems["spark"]
    given = {"SMOKE_KAFKA_CONFIG": "/c", "SMOKE_SPARK_SUBMIT": "/s", "SMOKE_ZOOKEEPER": "z:1"}
    assert find(tmp_path, files, ["kafka-topics"], **given).problems == {"zookeeper": "", "spark": "", "kafka": ""}


def test_the_default_file_system_s_namenode_is_asked_even_beside_another_nameservice():
    properties = {"fs.defaultFS": "hdfs://localhost:1", "dfs.nameservices": "other"}
    conf = Configuration(properties | {"dfs.namenode.rpc-address.other": "localhost:2"}, {}, {})
    found = [(each.rpc_port, addresses.is_default(conf, each)) for each in addresses.namenodes(conf)]
    assert found == [(1, True), (2, False)]
