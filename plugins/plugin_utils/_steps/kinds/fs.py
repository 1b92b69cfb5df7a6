"""The step `fs`: the arguments of `hdfs dfs`, which the helper's JVM runs."""

from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..kind import Kind, Source
from ..reading import read_command


def step(shown: str, arguments: tuple[str, ...], tool: str = "FsShell") -> Step:
    """Makes the step. `tool` may also be one of HDFS's administration tools."""
    return Step(
        shown, kind="fs", spec={"tool": tool}, arguments=arguments, requires=frozenset({"hdfs"}), uses_helper=True
    )


def read(node: Node, _: Source) -> Step:
    node.require_one_line()
    return step(read_command(node), node.words("fs"))


KIND = Kind("fs", schema.described(schema.TEXT, "Arguments of hdfs dfs, run in one JVM"), read)
