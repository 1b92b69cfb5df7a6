"""A run on one host: its environment and its folders, from making them to removing them."""

import base64
import contextlib
import hashlib
import json
import os
import posixpath
import re
import tempfile
import threading
from typing import Any, Dict, List, NamedTuple, Optional

from .._hadoop import (
    access,
    client_settings,
    discovery,
    helper,
    kerberos,
    overlay,
    scratch,
    staging,
    web,
)
from .._services import finding
from .._steps.records import QUEUE, CommandSet, Order, Preparation
from .._steps.runner import AttemptContext
from .._system.login import login_environment
from .._system.process import Output, adopt_orphans, end_orphans, to_bytes
from . import admission, dead_runs, passwords, removal
from .cluster_resources import ClusterResources

_SHARED_FILES = {
    "SMOKE_CURL_CONFIG": "curl.conf",
    "SMOKE_HELPER_JAR": "helper.jar",
    "SMOKE_NAMESERVICES": "nameservices",
}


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
    site: Optional[Dict[str, str]]  # as client_settings.shareable gives it
    nameservices: Dict[str, Dict[str, Any]]  # those that the tests are to write in


class Workspace:
    def __init__(self, run: str, settings: HostSettings, contents: Dict[str, str], needs_cluster: bool) -> None:
        self._settings = settings
        self._login = login_environment(settings.environment)
        self.client: Optional[discovery.Client] = None
        self.no_client = ""
        try:
            if needs_cluster or settings.site is not None:
                self.client = client_settings.client_of(self._login, settings.environment, settings.site)
            else:  # plain commands do not pay for a JVM
                self.client = discovery.discover(self._login, settings.environment)
            self.client.environment.update(finding.find(self.client.environment, self.client.conf).variables)
        except discovery.DiscoveryError as problem:
            self.no_client = str(problem)
        # The suffix keeps hosts apart, and no local folder may have the HDFS folder's path.
        self.folder = tempfile.mkdtemp(prefix=f"clustersmoke-{run}-local-", dir=scratch.local_parent(self.client))
        self._name = f"clustersmoke-{run}-{os.urandom(3).hex()}"
        parent = scratch.in_hdfs(self.client, settings.hdfs_dir) if self.client else settings.hdfs_dir
        self.hdfs_root = posixpath.join(parent, self._name)
        self._claim = dead_runs.Claim(self.folder, self.hdfs_root, self.client)
        self.of_dead_runs: List[str] = []
        self.in_cluster: Optional[ClusterResources] = None
        self.helper: Optional[helper.Helper] = None  # the tests'
        self.job_slots = 1
        self.passwords = passwords.of_client(self.client) if self.client else []
        self.closing = threading.Event()
        self.access_problems: List[str] = []
        self.has_leftovers_in_services = False
        self._contents = contents
        self._lock = threading.Lock()
        self._staging: Dict[str, str] = {}
        self._own_environment: Dict[str, str] = {}
        try:
            if self.client:
                self._equip(self.client)
        except Exception:
            removal.from_host(self.folder, self._login)  # it may hold a ticket
            raise

    def _equip(self, found: discovery.Client) -> None:
        client, problems = access.gain(found, self._settings._asdict(), self.folder)
        self.client, self.access_problems = client, list(filter(None, problems.values()))
        jar = os.path.join(self.folder, "helper.jar")
        helper.install(jar)
        _write(self.folder, "curl.conf", to_bytes(web.curl_config(client)))
        tagged = overlay.of_jobs(client, self._name, self._settings.queue)
        environment = dict(client.environment, **overlay.create(client, os.path.join(self.folder, "conf"), tagged))
        port = environment.get("SMOKE_DEBUG_PORT")
        agent = [f"-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:{port}"] if port else []
        self._own_environment = dict(environment, **overlay.java_options(environment, self.folder))
        own = helper.Helper(self._own_environment, jar, "run")
        self.in_cluster = ClusterResources(client, own, self.hdfs_root, self._claim.record)
        environment.update(overlay.java_options(environment, self.folder, *agent))
        self.helper = helper.Helper(environment, jar, "tests")

    def prepare(self, command_sets: List[CommandSet]) -> Preparation:
        adopt_orphans()
        prepared = Preparation(None, None, False, None, "", self.hdfs_root)
        if not (self.client and self.in_cluster):
            return prepared
        if self.client.principal and self._settings.keytab:
            renewal = (self.client, self._settings.keytab, self.closing)
            threading.Thread(target=kerberos.keep_valid, args=renewal, daemon=True).start()
        required = {name for each in command_sets for name in each.requires}
        if "hdfs" in required:
            prepared = prepared._replace(hdfs=self._prepare_hdfs(self.in_cluster, command_sets))
        has_folder = prepared.hdfs is not None and prepared.hdfs.rc == 0
        if has_folder and any(each.submits for each in command_sets):
            self._staging, problem = staging.examine(self.client, self.in_cluster.helper, self.hdfs_root)
            prepared = prepared._replace(staging=problem)
        if "yarn" in required or sum(each.submits for each in command_sets) > 1:
            asked = self._prepare_yarn(self.in_cluster, prepared, QUEUE in required and has_folder)
            prepared = asked if "yarn" in required else prepared
        if has_folder:
            self.in_cluster.search_for_dead_runs()
        return prepared._replace(hdfs_folder=self.hdfs_root)

    def _prepare_hdfs(self, cluster: ClusterResources, command_sets: List[CommandSet]) -> Output:
        names = [_folder_name(Order(n, 1, False), s) for n, s in enumerate(command_sets) if "hdfs" in s.requires]
        output = cluster.create(list(dict.fromkeys(names)), self.closing)
        self.client, self.hdfs_root = cluster.client, cluster.root
        folders, rows = cluster.spread(self._settings.nameservices if output.rc == 0 else {})
        _write(self.folder, "nameservices.json", to_bytes(json.dumps(rows)))
        _write(self.folder, "nameservices", to_bytes("".join(f"{path}\t{name}\n" for name, path in folders.items())))
        return output

    def _prepare_yarn(self, cluster: ClusterResources, prepared: Preparation, tries_queue: bool) -> Preparation:
        with contextlib.suppress(discovery.DiscoveryError):
            if discovery.conf_folder(discovery.classpath(self._own_environment)) != os.path.join(self.folder, "conf"):
                why = "this `hadoop` command ignores HADOOP_CONF_DIR, so jobs could be neither confirmed nor killed"
                return prepared._replace(yarn=why)
        cluster.may_have_jobs = tries_queue
        try:
            self.job_slots, problem = admission.ask(cluster.client, cluster.helper, tries_queue, self.closing)
        except helper.HelperError as error:
            refused = bool(re.search("ConnectException|NoRouteToHost", str(error)))
            cluster.may_have_jobs = tries_queue and not refused
            return prepared._replace(yarn=f"the ResourceManager does not answer: {error}", yarn_refused=refused)
        return prepared._replace(yarn="", queue=problem if tries_queue else None)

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
        if self.client and self.in_cluster:
            environment.update({name: os.path.join(self.folder, file) for name, file in _SHARED_FILES.items()})
            environment["SMOKE_USER"] = self.client.user
            queue = command_set.environment.get("SMOKE_QUEUE", self._settings.queue)
            properties = dict(self._staging, **overlay.of_jobs(self.client, f"{self._name},{tag}", queue))
            environment.update(overlay.create(self.client, os.path.join(root, "conf"), properties))
            environment.update(overlay.java_options(environment, temporary))
            environment["SMOKE_JOB_TAGS"] = properties["mapreduce.job.tags"]
            environment["SMOKE_OWN_HOME"] = os.path.join(root, "home.xml")
            overlay.write(environment["SMOKE_OWN_HOME"], overlay.of_a_home(self.client, hdfs_folder))
            if "hdfs" in command_set.requires and order.attempt > 1:
                output = scratch.create(self.in_cluster.helper, [hdfs_folder])
                if output.rc != 0:
                    raise WorkspaceError(f"could not make {hdfs_folder}: {output.stderr.strip()[-300:]}")
        return AttemptContext(root, folder, environment, tag, properties, list(command_set.files))

    def jar(self, key: str) -> str:
        """The path of a shipped jar. All tests get the same one, so that the helper loads its classes once."""
        name = f"jar-{key[1:]}.jar"
        with self._lock:
            if not os.path.exists(os.path.join(self.folder, name)):
                _write(self.folder, name, base64.b64decode(self._contents[key]))
        return os.path.join(self.folder, name)

    def close(self) -> List[str]:
        """Removes everything, and returns what is or may be left."""
        self.closing.set()
        remains = self.in_cluster.of_dead_runs() if self.in_cluster else None
        self.of_dead_runs = (remains or dead_runs.on_this_host(self.client)).described
        if self.helper:
            self.helper.close()
        end_orphans(but=self.in_cluster.helper.pid if self.in_cluster else None)
        leftovers = self.in_cluster.remove() if self.in_cluster else []
        end_orphans()
        self._claim.add_leftovers(leftovers)
        keep_record = bool(leftovers) or self.has_leftovers_in_services
        return leftovers + removal.from_host(self.folder, self._login, keep_record)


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
