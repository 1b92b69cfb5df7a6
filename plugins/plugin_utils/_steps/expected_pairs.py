"""Reads the pairs that a driver or a job is expected to write."""

from typing import NamedTuple

from .._model import schema
from .._model.node import Node
from . import driver_input

Pair = tuple[str, str]
PAIRS = {"type": "array", "items": {"type": "array", "minItems": 2, "maxItems": 2}}
KEYS: schema.Keys = {
    "outputs": schema.described(schema.by_name(PAIRS), "The pairs of each named output or base path"),
    "any_order": schema.BOOLEAN,
    "strict_counters": schema.described(schema.BOOLEAN, "The code may use no counter that `expect` does not name"),
}


class Expected(NamedTuple):
    outputs: dict[str, tuple[Pair, ...]]  # a driver's main output has the empty name
    any_order: bool = False
    throws: str = ""
    strict_counters: bool = False


def read(keys: dict[str, Node], has_objects: bool) -> tuple[Expected, list[list[str]]]:
    """Also returns the keys and values of each column that has a list or a mapping, for Java to make objects of."""
    nodes = {"": keys["output"]} if "output" in keys else {}
    for name, node in keys["outputs"].mapping("outputs").items() if "outputs" in keys else ():
        if not name or "\t" in name:
            raise node.refuse("an output's name is a word or a base path")
        nodes[name] = node
    outputs, as_objects = {}, []
    for name, node in nodes.items():
        if not isinstance(node.value, list):
            raise node.refuse("output must be a list of [key, value]; write [] for none")
        node.require_whole()
        pairs = [driver_input.pair(each, "an output") for each in node.items()]
        for side in (side for side in (0, 1) if has_objects and not all(isinstance(p[side].value, str) for p in pairs)):
            as_objects += [[f"{name}\t{side}", driver_input.as_literal(each[side])] for each in pairs]
        show = _shown if has_objects else driver_input.as_text
        outputs[name] = tuple((show(key), show(value)) for key, value in pairs)
    if "throws" in keys:
        keys["throws"].require_whole()
    switches = {key: keys[key].boolean(key) for key in ("any_order", "strict_counters") if key in keys}
    throws = keys["throws"].filled_text("throws").strip() if "throws" in keys else ""
    return Expected(outputs, throws=throws, **switches), as_objects


def _shown(node: Node) -> str:
    if isinstance(node.value, dict):
        return "{" + ", ".join(f"{name}: {_shown(value)}" for name, value in node.value.items()) + "}"
    return node.value if isinstance(node.value, str) else "[" + ", ".join(map(_shown, node.value)) + "]"
