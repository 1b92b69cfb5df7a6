"""The collection as a user installs it: outside the checkout, with ansible-core and its declared requirements alone."""

import json
import os
import subprocess
import sys
import tarfile

import pytest
from support import ROOT


def run(*command, **options):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    pins = ["--constraint", ROOT / "tests/requirements/dev.txt"]
    run(folder / "bin/pip", "install", "--no-compile", *pins, "ansible-core", "-r", ROOT / "meta/requirements.txt")
    return folder / "bin"


def built(tools, folder):
    run(tools / "ansible-galaxy", "collection", "build", "--output-path", folder, cwd=ROOT)
    (archive,) = folder.glob("*.tar.gz")
    with tarfile.open(archive) as packed:
        parts = {part for name in packed.getnames() for part in name.split("/")}
    assert not {"tests", "molecule", "__pycache__", "smoke-reports", "collections", "examples.jar"} & parts
    assert not [part for part in parts if part.startswith(".")]
    return archive


@pytest.mark.parametrize("suites", ["hdfs", pytest.param("default", marks=pytest.mark.long)])
@pytest.mark.parametrize(
    "source", [built, pytest.param(lambda *_: f"git+file://{ROOT}", marks=pytest.mark.long)], ids=["built", "git"]
)
def test_it_gives_go(sandbox, tools, source, suites):
    folder = sandbox.folder
    options = {"cwd": folder, "env": os.environ | {"ANSIBLE_HOME": str(folder / "home"), "XDG_STATE_HOME": str(folder)}}
    run(tools / "ansible-galaxy", "collection", "install", source(tools, folder), **options)
    python = {"ansible_python_interpreter": str(tools / "python")}
    variables = json.dumps({"smoke_suites": suites, "smoke_environment": sandbox.environment} | python)
    playbook = [tools / "ansible-playbook", "clustersmoke.hadoop.smoke", "-i", "localhost,", "-c", "local"]
    assert "\nGO: no test failed" in run(*playbook, "-e", variables, **options).partition("PLAY RECAP")[2]
    assert (folder / "smoke-reports/latest/report.html").exists()
