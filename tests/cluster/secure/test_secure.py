from faults import tools
from faults.secure import WITHOUT_KEYTAB
from support import wait_until
from xml_suites import case, cli_suite

JOB = """
tests:
  - name: a job test
    steps:
      - job: {jar: $HADOOP_EXAMPLES_JAR, class: wordcount, input: tea milk tea}
        expect: [key_values: "milk 1\\ntea 2", {counter: MAP_OUTPUT_RECORDS, number: 3}]
"""


def test_the_default_set_a_baseline_a_job_test_and_xml_suites_as_an_ordinary_principal(lab):
    lab.shell("master", "kdestroy", "tester")
    (lab.folder / "job.yml").write_text(JOB)
    listing = case(
        ["-put CLITEST_DATA/data15bytes a", "-ls /user/USERNAME"], expect=[("Regexp", ".* tester .*/tester/a")]
    )
    (lab.folder / "cli.xml").write_text(cli_suite(listing))
    before = lab.state()
    with tools.baseline(lab):
        run = lab.play(smoke_suites="default,./job.yml,./cli.xml")
    assert (run.verdict, run.tests("warned")) == ("go", [])
    skipped = {test["suite"] for test in run.tests("skipped") if test["message"] != "it does not apply"}
    assert skipped <= {"baseline", "spark", "hive", "hbase", "kafka", "tez", "kms", "httpfs"}
    assert "Not tested spark, hive, hbase, kafka, tez and 2 more: not configured on master\nClean-up" in run.last_screen
    assert run.report["summary"]["Masters"] == "2 of 2 NameNodes up; 2 of 2 ResourceManagers up; 3 of 3 JournalNodes up"
    assert lab.state() == before


def test_the_account_s_own_ticket_is_used_and_not_altered(lab):
    checksum = "sha256sum /tmp/krb5cc_$UID"
    before = lab.shell("master", f"kinit -kt ~/tester.keytab tester; {checksum}", "tester")
    run = lab.play(smoke_suites="health,hdfs", smoke_trust_store="/etc/hadoop-keys/ca.pem", **WITHOUT_KEYTAB)
    assert lab.shell("master", f"{checksum}; kdestroy", "tester") == before
    assert run.verdict == "go"


def test_a_ticket_is_kept_valid(lab):
    (lab.folder / "long.yml").write_text("tests: [{name: t, steps: [sleep 95, hdfs dfs -touchz $SMOKE_HDFS_DIR/a]}]")
    run = lab.play(smoke_suites="./long.yml", smoke_principal="brief", smoke_keytab="/home/tester/brief.keytab")
    assert (run.verdict, run.report["leftovers"]) == ("go", [])


def test_the_failover_drill_needs_permission_and_moves_back(lab):
    before = lab.states()
    refused = lab.play(smoke_suites="failover")
    assert refused.verdict == "incomplete"
    assert "needs smoke_allow_failover" in refused.last_screen

    administrator = {"smoke_principal": "hdfs/master", "smoke_keytab": "/etc/hadoop-keys/hdfs.keytab"}
    run = lab.play(
        smoke_suites="failover", smoke_allow_failover=True, ansible_user="admin", smoke_user="hdfs", **administrator
    )
    assert (run.verdict, run.tests("warned", "skipped")) == ("go", [])
    assert lab.states() == before
    lab.wait_until_ready()


def test_with_the_first_master_down_the_rest_runs_through_the_second(lab):
    with tools.stopped(lab, "master", "namenode resourcemanager"):
        wanted = {"namenode": "active", "resourcemanager": "active"}
        wait_until(lambda: {daemon: states["master2"] for daemon, states in lab.states().items()} == wanted, 120)
        wait_until(
            lambda: lab.resourcemanager("metrics", "master2").get("clusterMetrics", {}).get("activeNodes") == 3, 90
        )
        run = lab.play(smoke_tags="health,hdfs,sums,nodes")
    lab.wait_until_ready()
    failures = {test["name"]: test["findings"][0]["host"] for test in run.tests("failed", "error")}
    assert failures == {"every NameNode answers": "master", "every ResourceManager answers": "master"}
    assert not any(test["blocked"] for test in run.report["tests"])
    assert "1 of 2 NameNodes up, no standby" in run.last_screen
