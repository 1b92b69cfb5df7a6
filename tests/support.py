"""Runs the real playbooks as a user would."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[1]
ANSIBLE_BIN = Path(os.environ.get("TEST_ANSIBLE_BIN") or Path(sys.executable).parent)
HOST_PYTHON = os.environ.get("TEST_HOST_PYTHON") or sys.executable
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
can_mount = pytest.mark.skipif(subprocess.call([*PRIVATE_MOUNTS, "true"]) != 0, reason="no user namespaces")


@dataclass
class Run:
    rc: int
    output: str
    folder: Path
    seconds: float

    @cached_property
    def report(self):
        report = json.loads((self.folder / "smoke-reports/latest/report.json").read_text())
        jsonschema.validate(report, json.loads((ROOT / "docs/schemas/report.json").read_text()))
        return report

    @property
    def verdict(self):
        assert (self.rc == 0) == (self.report["verdict"] == "go"), self.output
        assert "Traceback" not in self.output, self.output
        return self.report["verdict"]

    @property
    def last_screen(self):
        return self.output.split("=" * 79)[-2]

    def tests(self, *statuses):
        return [test for test in self.report["tests"] if test["status"] in statuses]

    def test(self, name):
        (found,) = [test for test in self.report["tests"] if test["name"] == name]
        return found


def start(folder, inventory, *arguments, playbook="smoke.yml", environment=None, wrapper=(), **variables):
    """Starts ansible-playbook in `folder`, with Ansible's default configuration."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE_", "HADOOP_"))}
    own = {"ANSIBLE_LOCAL_TEMP": str(folder / "controller"), "XDG_STATE_HOME": str(folder / "state")}
    if Path(playbook).is_absolute():
        own["ANSIBLE_COLLECTIONS_PATH"] = str(ROOT / "collections")
    extra = ["-e", json.dumps(variables)] if variables else []
    return subprocess.Popen(
        [*wrapper, ANSIBLE_BIN / "ansible-playbook", ROOT / playbook, "-i", inventory, *extra, *arguments],
        cwd=folder,
        env=inherited | own | (environment or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        # A shell that starts these tests in the background has them ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def play(folder, inventory, *arguments, **options):
    started = time.monotonic()
    process = start(folder, inventory, *arguments, **options)
    try:
        output = process.communicate(timeout=1200)[0]
    finally:
        process.kill()
    print(output)
    run = Run(process.returncode, output, folder, time.monotonic() - started)
    if (folder / "smoke-reports/latest/report.json").exists():
        assert run.report  # read now, before a later run moves `latest`
    return run


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.25)
    return answer


def is_alive(pid):
    try:
        return Path(f"/proc/{int(pid)}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def mounted(folder, options):
    """A wrapper under which `folder` is an empty file system with these options."""
    folder.mkdir(exist_ok=True)
    return [*PRIVATE_MOUNTS, "sh", "-c", f'mount -t tmpfs -o {options} none "$0" && exec "$@"', folder]
