"""Finding the services in the files that each distribution's templates give, at the paths that they have there."""

import socket

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import masking
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.configuration import Configuration
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._services import beeline, calls, finding, installation

HERE = socket.getfqdn()
QUORUM = "z1:2181,z2:2181"
DISCOVERED = f"jdbc:hive2://{QUORUM}/;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=hiveserver2"
COMMANDS = dict.fromkeys(f"usr/bin/{name}" for name in ("beeline", "hive", "hbase", "kafka-topics.sh", "spark-submit"))


def site(properties):
    return "<c>" + "".join(f'<property name="{name}" value="{v}"/>' for name, v in properties.items()) + "</c>"


@pytest.fixture
def find(tmp_path, monkeypatch):
    """Lays files out below a root of the test's own. None is a command."""
    for name in ("_ROOTS", "_FOLDERS"):
        monkeypatch.setattr(installation, name, [f"{tmp_path}{each}" for each in getattr(installation, name)])

    def find(files, hadoop=(), **given):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(site(text) if isinstance(text, dict) else text or "", newline="")
            (tmp_path / name).chmod(0o755)
        places = {"PATH": "usr/bin", "HOME": "home", "HADOOP_CONF_DIR": "etc/hadoop/conf"}
        environment = {name: str(tmp_path / place) for name, place in places.items()} | given
        found = finding.find(environment, Configuration(dict(hadoop), {}, {}))
        return {name: value.replace(str(tmp_path), "") for name, value in found.variables.items()}, found.problems

    return find


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield str(listener.getsockname()[1])


@pytest.mark.parametrize(
    "kafka",
    [
        "broker.id=0\n#listeners=PLAINTEXT://:9092\nlog.dirs=/tmp/no-kafka-logs\nzookeeper.connect=localhost:2181\n",
        "listeners=PLAINTEXT://:9092,CONTROLLER://:9093\nadvertised.listeners=PLAINTEXT://localhost:9092\n"
        "controller.quorum.voters=1@localhost:9093\n",
    ],
)
def test_packages_stock_files_configure_nothing(find, kafka):
    stock = {
        "etc/zookeeper/conf/zoo.cfg": "clientPort=2181\n#server.1=zookeeper1:2888:3888\n",
        "etc/spark/conf/spark-defaults.conf": "# spark.master yarn\n",
        "etc/hive/conf/hive-site.xml": {"javax.jdo.option.ConnectionURL": "jdbc:derby:"},
        "etc/hbase/conf/hbase-site.xml": {"hbase.cluster.distributed": "false"},
        "etc/hbase/conf/regionservers": "localhost\n",
        "etc/kafka/conf/producer.properties": "bootstrap.servers=localhost:9092\n",
        "etc/kafka/conf/server.properties": kafka,
        "etc/hadoop-httpfs/conf/httpfs-site.xml": {"httpfs.hadoop.config.dir": "/etc/hadoop/conf"},
        "etc/hadoop/conf/httpfs-site.xml": {},
        "etc/tez/conf/tez-site.xml": {"tez.lib.uris": "${fs.default.name}/apps/tez/lib/tez.tar.gz"},
    }
    assert find(COMMANDS | stock) == ({}, {})


def bigtop(hive_port):
    return COMMANDS | {
        "etc/zookeeper/conf/zoo.cfg": "clientPort=2181\n  server.0=z1:2888:3888\n  server.1=z2:2888:3888\n",
        "etc/spark/conf/spark-defaults.conf": "spark.master yarn\nspark.shuffle.service.enabled false\n",
        "etc/hive/conf/hive-site.xml": {
            "hive.server2.thrift.port": hive_port,
            "hive.metastore.uris": "thrift://localhost:9083",
            "hive.server2.authentication": "KERBEROS",
            "hive.server2.authentication.kerberos.principal": "hive/_HOST@R",
        },
        "etc/hbase/conf/hbase-site.xml": {"hbase.cluster.distributed": "true", "hbase.zookeeper.quorum": "z1"},
        "etc/kafka/conf/server.properties": "broker.id=-1\nport=9092\nzookeeper.connect=localhost:2181\n",
        "etc/tez/conf/tez-site.xml": {"tez.lib.uris": "${fs.default.name}/apps/tez/lib/tez.tar.gz"},
        "usr/lib/tez/tez-examples-0.10.2.jar": "",
        "etc/hadoop-httpfs/conf/httpfs-site.xml": {"httpfs.proxyuser.hue.hosts": "*"},
    }


def test_bigtop(find, port):
    variables, problems = find(bigtop(port), HADOOP_CLASSPATH="/etc/tez/conf:/usr/lib/tez/*")
    assert problems == dict.fromkeys(["zookeeper", "spark", "hive", "hbase", "kafka", "tez", "httpfs"], "")
    assert variables["SMOKE_HIVE_URL"].endswith(f":{port}/default;principal=hive/_HOST@R")
    wanted = {
        "SMOKE_ZOOKEEPER": QUORUM,
        "SMOKE_KAFKA_SERVERS": f"{HERE}:9092",
        "SMOKE_HBASE_SERVERS": ",",
        "SMOKE_TEZ_JAR": "/usr/lib/tez/tez-examples-0.10.2.jar",
        "SMOKE_TEZ_CONF_DIR": "/etc/tez/conf",
        "SMOKE_HTTPFS_URL": f"webhdfs://{HERE}:14000",
    }
    assert wanted.items() <= variables.items()


