"""Reads one expectation of a YAML suite."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..._compare import comparators, queries, vacuity
from ..._model.errors import CannotCompare, Refusal
from ..._model.results import Status
from ..._model.suite import MOST_COMMAND_BYTES, Expectation
from ..._model.text import suggestion
from ..._steps.files import read_text
from .tree import Node

SEVERITIES = {"fail": Status.FAILED, "warn": Status.WARNED}
OUTCOMES = SEVERITIES | {"error": Status.ERROR, "skip": Status.SKIPPED}
COMMON_KEYS = ("stream", "negate", "allow_empty", "each", "where", "unknown", "severity", "say", "next", "counter")
SOURCES = ("command", "file", "recorded")
_RECORDABLE = ("exact", "ignore_whitespace", "unordered_lines", "key_values", "number", "json")
STREAMS = ("stdout", "stderr", "both", "status")
_OPTION_KEYS = ("tolerance", "min", "max", "query", "options")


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


def read_query(node: Node) -> str:
    with refusing(node):
        queries.search(node.filled_text("a query"), None, only_check=True)
    return node.text("a query")


def read_expectation(node: Node, folder: Path) -> Expectation:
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
    expectation = Expectation(name, **fields)

    if expectation.each is None and (stray := keys.get("where") or keys.get("unknown")):
        raise stray.refuse("this key needs `each` beside it")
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
    others = [key for key in keys if key not in (*COMMON_KEYS, *_OPTION_KEYS)]
    for key in others:
        if key not in comparators.BUILT_IN and key.count(".") < 2:
            known = [*comparators.BUILT_IN, *COMMON_KEYS, *_OPTION_KEYS]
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
        elif key == "counter":
            fields[key] = node.filled_text(key).strip()
        elif key in ("negate", "allow_empty"):
            fields[key] = node.boolean(key)
        elif key in ("each", "where"):
            fields[key] = read_query(node)
        elif key in ("severity", "unknown"):
            fields[key] = OUTCOMES[node.choice(key, OUTCOMES)]
        elif key in ("say", "next"):
            fields[key] = node.filled_text(key).strip()
            if "each" in keys:
                with refusing(node):
                    queries.fill(fields[key], None, only_check=True)
