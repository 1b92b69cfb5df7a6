"""What every kind of step runs its commands with: bash, the helper's JVM, and the test's folders and variables."""

import itertools
import os
import threading
import zipfile
from string import Template
from typing import Callable, Dict, List, NamedTuple, Optional, Sequence, Set

from .._hadoop.discovery import Client
from .._hadoop.helper import Helper, HelperError
from .._system.process import Output, Processes
from .bash import scripts


class Limit(NamedTuple):
    deadline: float
    stop: threading.Event


class AttemptContext(NamedTuple):
    """Where one attempt at a command-set runs."""

    root: str
    folder: str
    environment: Dict[str, str]
    tag: str
    job_properties: Dict[str, str]
    files: Sequence[str] = ()  # the names of the test's own, in their order


class Runner:
    """Runs the commands of one attempt. Its methods raise HelperError when a command cannot be run at all."""

    def __init__(
        self,
        context: AttemptContext,
        style: str,
        processes: Processes,
        client: Optional[Client],
        helper: Optional[Helper],
        shipped_jar: Callable[[str], str],
    ) -> None:
        self.context, self.style, self.processes = context, style, processes
        self.values: Optional[Dict[str, str]] = None  # of a CLI test's placeholders
        self.seconds_in_bash = 0.0
        self.is_cleaning = False  # a cleanup script tries every line
        self.unfinished_services: Set[str] = set()  # in which a command may have left something
        self._client, self._helper, self._shipped_jar = client, helper, shipped_jar
        self._numbers = itertools.count()

    @property
    def client(self) -> Client:
        if self._client is None:
            raise HelperError("this host has no Hadoop client")
        return self._client

    @property
    def helper(self) -> Helper:
        assert self.client and self._helper
        return self._helper

    def bash(
        self,
        script: str,
        limit: Limit,
        variables: Optional[Dict[str, str]] = None,
        codes: Optional[Sequence[int]] = (0,),
        stops: bool = True,
    ) -> Output:
        """Runs a script.

        `codes` are right for the last command. With `stops`, an earlier one that fails ends the script.
        """

        def start(argv: List[str], more: Dict[str, str]) -> Output:
            return self.processes.run(argv, limit.deadline, limit.stop, dict(variables or {}, **more))

        is_plain = self.style == "plain"
        rules = scripts.Rules(stops and not is_plain and not self.is_cleaning, not is_plain, codes)
        path = os.path.join(self.context.root, f"script-{next(self._numbers)}")
        try:
            output = scripts.run(start, script, rules, path, self.context.environment)
        except OSError:
            if not self.is_cleaning:
                raise
            # A full disk has no room for the prelude, and must not keep a cleanup from running.
            output = start(["bash", "-o", "pipefail", "-c", "--", script], {})
        self.seconds_in_bash += output.duration
        return output

    def call(self, tool: str, arguments: List[str], limit: Limit) -> Output:
        return self.helper.call([tool, self.context.folder, "", "", *arguments], *limit)

    def expand(self, template: str, variables: Optional[Dict[str, str]] = None) -> str:
        try:
            return Template(template).substitute(self.context.environment, **variables or {})
        except KeyError as name:
            raise HelperError(f"the variable {name} is not set") from None

    def jars(self, names: List[str]) -> List[str]:
        paths = [self._shipped_jar(name) if name.startswith("@") else self.expand(name) for name in names]
        for path in paths:
            if not zipfile.is_zipfile(path):
                raise HelperError(f"{path} is not a jar" if os.path.exists(path) else f"there is no jar at {path}")
        return paths
