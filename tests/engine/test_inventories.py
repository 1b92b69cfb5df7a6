"""Inventories as people save them."""

import pytest
from support import HOST_PYTHON

PASSING = "{hosts: hadoop_workers, tests: [{name: t, steps: ['true']}]}"
INI = f"""[hadoop_workers]
thé\tansible_connection=local
[all:vars]
ansible_python_interpreter={HOST_PYTHON}
"""
YAML = f"""all:
  vars: &local {{ansible_connection: local, ansible_python_interpreter: {HOST_PYTHON}}}
hadoop_workers:
  hosts:
    thé: *local
"""


def smoke(project, files):
    (project.folder / "prod").mkdir()
    for name, content in files.items():
        (project.folder / "prod" / name).write_bytes(content)
    return project.smoke(PASSING, "-i", "prod")


@pytest.mark.parametrize(
    "files",
    [
        {"hosts": INI.replace("\n", "\r\n").encode(), "notes.old": b"not [an inventory"},
        {"hosts.yaml": YAML.replace("\n", "\r\n").encode("utf-8-sig")},
    ],
    ids=["INI", "YAML"],
)
def test_windows_line_ends_tabs_accents_and_anchors_change_nothing(project, files):
    run = smoke(project, files)
    assert (run.verdict, run.test("t")["host"]) == ("go", "thé")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (INI.encode("utf-8-sig"), "save it as UTF-8 without a byte-order mark"),
        (f"# production\n{INI}".encode("utf-8-sig"), "save it as UTF-8 without a byte-order mark"),
        (f"{INI}[hadoop_workers\nlost\n".encode(), "Ansible's warning above says why"),
    ],
    ids=["mark before a group", "mark before a comment", "half read"],
)
def test_one_that_ansible_misreads_is_refused(project, content, cause):
    run = smoke(project, {"hosts": content})
    assert run.verdict == "incomplete"
    assert f"prod/hosts could not be read: {cause}" in run.last_screen


@pytest.mark.parametrize(
    "script",
    ["echo no token >&2; exit 1", "false"],
    ids=["fails", "also reads as INI"],
)
def test_a_script_that_fails_in_a_folder_is_refused(project, script):
    project.write("prod/hosts", INI)
    project.write("prod/cloud.sh", f"#!/bin/sh\n{script}\n").chmod(0o755)
    run = project.smoke(PASSING, "-i", "prod")
    assert (run.verdict, "prod/cloud.sh could not be read: the script failed" in run.last_screen) == (
        "incomplete",
        True,
    )
