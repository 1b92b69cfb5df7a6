"""Reads the commands and the queries that steps and expectations hold."""

import contextlib
from collections.abc import Iterator

from .._compare import queries, query_shapes
from .._model import shapes
from .._model.errors import CannotCompare
from .._model.facts import Facts
from .._model.node import Node
from .._model.shapes import Shape
from .._model.suite import MOST_COMMAND_BYTES


@contextlib.contextmanager
def refusing(node: Node) -> Iterator[None]:
    try:
        yield
    except CannotCompare as problem:
        raise node.refuse(str(problem)) from None


def read_command(node: Node) -> str:
    command = node.filled_text("a command")
    if "\0" in command or len(command.encode(errors="replace")) > MOST_COMMAND_BYTES:
        raise node.refuse(f"a command can have at most {MOST_COMMAND_BYTES:,} bytes, and no NUL")
    return command


def require_command(script: str, node: Node) -> None:
    if all(line.strip()[:1] in ("", "#") for line in script.split("\n")):
        raise node.refuse("this is only a comment, so it cannot fail; remove the # or the whole entry")


def read_query(node: Node, shape: Shape | None) -> str:
    """Reads a query.

    With the `shape` of what it is asked of, a query that names a field which is not there is refused.
    """
    query = node.filled_text("a query")
    check_query(query, shape, node)
    return query


def read_facts_query(node: Node) -> str:
    return read_query(node, shapes.of(Facts))


def check_query(query: str, shape: Shape | None, node: Node) -> None:
    with refusing(node):
        queries.compiled(query)
        if shape:
            query_shapes.follow(query, shape)