def test_bigtop_s_dead_hive_is_asked_for(find):
    assert "SMOKE_HIVE_URL cannot be worked out" in find(bigtop("1"))[1]["hive"]


@pytest.mark.parametrize(("listener", "protocol"), [("PLAINTEXT",) * 2, ("PLAINTEXTSASL", "SASL_PLAINTEXT")])
def test_ambari(find, listener, protocol):
    home = "usr/hdp/current"
    variables, problems = find(
        {
            f"{home}/hive-client/bin/beeline": None,
            f"{home}/hbase-client/bin/hbase": None,
            f"{home}/kafka-broker/bin/kafka-topics.sh": None,
            f"{home}/spark2-client/bin/spark-submit": None,
            "etc/spark2/conf/spark-defaults.conf": "spark.master yarn\n",
            "etc/spark2/conf/hive-site.xml": {
                "hive.metastore.uris": "thrift://m:9083",
                "metastore.catalog.default": "spark",
            },
            "etc/hive/conf/hive-site.xml": {
                "hive.server2.authentication": "NONE",
                "hive.metastore.uris": "thrift://m:9083",
            },
            "etc/hive/conf/beeline-site.xml": {
                "beeline.hs2.jdbc.url.default": "container",
                "beeline.hs2.jdbc.url.container": DISCOVERED,
            },
            "etc/hbase/conf/hbase-site.xml": {"hbase.cluster.distributed": "true"},
            "etc/hbase/conf/regionservers": "\ufeff10.1.2.3\r\nw2.site\r\n",
            "etc/kafka/conf/server.properties": f"listeners={listener}://b1:6667\nsasl.enabled.mechanisms=GSSAPI\n",
        }
    )
    assert problems == dict.fromkeys(["spark", "hive", "hbase", "kafka"], "")
    wanted = {
        "SMOKE_SPARK_SUBMIT": f"/{home}/spark2-client/bin/spark-submit",
        "SMOKE_SPARK_FOR_HIVE": "none",
        "SMOKE_HIVE_URL": DISCOVERED,
        "SMOKE_HBASE_SERVERS": "10.1.2.3,w2.site",
        "SMOKE_KAFKA_SERVERS": "b1:6667",
        "SMOKE_KAFKA_PROTOCOL": protocol,
    }
    assert wanted.items() <= variables.items()


def test_tdp(find):
    url = DISCOVERED + ";principal=hive/_HOST@R;sslTrustStore=/t.jks;trustStorePassword=Store123!"
    metastores = {"hive.metastore.uris": "thrift://m1:9083,thrift://m2:9083"}
    variables, problems = find(
        dict.fromkeys(f"usr/bin/{name}" for name in ("beeline", "hive", "spark-submit", "spark3-submit"))
        | {
            "etc/spark/conf/spark-defaults.conf": "spark.master=yarn\n",
            "etc/spark3/conf/spark-defaults.conf": "spark.master=yarn\n",
            "etc/spark3/conf/hive-site.xml": metastores,
            "etc/hive/conf/tez-site.xml": {"tez.lib.uris": "/tdp/tez/tez.tar.gz"},
            "opt/tdp/tez/tez-examples-0.9.1.jar": "",
            "etc/hive/conf/hive-site.xml": metastores | {"hive.zookeeper.quorum": QUORUM},
            "etc/hive/conf/beeline-site.xml": {"beeline.hs2.jdbc.url.default": "zk", "beeline.hs2.jdbc.url.zk": url},
        },
        {"hadoop.security.key.provider.path": "kms://https@k1;k2:9393/kms"},
    )
    assert problems == dict.fromkeys(["spark", "hive", "tez", "kms"], "")
    wanted = {
        "SMOKE_SPARK_SUBMIT": "/usr/bin/spark-submit",
        "SMOKE_SPARKS": "/usr/bin/spark-submit:/usr/bin/spark3-submit",
        "SMOKE_SPARK_FOR_HIVE": "/usr/bin/spark3-submit",
        "SMOKE_HIVE_URL": url,
        "SMOKE_HIVE_METASTORES": metastores["hive.metastore.uris"],
        "SMOKE_KMS_URI": "kms://https@k1;k2:9393/kms",
    }
    assert wanted.items() <= variables.items()


