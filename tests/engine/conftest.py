"""These tests run the real playbook on this machine, with suites that need no Hadoop."""

import json
import socket
import textwrap

import pytest
from support import HOST_PYTHON, play, start


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.host_tmp = folder / "host tmp"
        self.host_tmp.mkdir()
        self.inventory({"all": ["here"]})

    def inventory(self, groups):
        """A host whose name starts with `dead` is a closed port on loopback."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            dead = {"ansible_host": "127.0.0.1", "ansible_port": probe.getsockname()[1]}
        local = {"ansible_connection": "local", "ansible_python_interpreter": HOST_PYTHON}
        document = {
            group: {"hosts": {host: dead if host.startswith("dead") else local for host in hosts}}
            for group, hosts in groups.items()
        }
        (self.folder / "hosts.json").write_text(json.dumps(document))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def _options(self, suite, environment=None, **variables):
        if suite is not None:
            self.write("mine.yml", suite)
        environment = {"TMPDIR": str(self.host_tmp), "MARKS": str(self.folder)} | (environment or {})
        return {"environment": environment, "smoke_suites": "./mine.yml"} | variables

    def smoke(self, suite=None, *arguments, **options):
        run = play(self.folder, "hosts.json", *arguments, **self._options(suite, **options))
        assert self.scratch_folders() == []
        return run

    def start(self, suite=None, **options):
        return start(self.folder, "hosts.json", **self._options(suite, **options))

    def scratch_folders(self):
        return list(self.host_tmp.glob("clustersmoke-*"))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
