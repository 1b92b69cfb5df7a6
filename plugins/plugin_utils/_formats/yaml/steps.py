"""Reads one step of a YAML suite."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..._model.suite import Step
from ..._steps import driver as yaml_driver
from ..._steps import job as yaml_job
from .expectations import read_command, read_expectation, read_query
from .tree import Node

KINDS = ("run", "fs", "facts", "job", "driver")
STEP_KEYS = (*KINDS, "rc", "right", "retries", "delay", "expect")
MOST_RETRIES = 1000


def read_step(node: Node, suite_jar: Node | None, suite: Path) -> Step:
    if not isinstance(node.value, dict):
        node.require_one_line()
        return Step(read_command(node))
    keys = node.mapping("a step", STEP_KEYS)
    kinds = [kind for kind in KINDS if kind in keys]
    if len(kinds) != 1:
        raise node.refuse(f"a step has one of {', '.join(KINDS)}")
    (kind,) = kinds
    if kind in ("run", "fs"):
        keys[kind].require_one_line()
    expect = tuple(read_expectation(each, suite.parent) for each in keys["expect"].items()) if "expect" in keys else ()
    if "expect" in keys and not expect:
        raise keys["expect"].refuse("expect is empty")
    for each in expect:
        if (each.counter and kind not in ("job", "driver")) or (each.stream == "status" and kind != "driver"):
            raise keys["expect"].refuse("only jobs and drivers have counters, and only drivers have a status")

    if kind == "facts":
        node.mapping("a facts step", ("facts", "expect"))
        if not expect or any(each.reference for each in expect):
            raise node.refuse("a facts step needs expectations, and they cannot have reference commands")
        step = Step(read_query(keys[kind]))
    elif kind == "job":
        step = yaml_job.read(keys[kind], suite_jar, suite)
    elif kind == "driver":
        node.mapping("a driver step", ("driver", "expect"))
        step = yaml_driver.read(keys[kind], suite_jar, suite)
        if step.pairs and step.pairs.pairs is None and not step.pairs.throws and not expect:
            raise node.refuse("the driver expects nothing; give it `output`, `throws` or `expect`")
    elif kind == "fs":
        step = Step(read_command(keys[kind]), tool="FsShell", arguments=keys[kind].words(kind))
    else:
        step = Step(read_command(keys[kind]))
    right = keys["right"].filled_text("right").strip() if "right" in keys else ""
    return replace(step, right=right, rc=_exit_codes(keys.get("rc")), expect=expect, **read_retrying(keys))


def read_retrying(keys: dict[str, Node]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if "retries" in keys:
        fields["retries"] = keys["retries"].integer("retries", MOST_RETRIES)
    if "delay" in keys:
        fields["delay"] = keys["delay"].seconds("delay")
    return fields


def _exit_codes(node: Node | None) -> tuple[int, ...] | None:
    if node is None:
        return (0,)
    if node.value == "any":
        return None
    if not node.items():
        raise node.refuse("rc is empty")
    return tuple(code.integer("rc", 255) for code in node.items())
