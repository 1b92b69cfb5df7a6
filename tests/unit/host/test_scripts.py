"""Runs scripts in the real bash. TEST_BASH_FOLDER names a folder with another one."""

import os
import subprocess
import time

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.bash import scripts
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.records import ended_well
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._system.process import Processes

PATH = os.pathsep.join(filter(None, [os.environ.get("TEST_BASH_FOLDER"), os.environ["PATH"]]))
EARLY_READER = "seq 99999 | head -1"


@pytest.fixture
def bash(tmp_path):
    def run(script, codes=(0,), stops=True, **variables):
        environment = {"PATH": PATH, **variables}
        with Processes(environment, str(tmp_path)) as processes:

            def start(argv, more):
                return processes.run(argv, time.monotonic() + 20, None, more)

            path = str(tmp_path / f"a $b `{time.monotonic()}")
            return scripts.run(start, script, scripts.Rules(stops, stops, codes), path, environment)

    return run


@pytest.mark.parametrize("codes", [(0,), (1,), None])
@pytest.mark.parametrize(
    ("script", "command"),
    [
        ("test -e no\ntouch ran", "test -e no"),
        ("test -e no; touch ran # why", "test -e no"),
        ("false; false", "false"),
        ("for f in no /; do test -e $f; done", "test -e $f"),
        ("f() { false; touch ran; }\nf", "false"),
        ("f() { return 1; }; f; touch ran", "return 1"),
        ("(false; touch ran)", "false"),
        ("false; (touch ran)", "false"),
        ("false; { touch ran; } | cat", "false"),
        ("false; touch ran &", "false"),
        ("false; f() { :; }", "false"),
        ("false; for x in $(touch ran); do :; done", "false"),
        ("echo a | while read x; do false; touch ran; done", "false"),
        ("x=$(false); touch ran", "x=$(false)"),
        ("x=$(false; touch ran)", "false"),
        ('echo "$(false; touch ran)"', "false"),
        ("true && false\ntouch ran", "false"),
        ("echo a\ngrep x /dev/null |\n  sort\ntouch ran", "grep x /dev/null |\n  sort"),
        ("false | seq 99999 | head -1; touch ran", "false | seq 99999 | head -1"),
        ("cat <<EOF\nit's\nEOF\nfalse\ntouch ran", "false"),
        ("exec 2> /dev/null; false; touch ran", "false"),
        ("trap 'echo bye' EXIT; false; touch ran", "false"),
        ("trap 'echo bye' EXIT; false; false", "false"),
        ("trap 'exit 0' EXIT; false; touch ran", "false"),
        ("trap 'echo oops' ERR; false; touch ran", "false"),
        ("trap 'exit 1' ERR; false; touch ran", "false"),
        ("trap - ERR; false; touch ran", "false"),
        ("set +e; false; set -e; test -e no; touch ran", "test -e no"),
        ("set -uC; IFS=:; false; touch ran", "false"),
        ("eval 'false; touch ran'", "false"),
        (f"{EARLY_READER}; false; touch ran", "false"),
        (f"{EARLY_READER}; (false; touch ran); touch ran", "false"),
        (f"{EARLY_READER}; (exit 1); touch ran", "( exit 1 )"),
        (f"{EARLY_READER}; sh -c 'exit 141'; touch ran", "sh -c 'exit 141'"),
    ],
)
def test_a_script_stops_at_its_first_failing_command(bash, tmp_path, script, command, codes):
    output = bash(script, codes)
    assert not ended_well(output, codes)
    assert not (tmp_path / "ran").exists()
    assert output.stopped_at == command


@pytest.mark.parametrize(
    "script",
    [
        "echo a\nif then\necho b",
        "echo 'a",
        "set -u; echo $NO; echo b",
        "echo ${NO:?is needed}; echo b",
        ". ./no; echo b",
    ],
)
def test_a_script_that_bash_gives_up_satisfies_no_exit_code(bash, script):
    assert not ended_well(bash(script, None), None)


def test_a_loop_whose_input_is_absent_is_not_blamed_on_the_command_before(bash):
    output = bash("true\nwhile read x; do :; done < no", (0,))
    assert (output.rc, output.stopped_at) in [(1, "no: No such file or directory"), (1, "")]


def test_a_stopped_script_overwrites_no_file(bash, tmp_path):
    assert not ended_well(bash("echo kept > file; false; { echo lost; } > file", None), None)
    assert (tmp_path / "file").read_text() == "kept\n"


@pytest.mark.parametrize(
    ("script", "rc"),
    [
        ("echo a; false", 1),
        ("echo a\nfalse # why\n\n# the end\n", 1),
        ("echo a\ngrep x \\\n /dev/null |\n sort", 1),
        ("echo a; if true; then\n echo b\n false\nfi", 1),
        ("echo a; case a in a) false;; esac", 1),
        ("for f in / no; do test -e $f; done", 1),
        ("f() { echo a; false; }; g() { f; }; g", 1),
        ("f() { return 3; }; f", 3),
        ("echo a; (cd /; false)", 1),
        ("echo a; x=$(echo b; false)", 1),
        ("echo a; true && false", 1),
        ("echo a; ! true", 1),
        ("echo a; grep -q x <<EOF\ny\nEOF", 1),
        ("echo a; exit 3; echo b", 3),
        ("echo a; exec false", 1),
        ("trap 'echo $? > a; echo bye > a' EXIT; false", 1),
        ("trap 'echo oops' ERR; false", 1),
        ("set +e; false; echo a; false", 1),
        ("set +e\nfalse\necho a", 0),
        ("set +e; (set -e; false; echo a); echo $?", 0),
        ("false || true; if false; then :; fi; ! true; false && true; echo a", 0),
        ('echo "$(grep -c x /dev/null)"; echo a', 0),
        ("x=$(false; echo a) || true; if y=$(false; echo b); then echo $y; fi", 0),
        ("bash -c 'if' || exit 2", 2),
        ("(trap 'echo a; echo b' EXIT; false)", 1),
        ("echo a; sh -c no_such", 127),
    ],
)
def test_the_last_command_gives_the_exit_code(bash, script, rc):
    for codes in ((rc,), None):
        output = bash(script, codes)
        assert (output.rc, output.stopped_at, output.missing) == (rc, "", "")


