"""Runs a `driver` step: Java classes in the helper's JVM, or else streaming commands."""

import json
import re
from typing import Iterator, List

from ..._hadoop.helper import HelperError
from ..._system.process import Output
from .. import counter_names, stages, streaming
from ..records import Command
from ..runner import Limit, Runner

_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.gz)$", re.IGNORECASE)


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    driver, jars = stages.decode(command.spec), runner.jars(command.jars)
    if driver.is_streaming:
        output = streaming.run(runner, driver, limit)
    else:
        output = runner.call("Driver", [word for triple in _request(runner, driver, jars) for word in triple], limit)
        if "stdout" in output.truncated:
            raise HelperError("the pairs pass the output limit")
        output = output._replace(details=None if output.rc is None else json.loads(output.stdout))
    if output.details is None:
        return output
    commands = [code for stage in driver.stages for code in stage.code if driver.is_streaming]
    output.details["known"] = counter_names.in_code(runner, command, output.details["counters"], jars, commands)
    return output._replace(stdout=streaming.as_output(output.details["outputs"][""], driver.properties))


def _request(runner: Runner, driver: stages.Driver, jars: List[str]) -> Iterator[List[str]]:
    """As DriverRequest.java reads it."""
    yield from (["jar", path, ""] for path in jars)
    yield from (["property", name, value] for name, value in driver.properties.items())
    own = dict.fromkeys(name.partition("/")[0] for name in runner.context.files)
    every = [["archive" if _ARCHIVE.search(name) else "file", name, name] for name in own]
    yield from every if driver.cache is None else driver.cache
    yield from (["output", name, ""] for name in driver.outputs)
    yield from (["wanted", *each] for each in driver.wanted)
    for stage in driver.stages:
        yield ["stage", "", ""]
        yield from ([name, value, ""] for name, value in stage.settings.items())
        for source in stage.sources:
            yield ["source", "", ""]
            yield from ([name, value, ""] for name, value in source.settings.items())
            yield from source.records
