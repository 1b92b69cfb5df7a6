"""Reads one step of a YAML suite."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..._steps.kind import Source, kinds
from .expectations import read_expectation

MOST_RETRIES = 1000
_COMMAND_KEYS: schema.Keys = {
    "rc": schema.either(schema.one_or_many(schema.COUNT), {"const": "any"}),
    "right": schema.described(schema.TEXT, "What the account lacks if it is denied"),
    "retries": schema.described(schema.COUNT, "After a wrong exit code"),
    "delay": schema.SECONDS,
}
KEYS: schema.Keys = {
    **{key: kind.schema for key, kind in kinds().items()},
    **_COMMAND_KEYS,
    "expect": schema.one_or_many({"$ref": "#/$defs/expectation"}),
}


def read_step(node: Node, suite_jar: Node | None, suite: Path) -> Step:
    keys = node.mapping("a step", KEYS) if isinstance(node.value, dict) else {"run": node}
    named = [kind for key, kind in kinds().items() if key in keys]
    if len(named) != 1:
        raise node.refuse(f"a step has one of {', '.join(kinds())}")
    (kind,) = named
    if not kind.is_command:
        node.mapping(f"a {kind.key} step", (kind.key, "expect"))
    if "expect" in keys and not keys["expect"].items():
        raise keys["expect"].refuse("expect is empty")

    step = kind.read(keys[kind.key], Source(suite, suite_jar, "expect" in keys))
    shape = kind.shape_of(step) if kind.shape_of else None
    expect = (
        [read_expectation(each, suite.parent, shape) for each in keys["expect"].items()] if "expect" in keys else []
    )
    for each in expect:
        if (each.counter and not kind.has_counters) or (each.stream == "status" and not kind.has_status):
            raise keys["expect"].refuse(f"a {kind.key} step has no {'counters' if each.counter else 'status'}")
        if each.output and not kind.has_counters:
            raise keys["expect"].refuse(f"a {kind.key} step has no named outputs")
        if each.reference and shape:
            raise keys["expect"].refuse(f"the expectations of a {kind.key} step cannot have reference commands")
    if counters := [each.counter for each in expect if each.counter]:
        step = replace(step, spec={**step.spec, "counters": counters})
    rc = _exit_codes(keys["rc"]) if "rc" in keys else step.rc
    right = keys["right"].filled_text("right").strip() if "right" in keys else ""
    return replace(step, rc=rc, right=right, expect=tuple(expect), **read_retrying(keys))


def read_retrying(keys: dict[str, Node]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if "retries" in keys:
        fields["retries"] = keys["retries"].integer("retries", MOST_RETRIES)
    if "delay" in keys:
        fields["delay"] = keys["delay"].seconds("delay")
    return fields


def _exit_codes(node: Node) -> tuple[int, ...] | None:
    if node.value == "any":
        return None
    if not node.items():
        raise node.refuse("rc is empty")
    return tuple(code.integer("rc", 255) for code in node.items())
