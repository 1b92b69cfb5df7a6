"""Reads the code of a driver test: its stages, and their mappers and inputs."""

import re

from ...module_utils._steps.stages import Source, Stage
from .._model import schema
from .._model.node import Node
from .._model.text import one_line
from . import driver_input, user_code

PAIR = {"type": "array", "minItems": 2, "maxItems": 2}
JAVA_ONLY = ("jar", "sort", "group", "types", "cache_files", "cache_archives", "outputs")
_TASK = schema.described(user_code.TASK, "A class, or a command")
_INPUT: schema.Keys = {"input": {"type": ["string", "array"]}, "types": PAIR, "path": schema.TEXT}
_SOURCE: schema.Keys = {"mapper": _TASK, **_INPUT}
_STAGE: schema.Keys = {**dict.fromkeys(user_code.TASKS, _TASK), "sort": schema.TEXT, "group": schema.TEXT}
KEYS: schema.Keys = {
    **_STAGE,
    **_INPUT,
    "mappers": schema.described(
        {"type": "array", "minItems": 1, "items": schema.record(_SOURCE, "mapper", "input")},
        "In place of mapper: several, each with its input",
    ),
    "then": schema.described(
        {"type": "array", "minItems": 1, "items": schema.record(_STAGE)}, "Further stages, each fed by the one before"
    ),
}


def read(node: Node, keys: dict[str, Node]) -> tuple[list[Stage], bool]:
    """Returns the stages, and whether their tasks are commands."""
    sources = [keys]
    if "mappers" in keys:
        if stray := next((keys[key] for key in _SOURCE if key in keys), None):
            raise stray.refuse("with `mappers`, this belongs to each of them")
        sources = [each.mapping("one of the mappers", _SOURCE) for each in keys["mappers"].items()]
        if not sources or not all(each.keys() >= {"mapper", "input"} for each in sources):
            raise keys["mappers"].refuse("each of the mappers needs a `mapper` and an `input`")
    elif "input" not in keys or not keys.keys() & {"mapper", "reducer"}:
        raise node.refuse("a driver needs an `input`, and a `mapper`, a `reducer` or both")
    later = [each.mapping("a stage", _STAGE) for each in keys["then"].items()] if "then" in keys else []
    if not all(each.keys() & {"mapper", "reducer"} for each in later):
        raise keys["then"].refuse("a stage needs a `mapper`, a `reducer` or both")

    parts = [keys, *sources, *later]
    kinds = {isinstance(part[role].value, dict) for part in parts for role in user_code.TASKS if role in part}
    if len(kinds) > 1:
        raise node.refuse("a driver's tasks are all classes, or all commands")
    (is_streaming,) = kinds
    for part, key in ((part, key) for part in parts for key in JAVA_ONLY if is_streaming and key in part):
        raise part[key].refuse(f"{key} is for Java classes, not for commands")
    stages = [_stage(keys, sources, is_streaming, is_first=True)]
    return stages + [_stage(each, [each], is_streaming, is_first=False) for each in later], is_streaming


def _stage(keys: dict[str, Node], sources: list[dict[str, Node]], is_streaming: bool, is_first: bool) -> Stage:
    has_mapper, has_reducer = "mapper" in sources[0], "reducer" in keys
    needs_both = ("combiner", "sort", "group") if is_first or not has_reducer else ("combiner",)
    for key in (key for key in needs_both if key in keys and not (has_mapper and has_reducer)):
        raise keys[key].refuse("this is part of the shuffle, so it needs both a mapper and a reducer")
    settings = _code({key: keys[key] for key in _STAGE if key in keys and key != "mapper"}, is_streaming)
    return Stage([_source(each, is_streaming) for each in sources], settings)


def _source(keys: dict[str, Node], is_streaming: bool) -> Source:
    settings = {"path": keys["path"].filled_text("path") if "path" in keys else "input"}
    settings |= _code({"mapper": keys["mapper"]} if "mapper" in keys else {}, is_streaming)
    if "types" in keys:
        types = [each.text("a type") or "Null" for each in driver_input.pair(keys["types"], "types")]
        settings |= {"key_type": types[0], "value_type": types[1]}
    records = driver_input.for_mapper if "mapper" in keys else driver_input.for_reducer
    write = driver_input.as_text if is_streaming else driver_input.as_literal
    return Source(settings, records(keys["input"], write) if "input" in keys else [])


def _code(keys: dict[str, Node], is_streaming: bool) -> dict[str, str]:
    return (
        user_code.read_streaming_commands(keys) if is_streaming else {key: _class(each) for key, each in keys.items()}
    )


def _class(node: Node) -> str:
    if not re.fullmatch(r"[\w$.]+", name := node.filled_text("a class").strip()):
        raise node.refuse(f"'{one_line(name)}' is not a class name; write a streaming command as {{command: ...}}")
    return name
