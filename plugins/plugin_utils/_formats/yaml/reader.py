"""Reads a suite in the YAML format."""

from pathlib import Path, PurePosixPath
from typing import Any

from ..._model.suite import ON_CLIENT, SERVICES, FactsQuery, ReadOptions, Suite, Test
from ..._model.text import suggestion
from ..._steps import requirements
from ..._steps.files import read_tree
from . import tree as yaml_tree
from .expectations import SEVERITIES, read_query, require_command
from .steps import read_retrying, read_step
from .tree import Node

SUITE_KEYS = ("name", "description", "requires", "hosts", "parallel", "tags", "files", "jar", "tests")
TEST_KEYS = (
    *("name", "description", "tags", "requires", "severity", "needs", "timeout", "retries", "delay", "jobs", "files"),
    *("setup", "steps", "cleanup", "cleanup_timeout", "next", "when", "otherwise", "guards", "strict"),
)


def read(content: bytes, path: Path, _: ReadOptions | None = None) -> Suite:
    root = yaml_tree.parse(content, str(path))
    anchor_holders = [key for key in root.mapping("a suite") if key.startswith("x-")]
    keys = root.mapping("a suite", (*SUITE_KEYS, *anchor_holders))
    if "tests" not in keys or not keys["tests"].items():
        raise keys.get("tests", root).refuse("the suite has no tests")
    hosts = keys["hosts"].filled_text("hosts") if "hosts" in keys else ON_CLIENT
    suite_files = _files(keys, path.parent)

    tests: dict[str, Test] = {}
    for node in keys["tests"].items():
        test = _test(node, keys, suite_files, path)
        if test.name in tests:
            raise node.refuse(f"another test is already named '{test.name}'")
        for needed in test.needs:
            if needed not in tests:
                raise node.refuse(f"needs '{needed}', but no earlier test has that name{suggestion(needed, tests)}")
            if test.is_rule and not tests[needed].is_rule:
                raise node.refuse(f"rules are judged before commands run, so this one cannot need '{needed}'")
        if test.is_rule and hosts != ON_CLIENT:
            raise node.refuse("facts describe the whole cluster, so a suite with rules cannot set `hosts`")
        tests[test.name] = test

    name = keys["name"].filled_text("name").strip() if "name" in keys else path.stem
    parallel = "parallel" in keys and keys["parallel"].boolean("parallel")
    return Suite(name, str(path), tuple(tests.values()), hosts, parallel)


def _test(node: Node, suite: dict[str, Node], suite_files: dict[str, bytes | FactsQuery], path: Path) -> Test:
    keys = node.mapping("a test", TEST_KEYS)
    if "name" not in keys:
        raise node.refuse("the test has no name")
    if "steps" not in keys or not keys["steps"].items():
        raise node.refuse("the test has no steps")
    phases = {phase: keys[phase].items() if phase in keys else [] for phase in ("setup", "steps", "cleanup")}
    kinds = {isinstance(step.value, dict) and "facts" in step.value for steps in phases.values() for step in steps}
    is_rule = True in kinds
    if is_rule and (len(kinds) > 1 or phases["setup"] or phases["cleanup"]):
        raise node.refuse("a test with a `facts` step has only such steps, and no setup or cleanup")
    if "guards" in keys and not is_rule:
        raise keys["guards"].refuse("only a test with `facts` steps can guard a service")

    steps = {phase: tuple(read_step(step, suite.get("jar"), path) for step in nodes) for phase, nodes in phases.items()}
    for step, step_node in zip(steps["steps"], phases["steps"], strict=True):
        if not step.tool and not is_rule:
            require_command(step.run, step_node)
    if not any(step.can_fail for step in steps["steps"]) and not (
        "jobs" in keys and keys["jobs"].integer("jobs", 1000)
    ):
        raise phases["steps"][-1].refuse(
            "with any exit code right, this test checks nothing; give it `expect` or an `rc`"
        )
    declared = frozenset(_services(suite, "requires") + _services(keys, "requires"))
    every_step = [step for phase in steps.values() for step in phase]
    files = {} if is_rule else suite_files | _files(keys, path.parent)
    for name, content in (pair for step in every_step for pair in step.files.items()):
        if files.setdefault(name, content) != content:
            raise node.refuse(f"the test has two different files named {name}")
    if is_rule or "when" in keys or any(isinstance(file, FactsQuery) for file in files.values()):
        declared |= {requirements.FACTS, requirements.CLIENT}
    return Test(
        name=keys["name"].filled_text("name").strip(),
        setup=steps["setup"],
        steps=steps["steps"],
        cleanup=steps["cleanup"],
        is_rule=is_rule,
        requires=declared if is_rule else requirements.of_commands(declared, every_step, files.values()),
        tags=frozenset(
            tag.strip() for each in (suite, keys) for tags in _words(each, "tags") for tag in tags.split(",")
        ),
        needs=_words(keys, "needs"),
        guards=_services(keys, "guards"),
        files=files,
        **_test_settings(keys),
    )


def _test_settings(keys: dict[str, Node]) -> dict[str, Any]:
    fields = read_retrying(keys)
    for key, node in keys.items():
        if key == "severity":
            fields[key] = SEVERITIES[node.choice(key, SEVERITIES)]
        elif key in ("timeout", "cleanup_timeout"):
            fields[key] = node.seconds(key)
            if not fields[key]:
                raise node.refuse(f"{key} must be more than 0")
        elif key == "jobs":
            fields[key] = node.integer(key, 1000)
        elif key == "strict":
            fields[key] = node.boolean(key)
        elif key == "when":
            fields[key] = read_query(node)
        elif key in ("next", "otherwise"):
            fields[key] = node.filled_text(key).strip()
    return fields


def _words(keys: dict[str, Node], key: str) -> tuple[str, ...]:
    return tuple(node.filled_text(key).strip() for node in keys[key].items()) if key in keys else ()


def _services(keys: dict[str, Node], key: str) -> tuple[str, ...]:
    return tuple(node.choice(key, SERVICES) for node in keys[key].items()) if key in keys else ()


def _files(keys: dict[str, Node], folder: Path) -> dict[str, bytes | FactsQuery]:
    files: dict[str, bytes | FactsQuery] = {}
    for name, node in keys["files"].mapping("files").items() if "files" in keys else ():
        if name.startswith("/") or ".." in PurePosixPath(name).parts or not PurePosixPath(name).parts:
            raise node.refuse(f"the file '{name}' must be inside the working directory")
        if isinstance(node.value, dict):
            source = node.mapping("a file", ("file", "facts"))
            if len(source) != 1:
                raise node.refuse("a file has either `file` or `facts`")
            if "facts" in source:
                files[name] = FactsQuery(read_query(source["facts"]))
            else:
                files.update(read_tree(source["file"], folder, name))
        else:
            files[name] = node.text("a file's content").encode(errors="replace")
    return files