HTTP = {"hive.server2.thrift.bind.host": "h", "hive.server2.transport.mode": "http", "hive.server2.use.SSL": "true"}
ZOO, HIVE, BROKER = "etc/zookeeper/conf/zoo.cfg", "etc/hive/conf/hive-site.xml", "etc/kafka/conf/server.properties"


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({ZOO: "clientPort = 2\r\nserver.1=a:3:4\r\nserver.2=b:3:4:observer;0.0.0.0:5\r\n"},
         {"SMOKE_ZOOKEEPER": "a:2,b:5"}),
        ({ZOO: "secureClientPort=7\nserver.1=a:3:4\n"}, {"SMOKE_ZOOKEEPER": "a:7", "SMOKE_ZOOKEEPER_TLS": "true"}),
        ({ZOO: "dynamicConfigFile=zoo.dyn\n", "etc/zookeeper/conf/zoo.dyn": "server.1=a:3:4;5\n"},
         {"SMOKE_ZOOKEEPER": "a:5"}),
        ({HIVE: HTTP}, {"SMOKE_HIVE_URL": "jdbc:hive2://h:10001/default;transportMode=http;httpPath=cliservice;ssl=true"}),
        ({HIVE: {"hive.server2.thrift.bind.host": "h", "hive.server2.authentication": "nosasl"}},
         {"SMOKE_HIVE_URL": "jdbc:hive2://h:10000/default;auth=noSasl"}),
        ({HIVE: {"hive.server2.support.dynamic.service.discovery": "true", "hive.zookeeper.quorum": "z1,z2:2181"}},
         {"SMOKE_HIVE_URL": DISCOVERED.replace("/;", "/default;")}),
        ({"home/.beeline/beeline-hs2-connection.xml": {"beeline.hs2.connection.hosts": "h:1",
                                                         "beeline.hs2.connection.user": "u"}},
         {"SMOKE_HIVE_URL": "jdbc:hive2://h:1/default;user=u"}),
        ({BROKER: "listeners=CONTROLLER://b:1,IN://b:2,\\\n  OUT://:3\ncontroller.listener.names=CONTROLLER\n"
                  "inter.broker.listener.name=IN\nlistener.security.protocol.map=IN:PLAINTEXT,OUT:SASL_PLAINTEXT\n"},
         {"SMOKE_KAFKA_SERVERS": f"{HERE}:3", "SMOKE_KAFKA_PROTOCOL": "SASL_PLAINTEXT"}),
    ],
)  # fmt: skip
def test_addresses_come_from_the_service_s_own_files(find, files, wanted):
    variables, problems = find(COMMANDS | files)
    assert (wanted.items() <= variables.items(), list(problems.values())) == (True, [""])


@pytest.mark.parametrize(
    ("files", "variable"),
    [
        ({BROKER: "advertised.listeners=SASL_SSL://b:9093"}, "SMOKE_KAFKA_CONFIG"),
        ({"etc/kafka/conf/kafka-client.conf": "zookeeper.connect=z1:2181/kafka"}, "SMOKE_KAFKA_SERVERS"),
        (
            {"etc/spark3/conf/spark-defaults.conf": "spark.master yarn", "usr/bin/spark-submit": False},
            "SMOKE_SPARK_SUBMIT",
        ),
        ({"etc/hadoop/conf/httpfs-site.xml": {"httpfs.http.port": "1"}}, "SMOKE_HTTPFS_URL"),
        ({"etc/tez/conf/tez-site.xml": {"tez.lib.uris": "/tez.tar.gz"}}, "SMOKE_TEZ_JAR"),
    ],
)
def test_what_cannot_be_worked_out_is_asked_for_and_can_be_given(find, files, variable):
    files = {name: text for name, text in (COMMANDS | files).items() if text is not False}
    (problem,) = find(files)[1].values()
    assert f"{variable} cannot be worked out" in problem
    assert list(find(files, **{variable: "given"})[1].values()) == [""]


def beeline_s_command(url, authentication="unknown", **environment):
    ran = []
    environment |= {"SMOKE_HIVE_URL": url, "SMOKE_HIVE_AUTHENTICATION": authentication, "SMOKE_USER": "me"}
    caller = calls.Caller(environment | {"SMOKE_BEELINE": "beeline"}, "", "", lambda *command: ran.append(command))
    beeline.run(caller, beeline.servers(caller)[0], "SELECT 1")
    return ran[0]


def test_a_password_gets_its_user_and_stays_out_of_the_arguments():
    argv, variables = beeline_s_command("jdbc:hive2://h/;password=hunter22?a=b", "LDAP")
    assert variables == {"BEELINE_URL_SMOKE": "jdbc:hive2://h:10000/;password=hunter22;user=me?a=b"}
    assert "hunter22" not in " ".join(argv)


@pytest.mark.parametrize(
    ("authentication", "options"), [("LDAP", ""), ("LDAP", ";auth=LDAP;user=bob"), ("unknown", "")]
)
def test_no_password_is_made_up(authentication, options):
    with pytest.raises(calls.Failed, match=r"it cannot be tested: HiveServer2 .* a password"):
        beeline_s_command("jdbc:hive2://h/" + options, authentication)


def test_a_password_with_odd_characters_is_a_secret_as_a_whole():
    assert "Xy&Se cret" in masking.secret_values({"url": "jdbc:hive2://h/;password=Xy&Se cret;ssl=true"})
