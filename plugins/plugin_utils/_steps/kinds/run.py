"""The step `run`: a bash script."""

from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..kind import Kind, Source
from ..reading import read_command


def read(node: Node, _: Source) -> Step:
    node.require_one_line()
    return Step(read_command(node))


KIND = Kind("run", schema.described(schema.TEXT, "A bash command"), read)
