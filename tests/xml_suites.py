"""Builds suites in the two XML formats."""

from xml.sax.saxutils import escape

DESTRUCTIVE = [
    "-fs NAMENODE -rm -r /*",
    "-rm -r /user",
    "-rm -r /user/*",
    "-rm -r /user/USERNAME*",
    "-rm -r /user/USERNAME/../../../../..",
    "-rm -r ../../../../../kept",
    "-rm -r a/../../../../*",
    "-rm -r {/kept,a}",
    "-rm -r {..,a}/{..,a}/{..,a}",
    r"-rm -r \.\./\.\./\.\./\.\./\.\./kept",
    "-rm -r hdfs:///kept",
    "-rm -r NAMENODE/kept",
    "-rm -r NAMENODE",
    "-rm -r TEST_DIR_ABSOLUTE/../../..TEST_DIR_ABSOLUTE",
    "-rm -r /.reserved/.inodes/16385",
    "-rm -r file:///nothing/here",
    "-rm -r CLITEST_DATA/../..",
    "-fs file:/// -rm -r nothing",
    "-Ddfs.user.home.dir.prefix=/user -rm -r *",
    "-D dfs.user.home.dir.prefix=/user -rm -r *",
    "-conf other.xml -rm -r *",
    "-mv /kept here",
    "-mv a /kept",
    "-cp -f a /kept/file",
    "-cp / copy",
    "-put -f CLITEST_DATA/data15bytes /kept/file",
    "-appendToFile CLITEST_DATA/data15bytes /kept/file",
    "-get a /nothing/here",
    "-get a %2e%2e/here",
    "-moveFromLocal /nothing/here a",
    "-chmod -R 000 /",
    "-chown nobody /kept",
    "-setrep 3 /kept",
    "-setfacl -b /kept -m",
    "-truncate 0 /kept/file",
    "-expunge",
    "-createSnapshot /kept",
    "-tail -f a",
    "-ls -R /",
    "-ls /*/*/*",
    "-du /",
    "-count /user",
    "-find / -name a",
    "-frobnicate a",
    "admin -safemode enter",
    "admin -finalizeUpgrade",
    "admin -setQuota 1 /kept",
    "admin -allowSnapshot a",
]


def _commands(commands):
    tags = ["dfs-admin-command" if command.startswith("admin ") else "command" for command in commands]
    return "".join(f"<{t}>{escape(c.removeprefix('admin '))}</{t}>" for t, c in zip(tags, commands, strict=True))


def case(commands, cleanup=(), expect=(("Substring", ""),), name="case"):
    comparators = "".join(
        f"<comparator><type>{kind}Comparator</type><expected-output>{escape(text)}</expected-output></comparator>"
        for kind, text in expect
    )
    return (
        f"<test><description>{name}</description><test-commands>{_commands(commands)}</test-commands>"
        f"<cleanup-commands>{_commands(cleanup)}</cleanup-commands><comparators>{comparators}</comparators></test>\n"
    )


def cli_suite(*cases):
    return f"<configuration><mode>test</mode><tests>\n{''.join(cases)}</tests></configuration>"


def command_set(command, comparator="", reference=""):
    return (
        f"<command-set><command>{command}</command><command-comparator-type>{comparator}</command-comparator-type>"
        f"<command-comparator-compare-to>{reference}</command-comparator-compare-to></command-set>"
    )


def itest(name, before="", during="", after=""):
    return (
        f"<bigtop-itest-suite-test><test-name>{name}</test-name>"
        f"<test-pre-integration-test>{before}</test-pre-integration-test>"
        f"<test-integration-test>{during}</test-integration-test>"
        f"<test-post-integration-test>{after}</test-post-integration-test></bigtop-itest-suite-test>"
    )
