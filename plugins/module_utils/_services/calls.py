"""What every service's file uses to run its client, and to say what came of that."""

import json
import re
from typing import Any, Callable, Dict, List, NamedTuple, Optional

from .._hadoop.discovery import Client
from .._system.process import Output
from .installation import Variables

Row = Dict[str, Any]
CANNOT_BE_TESTED = "Error: it cannot be tested: "  # as the helper says it too


class Caller(NamedTuple):
    environment: Variables
    jar: str  # the helper's
    folder: str  # the working directory
    run: Callable[[List[str], Variables], Output]  # a command, with more variables
    client: Optional[Client] = None  # for HTTP


class Failed(Exception):
    """A client's command did not end well."""

    def __init__(self, output: Output) -> None:
        super().__init__(output.stderr)
        self.output = output


def failure(line: str) -> Failed:
    return Failed(Output(1, "", line + "\n", [], 0.0))


def checked(output: Output) -> Output:
    if output.rc != 0:
        raise Failed(output)
    return output


def rows_of(output: Output) -> List[Row]:
    """The answer of Services.java. A site's scripts and loggers may print too. Raises Failed."""
    if re.search(r"(load main class|NoClassDefFoundError:) clustersmoke", output.stderr):
        raise failure(CANNOT_BE_TESTED + "its launcher does not put the helper on the classpath")
    lines = [line for line in checked(output).stdout.splitlines() if line.startswith(("[{", "[]"))]
    if not lines:
        raise failure(CANNOT_BE_TESTED + "its launcher did not run the helper")
    return list(json.loads(lines[-1]))


def last_words(output: Output) -> str:
    """What a command that failed said. The controller picks the decisive line."""
    if output.rc is None:
        return f"Error: no answer in {output.duration:.0f} s"
    return (output.stderr or output.stdout)[-20_000:]


def on_hadoop(caller: Caller, words: List[str], variables: Variables) -> List[Row]:
    """Runs a command of Services.java on Hadoop's classpath."""
    return rows_of(caller.run(["hadoop", "jar", caller.jar, "service", "--", *words], variables))


def instance(role: str, address: str, **fields: Any) -> Row:
    host, _, port = address.rpartition(":")
    return dict({"kind": "instance", "role": role, "name": host, "port": int(port), "fault": ""}, **fields)
