"""Reads one expectation of a YAML suite."""

import json
import os
from pathlib import Path
from typing import Any

from ..._compare import comparators, queries, query_shapes, vacuity
from ..._model import schema
from ..._model.errors import Refusal
from ..._model.node import Node
from ..._model.results import Status
from ..._model.shapes import Shape
from ..._model.suite import Expectation
from ..._model.text import suggestion
from ..._steps.files import read_text
from ..._steps.reading import check_query, read_command, read_query, refusing, require_command

SEVERITIES = {"fail": Status.FAILED, "warn": Status.WARNED}
OUTCOMES = SEVERITIES | {"error": Status.ERROR, "skip": Status.SKIPPED}
STREAMS = ("stdout", "stderr", "both", "status")
_IF_UNSET = OUTCOMES | {"pass": Status.PASSED}
_RECORDABLE = ("exact", "ignore_whitespace", "unordered_lines", "key_values", "number", "json")
SOURCES: schema.Keys = {
    "command": schema.described(schema.TEXT, "A reference command"),
    "file": schema.TEXT,
    "recorded": schema.described(schema.TEXT, "A file that record.yml writes"),
}
COMMON_KEYS: schema.Keys = {
    "id": schema.described(schema.TEXT, "What baselines know it by, if not its position"),
    "stream": schema.one_of(STREAMS),
    "counter": schema.TEXT,
    "output": schema.described(schema.TEXT, "A named output or base path of a job or a driver, in place of stdout"),
    "negate": schema.BOOLEAN,
    "allow_empty": schema.BOOLEAN,
    "each": schema.described(schema.TEXT, "A query of each item"),
    "where": schema.described(schema.TEXT, "A query that chooses the items"),
    "about": schema.described(schema.TEXT, "A query: what an item's problem belongs to, in place of its host"),
    "severity": schema.one_of(OUTCOMES),
    "unknown": schema.described(schema.one_of(OUTCOMES), "What a value that could not be read is"),
    "unset": schema.described(schema.one_of(_IF_UNSET), "What a fact that is not set is"),
    "partial": schema.described(schema.BOOLEAN, "Whether what it skips makes a GO partial"),
    "say": schema.TEXT,
    "next": schema.TEXT,
}
OPTION_KEYS: schema.Keys = {name: schema.TEXT for names in comparators.OPTIONS.values() for name in names}
OPTION_KEYS["options"] = schema.described({"type": "object"}, "For a filter of another collection")


def read_expectation(node: Node, folder: Path, shape: Shape | None = None) -> Expectation:
    """Reads one expectation. `shape` is that of the facts which its step gives."""
    key = _comparator_key(node)
    name = key.removeprefix(comparators.PREFIX)
    with refusing(node):
        compare = comparators.resolve(name)
    option_keys = comparators.OPTIONS.get(name, ()) if name in comparators.BUILT_IN else ("options",)
    keys = node.mapping(f"this {name} expectation", (key, *COMMON_KEYS, *option_keys))
    fields: dict[str, Any] = {"options": {option: keys[option].text(option) for option in option_keys
                                          if option in keys and option != "options"}}  # fmt: skip
    if "options" in keys:
        fields["options"] = {option: value.data() for option, value in keys["options"].mapping("options").items()}
    _read_expected(name, keys[key], folder, fields)
    _read_common(keys, fields)
    _read_queries(keys, shape, fields)
    expectation = Expectation(name, **fields)

    of_items = ("where", "about") if shape else ("where", "about", "unknown")
    if expectation.each is None and (stray := next(filter(None, map(keys.get, of_items)), None)):
        raise stray.refuse("this key needs `each` beside it")
    if "unset" in keys and not shape:
        raise keys["unset"].refuse("only a fact can be unset; for a command's output, use `unknown`")
    if name in comparators.BUILT_IN:
        stand_in = "k 0" if name == "key_values" else "0"
        with refusing(keys[key]):
            is_known = expectation.text is not None or not (expectation.reference or expectation.recorded)
            compare("", expectation.text if is_known else stand_in, **expectation.options)
            text = expectation.text and expectation.text.removesuffix("\n")
            reason = vacuity.always_holds(name, text)
            if reason or (expectation.negate and (reason := vacuity.never_holds(name, text, expectation.options))):
                raise node.refuse(reason)
    return expectation


