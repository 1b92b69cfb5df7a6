"""Reads the keys and values that a driver test gives its code."""

from collections.abc import Callable

from .._model.node import Node

Write = Callable[[Node], str]


def as_text(node: Node) -> str:
    """For a command, which takes nothing else."""
    return node.text("a key or a value")


def as_literal(node: Node) -> str:
    """For Java, as Literal.java reads it."""
    if isinstance(node.value, str):
        return ("q" if node.quoted else "p") + node.value.replace("\1", "\1" + "1").replace("\0", "\1" + "0")
    if isinstance(node.value, list):
        return "\0".join([f"l{len(node.value)}", *map(as_literal, node.value)])
    entries = [each for name, value in node.value.items() for each in (Node(name, node.place, quoted=True), value)]
    return "\0".join([f"m{len(entries)}", *map(as_literal, entries)])


def pair(node: Node, what: str) -> tuple[Node, Node]:
    if not isinstance(node.value, list) or len(node.value) != 2:
        raise node.refuse(f"{what} must be [key, value]; put text that has a comma in quotes")
    return node.value[0], node.value[1]


def for_mapper(node: Node, write: Write) -> list[list[str]]:
    """A line's key is its offset, as in a text file."""
    items = node.items()
    if isinstance(node.value, str) and items:
        items = [Node(line, node.place) for line in node.value.removesuffix("\n").split("\n")]
    records, offset = [], 0
    for item in items:
        is_line = isinstance(item.value, str)
        key, value = (Node(str(offset), item.place), item) if is_line else pair(item, "an input")
        records.append(["line" if is_line else "pair", write(key), write(value)])
        offset += len(value.value.encode(errors="replace")) + 1 if isinstance(value.value, str) else 1
    return records


def for_reducer(node: Node, write: Write) -> list[list[str]]:
    records = []
    for item in node.items():
        if not isinstance(item.value, list) or len(item.value) != 2 or not item.value[1].items():
            raise item.refuse("a reducer's input must be [key, [value, ...]]")
        key, values = write(item.value[0]), item.value[1].items()
        records += [["more" if position else "pair", key, write(value)] for position, value in enumerate(values)]
    return records
