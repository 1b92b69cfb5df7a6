"""Runs one test's commands, each in bash or in the helper's JVM."""

import os
import threading
import zipfile
from string import Template
from typing import Dict, List, NamedTuple, Optional
from urllib.parse import quote, urlsplit

from .._hadoop.discovery import Client
from .._system.process import Output, Processes
from .helper import Helper, HelperError
from .records import BIGTOP_TEST_FOLDER, Command
from .workspace import Place, Workspace


class Limit(NamedTuple):
    deadline: float
    stop: threading.Event


class Shells:
    """Its methods raise HelperError when a command cannot be run at all."""

    def __init__(self, workspace: Workspace, place: Place, style: str, processes: Processes) -> None:
        self.values: Optional[Dict[str, str]] = None
        self.seconds_in_bash = 0.0
        self.workspace, self.place, self.processes = workspace, place, processes
        self._style = style

    @property
    def client(self) -> Client:
        if self.workspace.client is None:
            raise HelperError("this host has no Hadoop client")
        return self.workspace.client

    @property
    def helper(self) -> Helper:
        assert self.client and self.workspace.helper
        return self.workspace.helper

    def bash(self, script: str, limit: Limit, variables: Optional[Dict[str, str]] = None) -> Output:
        options = [] if self._style == "plain" else ["-o", "pipefail"]
        output = self.processes.run(["bash", *options, "-c", "--", script], limit.deadline, limit.stop, variables)
        self.seconds_in_bash += output.duration
        return output

    def call(self, tool: str, arguments: List[str], limit: Limit) -> Output:
        return self.helper.call([tool, self.place.folder, "", "", *arguments], *limit)

    def expand(self, template: str, variables: Optional[Dict[str, str]] = None) -> str:
        try:
            return Template(template).substitute(self.place.environment, **variables or {})
        except KeyError as name:
            raise HelperError(f"the variable {name} is not set") from None

    def jars(self, names: List[str]) -> List[str]:
        paths = [self.workspace.jar(name) if name.startswith("@") else self.expand(name) for name in names]
        for path in paths:
            if not zipfile.is_zipfile(path):
                raise HelperError(f"{path} is not a jar" if os.path.exists(path) else f"there is no jar at {path}")
        return paths

    def run(self, command: Command, limit: Limit) -> Output:
        if not command.tool:
            return self.bash(command.run, limit)
        if self._style not in ("cli", "confined"):
            return self.call(command.tool, list(map(self.expand, command.arguments)), limit)
        self.helper.start(*limit)
        scratch, default_fs = self.place.environment["SMOKE_HDFS_DIR"], urlsplit(self.client.default_fs)
        if default_fs.scheme != "hdfs":
            raise HelperError(f"CLI tests need HDFS as the default file system, not {self.client.default_fs}")
        self.values = {"NAMENODE": "hdfs://" + default_fs.netloc, "USER": self.helper.user, "SMOKE_HDFS_DIR": scratch}
        self.values["DATA"] = "file:" + quote(self.place.folder)
        arguments = [self.expand(argument, self.values) for argument in command.arguments]
        homes = scratch + "/user" if self._style == "confined" else ""
        output = self.helper.call([command.tool, self.place.folder, homes, "merged", *arguments], *limit)
        shown = output.stdout.replace(scratch + "/test", BIGTOP_TEST_FOLDER)
        return output._replace(stdout=shown.replace(homes, "/user") if homes else shown)
