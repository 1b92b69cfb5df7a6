"""The step `helper`: a quick command of Main.java, for the built-in suites. It spares them a JVM."""

from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..kind import Kind, Source
from ..reading import read_command
from ..requirements import CLIENT


def read(node: Node, _: Source) -> Step:
    node.require_one_line()
    arguments = node.words("helper")
    return Step(read_command(node), kind="helper", arguments=arguments, requires=frozenset({CLIENT}), uses_helper=True)


KIND = Kind("helper", schema.described(schema.TEXT, "For the built-in suites only"), read)
