"""Reads one test of a YAML suite."""

import re
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ....module_utils._steps.records import QUEUE
from ..._model import schema
from ..._model.node import Node
from ..._model.suite import SERVICES, FactsQuery, Step, Test
from ..._steps import requirements
from ..._steps.files import read_tree
from ..._steps.reading import read_facts_query, require_command
from . import variables
from .expectations import SEVERITIES
from .steps import read_retrying, read_step

_FILE_SOURCES: schema.Keys = {"file": schema.TEXT, "facts": schema.TEXT}
_SERVICES, _STEPS = schema.one_or_many(schema.one_of(SERVICES)), {"$ref": "#/$defs/steps"}
_CANARY_MODES = ("baseline", "forget_baseline")
REQUIRES = schema.one_or_many(schema.one_of((*SERVICES, QUEUE)))
KEYS: schema.Keys = {
    "name": schema.TEXT,
    "id": schema.described(schema.TEXT, "What reruns and baselines know it by, if not its name"),
    "description": schema.TEXT,
    "tags": schema.TEXTS,
    "requires": REQUIRES,
    "severity": schema.one_of(SEVERITIES),
    "needs": schema.described(schema.TEXTS, "Earlier tests that must pass"),
    "for_each": variables.FOR_EACH,
    "env": variables.ENV,
    "timeout": schema.SECONDS,
    "cleanup_timeout": schema.SECONDS,
    "retries": schema.described(schema.COUNT, "After a mismatch"),
    "delay": schema.SECONDS,
    "jobs": schema.described(schema.COUNT, "Applications that the ResourceManager must confirm"),
    "files": schema.described(schema.by_name(schema.text_or_one_key_of(_FILE_SOURCES)), "For the working directory"),
    "setup": _STEPS,
    "steps": _STEPS,
    "cleanup": schema.described(_STEPS, "Runs on every outcome"),
    "next": schema.described(schema.TEXT, "The command to suggest"),
    "when": schema.described(schema.TEXT, "A query of the facts"),
    "otherwise": schema.TEXT,
    "guards": _SERVICES,
    "strict": schema.BOOLEAN,
    "during": schema.described(schema.one_of(_CANARY_MODES), "For the built-in suites only: the playbook that runs it"),
}
_FOR_A_JVM = re.compile(r"(HADOOP|JAVA)_\w+(?<!_JAR)")


class Shared(NamedTuple):
    """What a suite gives each of its tests."""

    path: Path
    jar: Node | None
    requires: tuple[str, ...]
    tags: frozenset[str]
    files: dict[str, bytes | FactsQuery]
    environment: dict[str, str]


def read_shared(keys: dict[str, Node], path: Path) -> Shared:
    environment = variables.read_environment(keys.get("env"))
    return Shared(
        path, keys.get("jar"), _services(keys, "requires"), _tags(keys), _files(keys, path.parent), environment
    )


def read_test(node: Node, suite: Shared) -> Test:
    keys = node.mapping("a test", KEYS)
    if "name" not in keys:
        raise node.refuse("the test has no name")
    if "steps" not in keys or not keys["steps"].items():
        raise node.refuse("the test has no steps")
    phases = {
        phase: tuple(read_step(step, suite.jar, suite.path) for step in keys[phase].items()) if phase in keys else ()
        for phase in ("setup", "steps", "cleanup")
    }
    every_step = [step for steps in phases.values() for step in steps]
    is_rule = any(requirements.FACTS in step.requires for step in every_step)
    settings = _settings(keys)
    if is_rule:
        _check_rule(node, keys, phases)
    else:
        _check_commands(keys, phases["steps"], has_jobs=bool(settings.get("jobs")))

    files = {} if is_rule else suite.files | _files(keys, suite.path.parent)
    for name, content in (pair for step in every_step for pair in step.files.items()):
        if files.setdefault(name, content) != content:
            raise node.refuse(f"the test has two different files named {name}")
    environment = suite.environment | variables.read_environment(keys.get("env"))
    for_each = variables.read_for_each(keys.get("for_each"))
    _check_negations(node, every_step, {*environment, *for_each, "SMOKE_HDFS_DIR", "SMOKE_LOCAL_DIR", "SMOKE_NAME"})
    ignored = next(filter(_FOR_A_JVM.fullmatch, [*environment, *for_each]), "")
    if ignored and (step := next((step for step in every_step if step.uses_helper), None)):
        raise node.refuse(f"{step.kind} steps share one JVM, so {ignored} would not reach them; use `run`")

    declared = frozenset(suite.requires + _services(keys, "requires"))
    if is_rule or "when" in keys or any(isinstance(each, FactsQuery) for each in (*files.values(), *for_each.values())):
        declared |= {requirements.FACTS, requirements.CLIENT}
    return Test(
        name=keys["name"].filled_text("name").strip(),
        is_rule=is_rule,
        requires=declared if is_rule else requirements.of_commands(declared, every_step, files.values()),
        tags=suite.tags | _tags(keys),
        needs=_words(keys, "needs"),
        guards=_services(keys, "guards"),
        files=files,
        environment=environment,
        for_each=for_each,
        setup=phases["setup"],
        steps=phases["steps"],
        cleanup=phases["cleanup"],
        **settings,
    )