@pytest.mark.parametrize("after", ["", "\necho end", "\n(echo end)"])
@pytest.mark.parametrize(
    "script",
    [
        EARLY_READER,
        f"{EARLY_READER}; {EARLY_READER}",
        f"x=$({EARLY_READER})",
        f"({EARLY_READER})",
        f"f() {{ {EARLY_READER}; }}; f",
        f"f() {{ {EARLY_READER}; }}; x=$(f)",
        f"for n in 1 2; do {EARLY_READER}; done",
        f"echo a | while read x; do {EARLY_READER}; done",
        "{ seq 99999; echo more; } | head -1",
        f"set -euo pipefail; trap 'true; true' EXIT; {EARLY_READER}",
        f"/bin/true; {EARLY_READER}",
        f"trap 'exit 1' ERR; {EARLY_READER}",
    ],
)
def test_a_reader_that_leaves_early_is_no_failure(bash, script, after):
    output = bash(script + after)
    assert (output.rc, output.stopped_at, output.stderr) == (0, "", "")
    assert output.stdout.endswith("end\n") == bool(after)


@pytest.mark.parametrize("stops", [True, False])
@pytest.mark.parametrize("name", ["no_such", "./no/such", '"$X"/such', "$TOOL"])
@pytest.mark.parametrize(
    ("script", "is_error"),
    [
        ("@", True),
        ("A=1 @ x 2> /dev/null | cat", True),
        ("! @", True),
        ("if @; then :; fi", True),
        ("while @; do :; done", True),
        ("@ && true; true", True),
        ("false || @", True),
        ('echo "$(@)" || true', True),
        ("echo `@`", True),
        ("cat <(@)", True),
        ("cat <<EOF\n$(@)\nEOF", True),
        ("set +e; exec 2>&-; @; true", True),
        ("f() { @; }; if f; then :; fi", True),
        ("@ || true\n! @", True),
        ("! @ '||' # || true", True),
        ("{ @; true; } || true", True),
        ("exec @", True),
        ("@ || true", False),
        ("@ a \\\n b 2> /dev/null |\n cat ||\n true", False),
        ("@ && echo a || echo b", False),
        ("x=$(@) || x=other", False),
        ('echo "$(@ || echo other)"', False),
        ("(cd .; @) || true", False),
        ("f() {\n @\n}\nf || true", False),
        ("case a in (b) :;; a) @ || :;; esac", False),
        ("cat <<'EOF'\nit's\nEOF\n@ || true", False),
        ("if command -v @; then @; fi", False),
        ("bash -c '@; true'", False),
    ],
)
def test_a_command_that_bash_cannot_find(bash, script, is_error, name, stops):
    output = bash(script.replace("@", name), None, stops, X="/no", TOOL="no_such")
    assert ("such" in output.missing) == is_error
    assert ended_well(output, None) != is_error


@pytest.mark.parametrize("script", ["bash -c no_such", "env no_such", "sh -c 'exit 127'"])
def test_what_another_program_cannot_find_is_its_own_affair(bash, script):
    assert ended_well(bash(script, None), None)


def test_an_exit_code_of_127_may_be_asked_for(bash):
    assert ended_well(bash("echo a; no_such", (127,)), (127,))


@pytest.mark.parametrize(
    "script",
    [
        'echo $0 $# $LINENO "${BASH_ENV-none}"\necho $LINENO; env | grep -ci smoke_ || :',
        "set -x; echo a b; /bin/echo $_; false",
        "set -x\ntrap 'echo $? $LINENO' ERR\nfalse",
        "set -x; echo a\nno_such x",
        "echo a\n./no/such",
        "f() { trap 'echo left' RETURN; /bin/echo in; }; f",
        "printf '#!/bin/sh' > x; chmod +x x; trap 'rm x; echo gone' EXIT; ./x",
        "echo a; if",
    ],
)
def test_a_script_sees_and_prints_what_it_would_in_plain_bash(bash, tmp_path, script):
    plain = subprocess.run(["bash", "-ec", script], env={"PATH": PATH}, cwd=tmp_path, capture_output=True, text=True)
    output = bash(script)
    assert (output.rc, output.stdout, output.stderr) == (plain.returncode, plain.stdout, plain.stderr)
    assert bool(output.missing) == ("such" in script)


def test_a_lone_command_costs_no_second_process(bash):
    assert bash("/bin/sh -c 'echo $PPID'").stdout == f"{os.getpid()}\n"


@pytest.mark.parametrize("variables", [{"POSIXLY_CORRECT": "1"}, {"SSH_CLIENT": "a"}, {"BASH_ENV": "./own"}])
def test_the_environment_cannot_switch_the_watch_off(bash, tmp_path, variables):
    (tmp_path / "own").write_text("OWN=read")
    output = bash("echo ${OWN-}; false; true", **variables)
    assert (output.stopped_at, output.stdout) == ("false", "read\n" if "BASH_ENV" in variables else "\n")
