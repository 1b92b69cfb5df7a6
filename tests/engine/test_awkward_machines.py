import json

import pytest
from support import HOST_PYTHON, PRIVATE_MOUNTS, can_mount, mounted

PASSING = "tests: [{name: t, files: {é: thé}, steps: [{run: cat é, expect: [exact: thé]}]}]"


@can_mount
@pytest.mark.parametrize(("options", "cause"), [("ro", "Read-only file system"), ("size=4k", "No space left")])
def test_a_report_folder_that_cannot_be_written(project, options, cause):
    run = project.smoke(PASSING, wrapper=mounted(project.folder / "smoke-reports", options))
    assert run.rc != 0
    assert "Nothing was run. Cannot write" in run.output
    assert cause in run.output


@can_mount
def test_an_earlier_go_in_a_read_only_folder_is_disowned(project):
    assert project.smoke(PASSING).verdict == "go"
    script = 'mount --bind smoke-reports smoke-reports && mount -o remount,bind,ro smoke-reports && exec "$@"'
    run = project.smoke(wrapper=[*PRIVATE_MOUNTS, "sh", "-c", script, "sh"])
    assert run.rc != 0
    assert "smoke-reports/latest is not this run's result" in run.output


@can_mount
def test_a_report_folder_that_fills_up_during_the_run(project):
    suite = """tests: [{name: t, steps: [{run: 'cat /dev/zero > "$MARKS/smoke-reports/big"', rc: 1}]}]"""
    run = project.smoke(suite, wrapper=mounted(project.folder / "smoke-reports", "size=200k"))
    assert run.rc != 0
    assert "INCOMPLETE: no test failed; the reports could not be written: No space left" in run.last_screen


@can_mount
def test_a_temporary_folder_without_exec(project):
    assert project.smoke(PASSING, wrapper=mounted(project.host_tmp, "noexec")).verdict == "go"


def test_a_strict_umask_a_plain_locale_and_odd_paths(project):
    odd = project.folder / """it's "odd" $x"""
    project.write(odd / "my café.yaml", PASSING)
    python = project.write("python", f'#!/bin/sh\nLC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0 exec {HOST_PYTHON} "$@"')
    python.chmod(0o755)
    run = project.smoke(
        wrapper=["sh", "-c", 'umask 077; exec "$@"', "sh"],
        environment={"TMPDIR": str(odd)},
        smoke_suites=[str(odd)],
        smoke_report_dir=str(odd / "reports"),
        ansible_python_interpreter=str(python),
    )
    assert run.rc == 0
    assert json.loads((odd / "reports/latest/report.json").read_text())["verdict"] == "go"
    assert {path.name for path in odd.iterdir()} == {"my café.yaml", "reports"}


def test_a_command_that_prints_without_end(project):
    run = project.smoke("tests: [{name: t, timeout: 3, steps: [{run: 'yes', expect: [substring: y]}]}]")
    assert (run.verdict, run.seconds < 40) == ("no-go", True)
    assert "timed out after 3 s" in run.test("t")["message"]
    assert sum(path.stat().st_size for path in (project.folder / "smoke-reports/latest").iterdir()) < 200_000


def test_serial_gives_a_verdict_for_each_batch_and_stops_at_a_bad_one(project):
    project.inventory({"all": ["a", "dead", "c"]})
    play = [{"hosts": "all", "serial": 1, "gather_facts": False, "roles": ["clustersmoke.hadoop.smoke"]}]
    run = project.smoke("{hosts: all, " + PASSING + "}", playbook=project.write("own.yml", json.dumps(play)))
    assert run.verdict == "no-go"
    assert "not the hosts dead, c" in run.output
