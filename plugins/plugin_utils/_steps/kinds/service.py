"""The step `service`: a command of another service's client, for the built-in suites."""

from ....module_utils._services.declared import SERVICES
from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..kind import Kind, Source
from ..reading import read_command
from ..requirements import CLIENT


def read(node: Node, _: Source) -> Step:
    node.require_one_line()
    words = node.words("service")
    if len(words) < 3 or words[0] not in SERVICES:
        raise node.refuse("a service step has a service, a command, and the name of what it works on")
    return Step(read_command(node), kind="service", arguments=words, requires=frozenset({CLIENT, words[0]}))


KIND = Kind("service", schema.described(schema.TEXT, "For the built-in suites only"), read)
