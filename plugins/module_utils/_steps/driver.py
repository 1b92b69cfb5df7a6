"""A driver test of Java classes, which the helper's JVM runs."""

import json
from typing import List, Optional

from .._hadoop.helper import HelperError
from .._system.process import Output
from .records import Command, Driver
from .shells import Limit, Shells


def run(shells: Shells, command: Command, limit: Limit) -> Output:
    driver = Driver(**command.spec)
    triples = [["jar", path, ""] for path in shells.jars(driver.jars)]
    triples += [[name, value, ""] for name, value in dict(driver.settings, **driver.tasks).items()]
    triples += [["property", name, value] for name, value in driver.properties.items()]
    output = shells.call("Driver", [word for triple in triples + driver.records for word in triple], limit)
    if output.rc is None:
        return output
    if "stdout" in output.truncated:
        raise HelperError("the pairs pass the output limit")
    details = json.loads(output.stdout)
    return output._replace(stdout=as_text(details["pairs"]), details=details)


def as_text(pairs: List[List[Optional[str]]]) -> str:
    """As Hadoop's TextOutputFormat writes them. A pair is a key, a value and the types of the two."""
    return "".join("\t".join(text for text in pair[:2] if text is not None) + "\n" for pair in pairs)