def _check_rule(node: Node, keys: dict[str, Node], phases: dict[str, tuple[Step, ...]]) -> None:
    if phases["setup"] or phases["cleanup"] or not all(requirements.FACTS in step.requires for step in phases["steps"]):
        raise node.refuse("a test with a `facts` step has only such steps, and no setup or cleanup")
    if stray := keys.get("for_each") or keys.get("env"):
        raise stray.refuse("a rule runs no command, so it has no variables; to judge many items, use `each`")


def _check_commands(keys: dict[str, Node], steps: tuple[Step, ...], has_jobs: bool) -> None:
    if "guards" in keys:
        raise keys["guards"].refuse("only a test with `facts` steps can guard a service")
    nodes = keys["steps"].items()
    for step, node in zip(steps, nodes, strict=True):
        if step.kind == "run":
            require_command(step.run, node)
    if not has_jobs and not any(step.can_fail for step in steps):
        raise nodes[-1].refuse("with any exit code right, this test checks nothing; give it `expect` or an `rc`")


def _check_negations(node: Node, steps: list[Step], names: set[str]) -> None:
    for expectation in (each for step in steps for each in step.expect if each.negate):
        if name := variables.named_in(expectation.text or "", names):
            raise node.refuse(
                f"expected text stays as typed, so with ${name} in it this negation would always hold;"
                f""" write {expectation.comparator}: {{command: 'echo "... ${name}"'}}"""
            )


def _settings(keys: dict[str, Node]) -> dict[str, Any]:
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
        elif key == "during":
            fields[key] = node.choice(key, _CANARY_MODES)
        elif key == "when":
            fields[key] = read_facts_query(node)
        elif key in ("id", "next", "otherwise"):
            fields[key] = node.filled_text(key).strip()
    return fields


def _words(keys: dict[str, Node], key: str) -> tuple[str, ...]:
    return tuple(node.filled_text(key).strip() for node in keys[key].items()) if key in keys else ()


def _tags(keys: dict[str, Node]) -> frozenset[str]:
    return frozenset(tag.strip() for tags in _words(keys, "tags") for tag in tags.split(","))


def _services(keys: dict[str, Node], key: str) -> tuple[str, ...]:
    choices = (*SERVICES, QUEUE) if key == "requires" else SERVICES
    return tuple(node.choice(key, choices) for node in keys[key].items()) if key in keys else ()


def _files(keys: dict[str, Node], folder: Path) -> dict[str, bytes | FactsQuery]:
    files: dict[str, bytes | FactsQuery] = {}
    for name, node in keys["files"].mapping("files").items() if "files" in keys else ():
        if name.startswith("/") or ".." in PurePosixPath(name).parts or not PurePosixPath(name).parts:
            raise node.refuse(f"the file '{name}' must be inside the working directory")
        if isinstance(node.value, dict):
            source = node.mapping("a file", _FILE_SOURCES)
            if len(source) != 1:
                raise node.refuse("a file has either `file` or `facts`")
            if "facts" in source:
                files[name] = FactsQuery(read_facts_query(source["facts"]))
            else:
                files.update(read_tree(source["file"], folder, name))
        else:
            files[name] = node.text("a file's content").encode(errors="replace")
    return files
