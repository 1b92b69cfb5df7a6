"""Runs a `driver` step: Java classes in the helper's JVM, or else streaming commands."""

import json
from typing import Dict, List, NamedTuple

from ..._hadoop.helper import HelperError
from ..._system.process import Output
from .. import streaming
from ..records import Command
from ..runner import Limit, Runner


class Driver(NamedTuple):
    tasks: Dict[str, str]  # classes or commands
    settings: Dict[str, str]
    records: List[List[str]]  # as Driver.java describes them
    properties: Dict[str, str]
    is_streaming: bool


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    driver = Driver(**command.spec)
    if driver.is_streaming:
        return streaming.run(runner, driver.tasks, driver.settings["path"], driver.records, driver.properties, limit)
    triples = [["jar", path, ""] for path in runner.jars(command.jars)]
    triples += [[name, value, ""] for name, value in dict(driver.settings, **driver.tasks).items()]
    triples += [["property", name, value] for name, value in driver.properties.items()]
    output = runner.call("Driver", [word for triple in triples + driver.records for word in triple], limit)
    if output.rc is None:
        return output
    if "stdout" in output.truncated:
        raise HelperError("the pairs pass the output limit")
    details = json.loads(output.stdout)
    return output._replace(stdout=streaming.as_text(details["pairs"]), details=details)
