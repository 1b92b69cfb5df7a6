"""What the `job` and `driver` steps of a YAML suite share: jars, properties and streaming commands."""

import functools
import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from .._model import schema
from .._model.node import Node
from . import neighbours
from .files import content_of
from .reading import read_command

TASKS = ("mapper", "combiner", "reducer")
TASK = schema.either(schema.TEXT, schema.record({"command": schema.TEXT}, "command"))
PROPERTIES = schema.described(schema.by_name(schema.TEXT), "Hadoop properties")


def read_jars(node: Node | None, folder: Path) -> tuple[str | bytes, ...]:
    """Reads the key `jar`. A path that starts with / or $ is on the host. Any other is beside the suite."""
    jars: list[str | bytes] = []
    for each in node.items() if node else []:
        name = each.filled_text("jar").strip()
        try:
            jars.append(each.template("jar") if name[0] in "/$" else _read_jar(folder / name))
        except (OSError, ValueError) as problem:
            raise each.refuse(f"cannot use the jar {folder / name}: {getattr(problem, 'strerror', problem)}") from None
    return tuple(jars)


@functools.cache
def _read_jar(path: Path) -> bytes:
    content = content_of(path)
    if not zipfile.is_zipfile(io.BytesIO(content)):
        raise ValueError("it is not a jar")
    return content


def read_properties(node: Node | None) -> dict[str, str]:
    properties = {name: value.text(name) for name, value in node.mapping("properties").items()} if node else {}
    for name, value in properties.items():
        assert node
        if name == "mapreduce.job.tags":
            raise node.refuse("the run needs mapreduce.job.tags to find its jobs")
        if re.fullmatch(r"stream\.num\.\w+\.output\.key\.fields", name) and not re.fullmatch("[0-9]{1,4}", value):
            raise node.refuse(f"{name} must be a whole number")
        if re.search("[\0-\x08\x0b\x0c\x0e-\x1f]", name + value):
            raise node.refuse(f"{name} has a control character, which Hadoop's XML files cannot hold")
    return properties


def read_streaming_commands(keys: dict[str, Node]) -> dict[str, str]:
    commands = {}
    for role in filter(keys.__contains__, TASKS):
        is_marked = isinstance(keys[role].value, dict) and keys[role].mapping(role, ["command"])
        commands[role] = read_command(keys[role].mapping(role)["command"] if is_marked else keys[role])
    return commands


def files_of(commands: Iterable[str], suite: Path) -> dict[str, bytes]:
    return neighbours.named_by(neighbours.words_of(commands), suite)
