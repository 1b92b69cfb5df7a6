import base64
import contextlib
import json
import os
import re
import signal
import zlib

from support import wait_until

SECRETS = {
    "LONG": "pass'w\\0rd-qzx" + "0123456789" * 20,
    "WORD": "pass",
    "ACCENT": "qzx-thé-crème",
    "SPACED": "qzx  and\tmore",
}
SUITE = r"""
    tests:
      - name: arrives
        steps: [{run: 'echo "$LONG"', expect: [exact: {command: 'printenv LONG'}]}]
      - name: differs
        steps: [{run: 'echo "$LONG"; echo "$LONG" >&2', expect: [exact: other]}]
      - name: only the secret differs
        steps: [{run: 'echo "$LONG"', expect: [exact: {command: 'echo "$WORD"'}]}]
      - name: escaped in JSON
        steps:
          - run: python3 -c 'import json, os; print(json.dumps([os.environ["ACCENT"]]))'
            expect: [json: [other]]
      - {name: traced, steps: ['set -x; LC_ALL=C; test "$LONG$ACCENT$SPACED" = x']}
      - {name: unquoted, steps: [{run: echo $SPACED, expect: [exact: other]}]}
      - {name: cut by the limit, steps: ['head -c $((16 * 1024 * 1024 - 9)) /dev/zero | tr "\0" a; echo $ACCENT']}
      - name: processes
        steps: [{run: 'cat /proc/[0-9]*/cmdline > "$MARKS/processes"', rc: [0, 1]}]
"""


def texts_in(folder):
    return [path.read_text(errors="replace") for path in folder.rglob("*") if path.is_file()]


def test_secrets_reach_commands_and_nothing_else_however_they_are_spelt(project):
    project.write("vault.json", json.dumps({"smoke_secrets": SECRETS}))
    run = project.smoke(SUITE, "-vvvv", "-e", "@vault.json")
    failed = ["differs", "only the secret differs", "escaped in JSON", "traced", "unquoted"]
    assert [test["name"] for test in run.tests("failed")] == failed
    assert "got '(secret)'" in run.test("differs")["message"]
    shown = [run.output, (project.folder / "processes").read_text(errors="replace")]
    for packed in re.findall(r"REPLY ([\w+/=]{20,})", run.output):
        with contextlib.suppress(ValueError, zlib.error):
            shown.append(zlib.decompress(base64.b64decode(packed)).decode())
    for text in shown + texts_in(project.folder / "smoke-reports"):
        assert "qzx" not in text


def test_the_rerun_line_and_a_url_s_password(project):
    project.write("group_vars/all.yml", "smoke_environment: {URL: 'jdbc:x://h/db;password=wvk22;a=b'}")
    project.write("host_vars/here.yml", "smoke_secrets: {A: '{{ plain }}'}")
    typed = ["api_key=wvk1", "--extra-vars=to=https://me:wvk2@h/", '{"db_pass": "wvk3"}', "plain=wvk4", "region=north"]
    arguments = [word for each in typed for word in ([each] if each.startswith("-") else ["-e", each])]
    run = project.smoke("tests: [{name: t, steps: ['echo $URL; false']}]", *arguments)
    assert "password=(secret);a=b" in run.last_screen
    assert "-e SECRETS --extra-vars SECRETS -e SECRETS -e SECRETS -e region=north" in run.report["rerun"]
    assert "wvk" not in run.output + str(run.report)


def test_a_killed_run_leaves_no_secret_on_the_controller(project):
    given = {"smoke_secrets": {"A": "wvk.mark-one"}, "smoke_environment": {"URL": "a://me:wvk.mark-two@h"}}
    waits = 'touch "$MARKS/waiting"; until [ -e "$MARKS/end" ]; do sleep 0.2; done'
    controller = project.start(json.dumps({"tests": [{"name": "t", "steps": [waits]}]}), **given)
    wait_until((project.folder / "waiting").exists, 60)
    os.kill(controller.pid, signal.SIGKILL)
    controller.wait()
    try:
        texts = texts_in(project.folder / "controller")
        assert texts
        assert not [text for text in texts if "wvk.mark" in text]
    finally:
        (project.folder / "end").touch()
        wait_until(lambda: not project.scratch_folders(), 60)