def _comparator_key(node: Node) -> str:
    keys = node.mapping("an expectation")
    others = [key for key in keys if key not in (*COMMON_KEYS, *OPTION_KEYS)]
    for key in others:
        if key not in comparators.BUILT_IN and key.count(".") < 2:
            known = [*comparators.BUILT_IN, *COMMON_KEYS, *OPTION_KEYS]
            raise Refusal(f"{keys[key].key_place}: unknown comparator or key '{key}'{suggestion(key, known)}")
    if len(others) != 1:
        raise node.refuse("an expectation has exactly one comparator; start each with its own '-'")
    return others[0]


def _read_expected(name: str, node: Node, folder: Path, fields: dict[str, Any]) -> None:
    is_source = isinstance(node.value, dict) and not node.value.keys().isdisjoint(SOURCES)
    if not is_source:
        node.require_whole()
    if name == "json" and not is_source and not isinstance(node.value, str):
        fields["text"] = json.dumps(node.data())
    elif name == "number" and isinstance(node.value, dict) and not is_source:
        bounds = node.mapping("number", ("min", "max", *SOURCES))
        fields["options"] |= {bound: value.text(bound) for bound, value in bounds.items()}
    elif isinstance(node.value, dict):
        source = node.mapping("an expected value", (*SOURCES, "allow_empty"))
        if len(source.keys() & set(SOURCES)) != 1:
            raise node.refuse("an expected value has one of `command`, `file` and `recorded`")
        if "allow_empty" in source:
            fields["allow_empty"] = source["allow_empty"].boolean("allow_empty")
        if "command" in source:
            fields["reference"] = read_command(source["command"])
            require_command(fields["reference"], source["command"])
            return
        if "recorded" in source:
            if name in comparators.BUILT_IN and name not in _RECORDABLE:
                raise node.refuse(f"recorded output is compared as a whole, with one of {', '.join(_RECORDABLE)}")
            fields["recorded"] = (folder / source["recorded"].filled_text("recorded")).absolute()
        if "file" in source or os.path.lexists(fields["recorded"]):
            fields["text"] = read_text(source.get("file") or source["recorded"], folder)
    elif not node.is_blank:
        fields["text"] = node.text("an expected value")
    elif name != "number":
        raise node.refuse(f"{name} has no expected value; put it in quotes if it is empty or starts with '#'")


def _read_common(keys: dict[str, Node], fields: dict[str, Any]) -> None:
    for key, node in keys.items():
        if key == "stream":
            fields[key] = node.choice(key, STREAMS)
        elif key in ("id", "counter", "output", "say", "next"):
            fields[key] = node.filled_text(key).strip()
        elif key in ("negate", "allow_empty", "partial"):
            fields["is_partial" if key == "partial" else key] = node.boolean(key)
        elif key in ("severity", "unknown", "unset"):
            outcomes = _IF_UNSET if key == "unset" else OUTCOMES
            fields[key] = outcomes[node.choice(key, outcomes)]


def _read_queries(keys: dict[str, Node], shape: Shape | None, fields: dict[str, Any]) -> None:
    item = shape and query_shapes.item_of(shape)
    for key in filter(keys.__contains__, ("each", "where", "about")):
        fields[key] = read_query(keys[key], item)
    for key in filter(keys.__contains__, ("say", "next") if "each" in keys else ()):
        for query in queries.in_braces(fields[key]):
            check_query(query, item, keys[key])
    if "query" in keys and shape and item:
        read_query(keys["query"], query_shapes.follow(fields["each"], item) if "each" in keys else shape)
