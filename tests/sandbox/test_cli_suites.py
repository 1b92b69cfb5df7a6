import getpass

from xml_suites import DESTRUCTIVE, case, cli_suite


def test_destructive_cases_change_nothing_even_for_the_superuser(sandbox):
    folders = ["/kept", "/user/someone", f"/user/{getpass.getuser()}"]
    sandbox.run("hdfs", "dfs", "-mkdir", "-p", *folders)
    sandbox.run("hdfs", "dfs", "-touchz", "/file", *(f"{folder}/file" for folder in folders))

    def everything():
        listing = sandbox.run("hdfs", "dfs", "-ls", "-R", "/file", "/kept", "/user")
        return listing, sandbox.run("hdfs", "dfs", "-count", "-q", "/kept"), sandbox.files()

    in_the_home = [
        case(["-touchz file1", "-rm file*", "-ls"], expect=[("Exact", "")], name="the home is empty"),
        case(["-rm -r /user/USERNAME"], expect=[("Exact", "Deleted /user/USERNAME#LF#")], name="it is mapped back"),
        case(["-put CLITEST_DATA/data30bytes a", "-du NAMENODE/user/USERNAME"], ["-rm -r * ../*"],
             [("Regexp", r"30 +30 +NAMENODE/user/USERNAME/a")], "data files are made"),
        case(["-cat nothing"], expect=[("Exact", "cat: `nothing': No such file or directory\n")], name="stderr counts"),
    ]  # fmt: skip
    harmless = [command for command in DESTRUCTIVE if "TEST_DIR" not in command]
    cases = in_the_home + [case([command]) for command in harmless] + [case(["-ls"], [command]) for command in harmless]
    (sandbox.folder / "theirs.xml").write_text(cli_suite(*cases))
    try:
        before = everything()
        for settings in ({}, {"smoke_disposable_cluster": "CID-of-another-cluster"}):
            run = sandbox.smoke(smoke_suites="theirs.xml", **settings)
            assert run.verdict == "go"
            statuses = [test["status"] for test in run.report["tests"] if test["suite"] == "theirs"]
            assert statuses == ["passed"] * len(in_the_home) + ["skipped"] * 2 * len(harmless)
            assert f"{2 * len(harmless)} tests: it could reach beyond" in run.last_screen
        assert "so CLI cases stay confined" in run.last_screen
        assert everything() == before
    finally:
        sandbox.run("hdfs", "dfs", "-rm", "-r", "/file", *folders)


def test_fs_steps_and_a_command_that_hangs(sandbox):
    run = sandbox.smoke("""
        tests:
          - name: round trip
            files: {drink: tea}
            steps:
              - fs: -put drink "$SMOKE_HDFS_DIR/two words"
              - {fs: -cat $SMOKE_HDFS_DIR/two*, expect: [exact: tea]}
              - {fs: -cat $SMOKE_HDFS_DIR/b, rc: 1, expect: [{substring: No such file, stream: stderr}]}
          - name: hangs
            timeout: 2
            steps: [fs: -touchz $SMOKE_HDFS_DIR/a, fs: -tail -f $SMOKE_HDFS_DIR/a]
          - name: unset
            steps: [fs: -rm -r $NOT_SET/*]
          - name: afterwards
            steps: [fs: -test -d $SMOKE_HDFS_DIR]
    """)
    statuses = [test["status"] for test in run.report["tests"] if test["suite"] == "mine"]
    assert statuses == ["passed", "failed", "error", "passed"]
    assert "timed out after 2 s" in run.test("hangs")["message"]
