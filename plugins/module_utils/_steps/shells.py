"""Runs one test's commands, each in bash or in the helper's JVM."""

import itertools
import os
import threading
import zipfile
from string import Template
from typing import Dict, List, NamedTuple, Optional, Sequence
from urllib.parse import quote, urlsplit

from .._hadoop.discovery import Client
from .._hadoop.helper import Helper, HelperError
from .._session.workspace import Place, Workspace
from .._system.process import Output, Processes
from .bash import scripts
from .records import BIGTOP_TEST_FOLDER, Command


class Limit(NamedTuple):
    deadline: float
    stop: threading.Event


class Shells:
    """Its methods raise HelperError when a command cannot be run at all."""

    def __init__(self, workspace: Workspace, place: Place, style: str, processes: Processes) -> None:
        self.values: Optional[Dict[str, str]] = None
        self.seconds_in_bash = 0.0
        self.workspace, self.place, self.processes = workspace, place, processes
        self.is_cleaning = False  # a cleanup script tries every line
        self._style = style
        self._numbers = itertools.count()

    @property
    def client(self) -> Client:
        if self.workspace.client is None:
            raise HelperError("this host has no Hadoop client")
        return self.workspace.client

    @property
    def helper(self) -> Helper:
        assert self.client and self.workspace.helper
        return self.workspace.helper

    def bash(
        self,
        script: str,
        limit: Limit,
        variables: Optional[Dict[str, str]] = None,
        codes: Optional[Sequence[int]] = (0,),
        stops: bool = True,
    ) -> Output:
        """`codes` are right for the last command. With `stops`, an earlier one that fails ends the script."""

        def start(argv: List[str], more: Dict[str, str]) -> Output:
            return self.processes.run(argv, limit.deadline, limit.stop, dict(variables or {}, **more))

        is_plain = self._style == "plain"
        rules = scripts.Rules(stops and not is_plain and not self.is_cleaning, not is_plain, codes)
        path = os.path.join(self.place.root, f"script-{next(self._numbers)}")
        try:
            output = scripts.run(start, script, rules, path, self.place.environment)
        except OSError:
            if not self.is_cleaning:
                raise
            # A full disk has no room for the prelude, and must not keep a cleanup from running.
            output = start(["bash", "-o", "pipefail", "-c", "--", script], {})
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
            return self.bash(command.run, limit, codes=command.rc)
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
