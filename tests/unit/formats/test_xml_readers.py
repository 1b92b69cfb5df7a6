import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.suite import ReadOptions
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import neighbours
from xml_suites import DESTRUCTIVE, case, cli_suite

ITEST = """<?xml version="1.0" encoding="{encoding}"?>
<bigtop-itest-suite><!-- a comment -->
  <bigtop-itest-suite-test>
    <test-name>thé</test-name>
    <test-integration-test>
      <command-set>
        <command><![CDATA[cat ./data/a.txt "b c" < *.csv]]></command>
        <command-comparator-type>site.{comparator}</command-comparator-type>
        <command-comparator-compare-to>echo a &amp;&amp; true</command-comparator-compare-to>
      </command-set>
    </test-integration-test>
  </bigtop-itest-suite-test>
</bigtop-itest-suite>
"""
PLAIN = ITEST.format(encoding="UTF-8", comparator="SubstringComparator")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "s.xml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return loading.load([str(tmp_path / "s.xml")], ReadOptions(**options))[0]

    return read


def test_files_as_people_save_them(read):
    clean = read(PLAIN)
    assert (clean.tests[0].name, clean.tests[0].steps[0].references) == ("thé", ["echo a && true"])
    saved = [PLAIN.replace("UTF-8", name).encode(name) for name in ("ISO-8859-1", "windows-1252", "UTF-16")]
    for content in [*saved, PLAIN.encode("utf-8-sig"), PLAIN.replace("\n", "\r\n")]:
        assert read(content) == clean


def test_only_the_files_that_commands_name_are_shipped(read, tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("data/a.txt", "data/other.txt", "b c", "x.csv", "private.key"):
        (tmp_path / name).write_text(name)
    assert read(PLAIN).tests[0].files == {name: name.encode() for name in ("data/a.txt", "b c", "x.csv")}


def test_a_sites_own_comparator_needs_a_mapping(read):
    own = ITEST.format(encoding="UTF-8", comparator="Sums")
    with pytest.raises(Refusal, match=r"s\.xml:8: unknown comparator class 'site\.Sums'.*smoke_comparators"):
        read(own)
    assert read(own, comparators={"site.Sums": "key_values"}).tests[0].steps[0].expect[0].comparator == "key_values"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "s.xml:1: not valid XML: no element found"),
        ("<a>\n<b></a>", "s.xml:2: not valid XML: mismatched tag"),
        ("\n<project/>", "s.xml:2: the root element is <project>"),
        ("<bigtop-itest-suite/>", "s.xml:1: the suite has no tests"),
        ('<!DOCTYPE a [\n<!ENTITY x "y">]><a/>', "s.xml:2: entities"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a>&x;</a>', "s.xml:1: entities"),
        ("<a>" * 60, "s.xml:1: nested more than 50"),
        (PLAIN.replace("test-name", "test-desc"), "s.xml:3: <bigtop-itest-suite-test> has no <test-name>"),
        (PLAIN.replace("compare-to", "compareto"), "s.xml:9: unknown element"),
        ("<configuration><property/></configuration>", "s.xml:1: unknown element <property>"),
        ("<configuration><mode>nocompare</mode></configuration>", "compares nothing"),
        (cli_suite(case(["-ls"], expect=[("Regexp", "[a&&b]")])), "bad pattern"),
        (cli_suite(case(["-ls"], expect=[])), "expects nothing"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(Refusal) as refusal:
        read(content)
    assert message in str(refusal.value)


def test_dialects_split_arguments_differently_and_every_expected_output_counts(read):
    text = cli_suite(case([r"""-stat "%n $x" a\*b"""], expect=[("Substring", "one")]))
    (test,) = read(text.replace("</comparator>", "<expected-output>two</expected-output></comparator>")).tests
    assert test.steps[0].arguments == ("-stat", "%n $$x", r"a\*b")
    assert [each.text for each in test.steps[0].expect] == ["one", "two"]
    (test,) = read(cli_suite(case(['-stat "%n x" NAMENODETEST_DIR_ABSOLUTE']))).tests
    assert test.steps[0].arguments == ("-stat", '"%n', 'x"', "${NAMENODE}${SMOKE_HDFS_DIR}/test")


@pytest.mark.parametrize(
    "command",
    [
        "-fs NAMENODE -rm -r dir* /user/USERNAME hdfs:///user/USERNAME/a NAMENODE/user/USERNAME/{a,b}",
        "-mv a/../b ../c",
        "-ls /apps/* hdfs:///",
        "-ls -R",
        "-put CLITEST_DATA/data15bytes dir",
        "-getmerge -nl dir CLITEST_DATA/all",
        "-setfacl -R -m user:a:r-- dir",
        "-chown -R a:b TEST_DIR_ABSOLUTE/dir",
        "-help rm",
        "admin -setQuota 3 dir",
        "admin -safemode get",
    ],
)
def test_commands_that_can_be_confined_run(read, command):
    assert read(cli_suite(case([command]))).tests[0].skip == ""


def test_no_destructive_command_runs_as_a_step_or_as_a_clean_up(read):
    for cases in ([case([c]) for c in DESTRUCTIVE], [case(["-ls"], [c]) for c in DESTRUCTIVE]):
        for command, one in zip(DESTRUCTIVE, cases, strict=True):
            assert command.removeprefix("admin ") in read(cli_suite(one)).tests[0].skip


@pytest.mark.parametrize(
    "command",
    ["-rm -r file:///etc", "-fs hdfs://other -rm -r /a", "-rm hdfs://other/a", "-get a /etc/a",
     "-moveFromLocal /etc/a a",
     "-rm -safely //other/a", "-Dfs.defaultFS=file:/// -rm -r /a"],
)  # fmt: skip
def test_a_disposable_cluster_does_not_open_other_file_systems(read, command):
    other, own = read(cli_suite(case([command]), case(["-rm -r /*"])), has_disposable_cluster=True).tests
    assert command in other.on_disposable_cluster.skip
    assert own.on_disposable_cluster.skip == ""


def test_patterns_in_commands_ship_no_files(tmp_path):
    for name in (".vault_pass", "secret", "data1", "data2"):
        (tmp_path / name).write_text("x")
    words = neighbours.words_of(["grep -o '.*' data? | grep -E \"[a-z]*\" | awk -F // '//p' ./.v*"])
    assert neighbours.named_by(words, tmp_path / "suite.xml").keys() == {"data1", "data2"}
