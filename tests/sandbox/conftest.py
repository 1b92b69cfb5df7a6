"""These tests run the real playbook on the sandbox. They start it unless it is up, and then leave it as it was."""

import json
import os
import shutil
import subprocess
import textwrap
import urllib.request
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

import pytest
from support import ROOT, play, start, wait_until

INVENTORY = ROOT / "inventories/sandbox"
FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "clustersmoke/sandbox"
NAMENODE, RESOURCEMANAGER = "http://localhost:22215", "http://localhost:20433"


def get(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=20) as answer:
        return json.load(answer)


class Sandbox:
    root = FOLDER

    def __init__(self, folder):
        self.folder = folder
        self.host_tmp = folder / "host-tmp"
        self.host_tmp.mkdir()
        self.environment = {"HADOOP_HOME": str(FOLDER / "current"), "HADOOP_CONF_DIR": str(FOLDER / "conf")}

    def _options(self, suite, variables):
        if suite:
            (self.folder / "mine.yml").write_text(textwrap.dedent(suite))
            variables = {"smoke_suites": "./mine.yml"} | variables
        return {"environment": {"TMPDIR": str(self.host_tmp)}, "smoke_environment": self.environment} | variables

    def smoke(self, suite=None, *arguments, **variables):
        return play(self.folder, INVENTORY, *arguments, **self._options(suite, variables))

    def start(self, suite=None, **variables):
        return start(self.folder, INVENTORY, **self._options(suite, variables))

    def configure_client(self, file, properties):
        """Gives this test a client with other settings."""
        conf = self.folder / "conf"
        shutil.copytree(FOLDER / "conf", conf, dirs_exist_ok=not conf.exists())
        added = "".join(f'<property name="{name}" value="{escape(value)}"/>' for name, value in properties.items())
        (conf / file).write_text((conf / file).read_text().replace("</configuration>", added + "</configuration>"))
        self.environment["HADOOP_CONF_DIR"] = str(conf)

    def command(self, *argv):
        return [str(FOLDER / "current/bin" / argv[0]), "--config", str(FOLDER / "conf"), *argv[1:]]

    def run(self, *argv):
        return subprocess.run(self.command(*argv), check=True, capture_output=True, text=True).stdout

    def build_examples(self, name, changes=()):
        """Builds a copy of the examples, in which `changes` has replaced some text."""
        folder = shutil.copytree(ROOT / "examples", self.folder / name)
        for file in changes:
            (folder / file).write_text((folder / file).read_text().replace(*changes[file]))
        path = f"{self.root}/current/bin:{os.environ['PATH']}"
        subprocess.run([folder / "build"], check=True, env=os.environ | self.environment | {"PATH": path})
        return folder

    def control(self, *arguments):
        subprocess.run([FOLDER / "control", *arguments], check=True)

    def namenode(self, bean):
        return get(f"{NAMENODE}/jmx?qry=Hadoop:service=NameNode,name={bean}")["beans"][0]

    def wait_for_hdfs(self):
        def is_ready():
            beans = get(f"{NAMENODE}/jmx?qry=Hadoop:service=NameNode,name=FSNamesystemState")["beans"]
            return beans and beans[0]["FSState"] == "Operational" and beans[0]["NumLiveDataNodes"]

        wait_until(is_ready, 90)

    def applications(self):
        return {app["id"]: app for app in (get(f"{RESOURCEMANAGER}/ws/v1/cluster/apps")["apps"] or {}).get("app", [])}

    def files(self, path=""):
        """Everything in HDFS, except Hadoop's own history, logs and staging parents."""
        found = set()
        for entry in get(f"{NAMENODE}/webhdfs/v1{quote(path or '/')}?op=LISTSTATUS&user.name={FOLDER.owner()}")[
            "FileStatuses"
        ]["FileStatus"]:
            child = f"{path}/{entry['pathSuffix']}"
            if not (child.startswith("/tmp/hadoop-yarn/staging/") and child.count("/") <= 5):
                found.add(child)
            if entry["type"] == "DIRECTORY" and child not in ("/app-logs", "/job-history"):
                found |= self.files(child)
        return found

    def unfinished(self):
        return [name for name, app in self.applications().items() if app["finalStatus"] == "UNDEFINED"]

    def state(self):
        return self.files(), self.unfinished(), list(self.host_tmp.iterdir())


@pytest.fixture(scope="session")
def sandbox_folder(tmp_path_factory):
    folder, was_there = tmp_path_factory.mktemp("provision"), FOLDER.exists()
    try:
        assert play(folder, INVENTORY, playbook="playbooks/provision.yml").rc == 0
        yield FOLDER
    finally:
        if not was_there:
            assert play(folder, INVENTORY, playbook="playbooks/teardown.yml").rc == 0
            assert not FOLDER.exists()


@pytest.fixture
def sandbox(sandbox_folder, tmp_path):
    """Every test also proves that its runs left nothing behind."""
    box = Sandbox(tmp_path)
    before = box.state()
    yield box
    assert box.state() == before
