"""Runs one test's commands, each in bash or in the helper's JVM."""

import threading
from string import Template
from typing import Dict, Optional
from urllib.parse import quote, urlsplit

from .helper import HelperError
from .process import Output, Processes
from .records import Command
from .workspace import Place, Workspace


class Shells:
    def __init__(self, workspace: Workspace, place: Place, style: str, processes: Processes) -> None:
        self.values: Optional[Dict[str, str]] = None
        self._workspace, self._place, self._style, self._processes = workspace, place, style, processes

    def bash(self, script: str, deadline: float, stop: threading.Event) -> Output:
        options = [] if self._style == "plain" else ["-o", "pipefail"]
        return self._processes.run(["bash", *options, "-c", "--", script], deadline, stop)

    def run(self, command: Command, deadline: float, stop: threading.Event) -> Output:
        """Raises HelperError."""
        if not command.tool:
            return self.bash(command.run, deadline, stop)
        helper, client, variables = self._workspace.helper, self._workspace.client, self._place.environment
        if helper is None or client is None:
            raise HelperError("this host has no Hadoop client")
        helper.start(deadline, stop)
        scratch = variables["SMOKE_HDFS_DIR"]
        is_cli_test = self._style in ("cli", "confined")
        if is_cli_test:
            default_fs = urlsplit(client.default_fs)
            if default_fs.scheme != "hdfs":
                raise HelperError(f"CLI tests need HDFS as the default file system, not {client.default_fs}")
            data = "file:" + quote(self._place.folder)
            self.values = {"NAMENODE": "hdfs://" + default_fs.netloc, "DATA": data, "USER": helper.user}
            variables = self.values = dict(self.values, SMOKE_HDFS_DIR=scratch)
        try:
            arguments = [Template(argument).substitute(variables) for argument in command.arguments]
        except KeyError as name:
            raise HelperError(f"the variable {name} is not set") from None
        homes = scratch + "/user" if self._style == "confined" else ""
        request = [command.tool, self._place.folder, homes, "merged" if is_cli_test else "", *arguments]
        output = helper.call(request, deadline, stop)
        return output._replace(stdout=output.stdout.replace(homes, "/user")) if homes else output
