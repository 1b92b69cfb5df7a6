"""A run on one host: its environment and its folders, from making them to removing them."""

import base64
import contextlib
import hashlib
import os
import posixpath
import tempfile
import threading
from typing import Dict, List, NamedTuple, Optional

from .._hadoop import access, capacity, discovery, kerberos, overlay, passwords, scratch, services, web
from .._hadoop.helper import Helper
from .._steps.records import HELPER_JAR, CommandSet, Order, Preparation
from .._steps.runner import AttemptContext
from .._system.login import login_environment
from .._system.process import adopt_orphans, end_orphans, to_bytes
from . import dead_runs, removal
from .cluster_resources import ClusterResources


class WorkspaceError(Exception):
    pass


class HostSettings(NamedTuple):
    """What the user has set for one host."""

    environment: Dict[str, str]
    secrets: Dict[str, str]
    hdfs_dir: str
    queue: str
    principal: str
    keytab: str
    trust_store: str


class Workspace:
    def __init__(self, run: str, settings: HostSettings, contents: Dict[str, str]) -> None:
        self._settings = settings
        self._login = login_environment(settings.environment)
        self.client: Optional[discovery.Client] = None
        self.no_client = ""
        try:
            self.client = discovery.discover(self._login, settings.environment)
            self.client.environment.update(services.find(self.client.environment, self.client.conf).variables)
        except discovery.DiscoveryError as problem:
            self.no_client = str(problem)
        # The suffix keeps hosts apart, and no local folder may have the HDFS folder's path.
        self.folder = tempfile.mkdtemp(prefix=f"clustersmoke-{run}-local-", dir=scratch.local_parent(self.client))
        self._name = f"clustersmoke-{run}-{os.urandom(3).hex()}"
        self.hdfs_root = posixpath.join(settings.hdfs_dir, self._name)
        self._claim = dead_runs.claim(self.folder, self.hdfs_root, self.client)
        self.of_dead_runs: List[str] = []
        self.in_cluster: Optional[ClusterResources] = None
        self.job_slots = 1
        self.passwords = passwords.of_client(self.client) if self.client else []
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self.access_problems: List[str] = []
        if self.client:
            self.client, problems = access.gain(self.client, settings._asdict(), self.folder)
            self.access_problems = list(filter(None, problems.values()))
            self.in_cluster = ClusterResources(self.client, self.hdfs_root)
            _write(self.folder, "curl.conf", to_bytes(web.curl_config(self.client)))
        self._contents = contents
        self.helper: Optional[Helper] = None
        if self.client and HELPER_JAR in contents:
            _write(self.folder, "helper.jar", base64.b64decode(contents[HELPER_JAR]))
            self.helper = Helper(self.client.environment, os.path.join(self.folder, "helper.jar"))

    def prepare(self, command_sets: List[CommandSet]) -> Preparation:
        adopt_orphans()
        if self.client and self.client.principal and self._settings.keytab:
            renewal = (self.client, self._settings.keytab, self._closing)
            threading.Thread(target=kerberos.keep_valid, args=renewal, daemon=True).start()
        hdfs, yarn, refused = None, None, False
        needs_yarn = any("yarn" in each.requires for each in command_sets)
        if self.client and (needs_yarn or sum(each.submits for each in command_sets) > 1):
            try:
                self.job_slots = capacity.ask(self.client, self._settings.queue)
                yarn = self._overlay_problem(self.client)
            except web.WebError as problem:
                yarn, refused = str(problem), problem.refused
        names = [
            _folder_name(Order(n, 1, False), each) for n, each in enumerate(command_sets) if "hdfs" in each.requires
        ]
        folders = [f"{self.hdfs_root}/{name}" for name in dict.fromkeys(names)]
        if self.in_cluster and folders:
            awaits_debugger = "SMOKE_DEBUG_PORT" in self._settings.environment
            hdfs = self.in_cluster.create(folders, None if awaits_debugger else self.helper, self._closing)
        return Preparation(hdfs, yarn if needs_yarn else None, refused)

    def context_of(self, order: Order, command_set: CommandSet) -> AttemptContext:
        name = f"{order.number}-{order.attempt}"
        root = os.path.join(self.folder, name)
        temporary, tag = os.path.join(root, "tmp"), f"{self._name}-{name}"
        os.makedirs(temporary)
        folder = os.path.join(self.folder, _folder_name(order, command_set), "work")
        if not os.path.isdir(folder):
            os.makedirs(folder)
            for file_name, content in command_set.files.items():
                _write(folder, file_name, base64.b64decode(self._contents.get(content, content)))
        environment = dict(self.client.environment if self.client else self._login, **self._settings.secrets)
        environment.update(command_set.environment)
        # SMOKE_HDFS_DIR is always set: `-rm -r "$SMOKE_HDFS_DIR"/*` must never mean `/*`.
        hdfs_folder = f"{self.hdfs_root}/{_folder_name(order, command_set)}"
        environment.update(SMOKE_LOCAL_DIR=folder, SMOKE_HDFS_DIR=hdfs_folder, SMOKE_NAME=tag, TMPDIR=temporary)
        properties = {}
        if self.client:
            environment.update(SMOKE_CURL_CONFIG=os.path.join(self.folder, "curl.conf"), SMOKE_USER=self.client.user)
            properties = overlay.of_jobs(
                self.client, f"{self._name},{tag}", command_set.environment.get("SMOKE_QUEUE", self._settings.queue)
            )
            environment.update(overlay.create(self.client, os.path.join(root, "conf"), properties))
            environment["SMOKE_JOB_TAGS"] = properties["mapreduce.job.tags"]
            # Some codecs run a library from this folder.
            if not os.statvfs(temporary).f_flag & os.ST_NOEXEC:
                options = environment.get("HADOOP_CLIENT_OPTS", "")
                environment["HADOOP_CLIENT_OPTS"] = f"{options} -Djava.io.tmpdir={temporary}".strip()
            if "hdfs" in command_set.requires and order.attempt > 1:
                output = scratch.add(self.client, [hdfs_folder])
                if output.rc != 0:
                    raise WorkspaceError(f"could not make {hdfs_folder}: {output.stderr.strip()[-300:]}")
        return AttemptContext(root, folder, environment, tag, properties)

    def jar(self, key: str) -> str:
        """The path of a shipped jar. All tests get the same one, so that the helper loads its classes once."""
        name = f"jar-{key[1:]}.jar"
        with self._lock:
            if not os.path.exists(os.path.join(self.folder, name)):
                _write(self.folder, name, base64.b64decode(self._contents[key]))
        return os.path.join(self.folder, name)

    def close(self) -> List[str]:
        """Removes everything, and returns what is or may be left."""
        self._closing.set()
        remains = self.in_cluster.of_dead_runs() if self.in_cluster else None
        self.of_dead_runs = (remains or dead_runs.on_this_host(self.client)).described
        if self.helper:
            self.helper.close()
        end_orphans()
        leftovers = self.in_cluster.remove() if self.in_cluster else []
        end_orphans()
        dead_runs.record_leftovers(self._claim, leftovers)
        return leftovers + removal.from_host(self.folder, self._login, keep_record=bool(leftovers))

    def _overlay_problem(self, client: discovery.Client) -> str:
        folder = os.path.join(self.folder, "conf")
        environment = dict(client.environment, **overlay.create(client, folder, {}))
        with contextlib.suppress(discovery.DiscoveryError):
            if folder in discovery.classpath(environment):
                return ""
        return "this `hadoop` command ignores HADOOP_CONF_DIR, so jobs could be neither confirmed nor killed"


def _folder_name(order: Order, command_set: CommandSet) -> str:
    if command_set.shared:
        return "shared-" + hashlib.sha256(to_bytes(command_set.shared)).hexdigest()[:8]
    return f"{order.number}-{order.attempt}"


def _write(folder: str, name: str, content: bytes) -> None:
    path = os.path.normpath(os.path.join(folder, name))
    if not path.startswith(folder + os.sep):
        raise WorkspaceError(f"the file {name!r} is outside the working directory")
    os.makedirs(to_bytes(os.path.dirname(path)), exist_ok=True)
    with open(os.open(to_bytes(path), os.O_WRONLY | os.O_CREAT, 0o755), "wb") as file:
        file.write(content)
