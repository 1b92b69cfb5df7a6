"""The step `driver`: a user's mapper and reducer, run on given pairs without a job."""

import re

from ....module_utils._steps.kinds.driver import Driver
from ....module_utils._steps.records import NOT_FOUND
from ....module_utils._steps.shuffle import key_order
from ....module_utils._system.process import Output
from ..._model import schema
from ..._model.node import Node
from ..._model.results import CommandRecord, Comparison, Finding
from ..._model.suite import Step
from ..._model.text import one_line
from .. import pairs, user_code
from ..findings import clip
from ..kind import Kind, Source
from ..pairs import Pairs
from ..requirements import CLIENT

_PAIR = {"type": "array", "minItems": 2, "maxItems": 2}
_JAVA_ONLY: schema.Keys = {"jar": schema.TEXTS, "sort": schema.TEXT, "group": schema.TEXT, "types": _PAIR}
KEYS: schema.Keys = {
    **dict.fromkeys(user_code.TASKS, schema.described(user_code.TASK, "A class, or a command")),
    **_JAVA_ONLY,
    "properties": user_code.PROPERTIES,
    "path": schema.TEXT,
    "input": {"type": ["string", "array"]},
    "output": {"type": "array", "items": _PAIR},
    "any_order": schema.BOOLEAN,
    "throws": schema.TEXT,
}


def read(node: Node, where: Source) -> Step:
    suite, suite_jar, has_expectations = where
    keys = node.mapping("a driver", KEYS)
    roles = [role for role in user_code.TASKS if role in keys]
    if not roles or "input" not in keys:
        raise node.refuse("a driver needs an `input`, and a `mapper`, a `reducer` or both")
    has_shuffle = "mapper" in keys and "reducer" in keys
    if not has_shuffle and (stray := keys.get("combiner") or keys.get("sort") or keys.get("group")):
        raise stray.refuse("this is part of the shuffle, so it needs both a mapper and a reducer")
    is_streaming = isinstance(keys[roles[0]].value, dict)
    if any(isinstance(keys[role].value, dict) != is_streaming for role in roles):
        raise node.refuse("a driver's tasks are all classes, or all commands")
    if is_streaming and (java := next(filter(keys.__contains__, _JAVA_ONLY), "")):
        raise keys[java].refuse(f"{java} is for Java classes, not for commands")

    settings = {"path": keys["path"].filled_text("path") if "path" in keys else "input"}
    settings |= {key: _class(keys[key]) for key in ("sort", "group") if key in keys}
    if "types" in keys:
        types = [name.rpartition(".")[2] for name in _pair(keys["types"], "types")]
        types = [name if name == "Text" else name.removesuffix("Writable") + "Writable" for name in types]
        settings |= {"key_type": types[0], "value_type": types[1]}
    tasks = user_code.read_streaming_commands(keys) if is_streaming else {role: _class(keys[role]) for role in roles}
    records = _for_mapper(keys["input"]) if "mapper" in keys else _for_reducer(keys["input"])
    properties = user_code.read_properties(keys.get("properties"))
    if is_streaming and has_shuffle:
        try:
            key_order(properties)
        except ValueError as problem:
            raise keys["properties"].refuse(str(problem)) from None
    expected = _expected(keys)
    if expected.pairs is None and not expected.throws and not has_expectations:
        raise node.refuse("the driver expects nothing; give it `output`, `throws` or `expect`")
    return Step(
        "driver " + one_line(" | ".join(tasks.values())),
        # `throws` names the exit code of a streaming command, which may be that of one that was not found.
        rc=(0, NOT_FOUND) if str(NOT_FOUND) in expected.throws else (0,),
        kind="driver",
        spec=Driver(tasks, settings, records, properties, is_streaming)._asdict(),
        jars=() if is_streaming else user_code.read_jars(keys.get("jar") or suite_jar, suite.parent),
        files=user_code.files_of(tasks, suite) if is_streaming else {},
        requires=frozenset([] if is_streaming else [CLIENT]),
        uses_helper=not is_streaming,
        expected=expected,
    )


def judge(step: Step, output: Output, record: CommandRecord) -> list[Finding]:
    found = pairs.judge(step.expected, output, f"`{one_line(step.run, 60)}`")
    wanted = "".join(f"{key}\t{value}\n" for key, value in step.expected.pairs or ()) + step.expected.throws
    record.comparisons.append(Comparison("pairs", False, clip(wanted), None, not found, record.stdout if found else ""))
    return found


def _class(node: Node) -> str:
    if not re.fullmatch(r"[\w$.]+", name := node.filled_text("a class").strip()):
        raise node.refuse(f"'{one_line(name)}' is not a class name; write a streaming command as {{command: ...}}")
    return name


def _pair(node: Node, what: str) -> tuple[str, str]:
    if not isinstance(node.value, list) or len(node.value) != 2:
        raise node.refuse(f"{what} must be [key, value]; put text that has a comma in quotes")
    return node.value[0].text("a key"), node.value[1].text("a value")


def _for_mapper(node: Node) -> list[list[str]]:
    """Reads a mapper's input. A line's key is its offset, as in a text file."""
    items = node.items()
    if isinstance(node.value, str) and items:
        items = [Node(line, node.place) for line in node.value.removesuffix("\n").split("\n")]
    records, offset = [], 0
    for item in items:
        is_line = isinstance(item.value, str)
        records.append(["line", str(offset), item.text("a line")] if is_line else ["pair", *_pair(item, "an input")])
        offset += len(records[-1][2].encode(errors="replace")) + 1
    return records


def _for_reducer(node: Node) -> list[list[str]]:
    records = []
    for item in node.items():
        if not isinstance(item.value, list) or len(item.value) != 2 or not item.value[1].items():
            raise item.refuse("a reducer's input must be [key, [value, ...]]")
        key, values = item.value[0].text("a key"), item.value[1].items()
        records += [
            ["more" if position else "pair", key, value.text("a value")] for position, value in enumerate(values)
        ]
    return records


def _expected(keys: dict[str, Node]) -> Pairs:
    if "output" in keys and not isinstance(keys["output"].value, list):
        raise keys["output"].refuse("output must be a list of [key, value]; write [] for none")
    for key in filter(keys.__contains__, ("output", "throws")):
        keys[key].require_whole()
    return Pairs(
        tuple(_pair(each, "an output") for each in keys["output"].items()) if "output" in keys else None,
        "any_order" in keys and keys["any_order"].boolean("any_order"),
        keys["throws"].filled_text("throws").strip() if "throws" in keys else "",
    )


KIND = Kind(
    "driver", schema.record(KEYS, "input"), read, is_command=False, has_counters=True, has_status=True, judge=judge
)
