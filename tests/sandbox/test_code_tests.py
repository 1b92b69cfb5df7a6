import socket
import subprocess
from pathlib import Path

import pytest
import yaml
from support import wait_until

CODE = Path(__file__).with_name("code")
WRONG_MAPPERS = {
    "src/examples/WordCount.java": ("new IntWritable(1)", "new IntWritable(2)"),
    "src/examples/Calls.java": ("(fields[1]) != 1", "(fields[1]) != 0"),
    "src/examples/Sales.java": ("new Text(fields[3])", "new Text(fields[1])"),
    "src/examples/Join.java": ('fields[1] + " delivery"', 'fields[0] + " delivery"'),
    "src/examples/SumByKey.java": ("Long.parseLong(number.toString())", "Math.abs(Long.parseLong(number.toString()))"),
    "src/examples/Orders.java": ("count * prices", "count + prices"),
    "streaming/split.awk": ("i = 1", "i = 2"),
}


def own_tests(run):
    return [test for test in run.report["tests"] if test["suite"] != "preflight"]


@pytest.mark.parametrize("left_out", ["yarn", pytest.param("", marks=pytest.mark.long)])
def test_the_examples_pass(sandbox, left_out):
    sandbox.build_examples("examples")
    before = len(sandbox.applications())
    run = sandbox.smoke(smoke_suites="./examples", smoke_skip_tags=left_out)
    assert (run.verdict, {test["status"] for test in own_tests(run)}) == ("go", {"passed"})
    assert len(sandbox.applications()) - before == (0 if left_out else 7)


@pytest.mark.parametrize("left_out", ["yarn,local", pytest.param("", marks=pytest.mark.long)])
def test_each_example_shows_the_difference_when_its_mapper_is_wrong(sandbox, left_out):
    sandbox.build_examples("examples", WRONG_MAPPERS)
    run = sandbox.smoke(smoke_suites="./examples", smoke_skip_tags=left_out)
    assert run.verdict == "no-go"
    without_the_change = {"the reducer adds", "a type that is no number stops the task"}
    assert {test["name"] for test in own_tests(run) if test["status"] != "failed"} == without_the_change
    for test in run.tests("failed"):
        assert any(word in test["message"] for word in ("missing: ", "wrong: ", "unexpected: ", "differs at line"))
    assert "missing: [tea, 1]" in run.test("the mapper gives each word a 1")["message"]


def test_odd_code_and_bad_input(sandbox):
    folder = sandbox.folder
    stub = "package org.apache.hadoop.util; public class VersionInfo { public static void removedInThisRelease() {} }"
    (folder / "VersionInfo.java").write_text(stub)
    options = ["-nowarn", "-proc:none", "-cp", sandbox.run("hadoop", "classpath").strip(), "-d", folder / "classes"]
    subprocess.run(["javac", *options, folder / "VersionInfo.java", CODE / "odd/Odd.java"], check=True)
    subprocess.run(["jar", "--create", "--file", folder / "odd.jar", "-C", folder / "classes", "odd"], check=True)
    before = len(sandbox.applications())

    suite = (CODE / "odd.yml").read_text()
    run = sandbox.smoke(suite)
    for name in (test["name"] for test in yaml.safe_load(suite)["tests"]):
        result = run.test(name)
        assert result["status"] == name.split()[0].rstrip(":"), result["message"]
        assert name.partition(": ")[2] in result["message"]
        assert result["status"] != "error" or "\n" not in result["message"]
    assert len(sandbox.applications()) == before + 1


def test_a_debugger_stops_in_the_mapper(sandbox):
    sandbox.build_examples("examples")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    step = "driver: {jar: examples/examples.jar, mapper: examples.WordCount.Split, input: [a], output: [[a, 1]]}"
    controller = sandbox.start(f"tests: [{{name: t, steps: [{step}]}}]", smoke_debug_port=port)
    try:
        listening = wait_until(lambda: subprocess.check_output(["ss", "-Hltn", f"sport = {port}"], text=True), 60)
        assert listening.split()[3] == f"127.0.0.1:{port}"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen(["timeout", "60", "jdb", "-attach", f"127.0.0.1:{port}"], **pipes) as jdb:
            assert any("VM Started" in line for line in jdb.stdout)
            jdb.stdin.write("stop in examples.WordCount$Split.setup\ncont\n")
            assert any("examples.WordCount$Split.setup()" in line and "line=" in line for line in jdb.stdout)
            jdb.stdin.write("exit\n")
        assert f"wait for a debugger at 127.0.0.1:{port}" in controller.communicate(timeout=60)[0]
        assert controller.returncode == 0
    finally:
        controller.kill()
