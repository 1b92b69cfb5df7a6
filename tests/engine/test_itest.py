from xml_suites import command_set, itest


def test_command_sets_share_a_folder_and_run_as_plain_bash(project):
    project.write("theirs/data/words", "tea\nmilk\n")
    tests = [
        itest("writes", command_set("sort ./data/words > sorted"), command_set("false | cat")),
        itest("reads", after=command_set("cat sorted", "a.ExtactComparatorIgnoreWhiteSpace", "echo milk tea")),
        itest("counts none", during=command_set("grep -c coffee sorted", "a.Own", "echo 0.0")),
        itest("differs", after=command_set("cat sorted", "a.SubstringComparator", "echo coffee")),
        itest("exits", during=command_set("exit 4")),
    ]
    project.write("theirs/suite.xml", f"<bigtop-itest-suite>{''.join(tests)}</bigtop-itest-suite>")
    run = project.smoke(smoke_suites="theirs/suite.xml", smoke_comparators={"a.Own": "clustersmoke.hadoop.number"})
    assert run.verdict == "no-go"
    statuses = [test["status"] for test in run.report["tests"] if test["suite"] == "suite"]
    assert statuses == ["passed"] * 3 + ["failed"] * 2


def test_command_sets_keep_their_tool_s_rules_but_need_their_commands(project):
    tests = [
        itest("goes on", during=command_set("false; true")),
        itest("has no token", during=command_set("echo a", "a.TokenComparator", "echo ,")),
        itest("lacks a command", during=command_set("no_such | cat")),
    ]
    project.write("suite.xml", f"<bigtop-itest-suite>{''.join(tests)}</bigtop-itest-suite>")
    run = project.smoke(smoke_suites="suite.xml")
    assert [test["status"] for test in run.report["tests"] if test["suite"] == "suite"] == ["passed", "passed", "error"]
    assert "bash cannot find the command 'no_such'" in run.test("lacks a command")["message"]
