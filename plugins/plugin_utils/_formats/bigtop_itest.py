"""Reads a suite of Bigtop itest command-sets."""

import re
from dataclasses import replace
from pathlib import Path

from .._model.suite import MOST_COMMAND_BYTES, Expectation, ReadOptions, Step, Test
from .._model.text import one_line
from .._steps import neighbours, requirements
from . import java_comparators
from .xml_tree import Element

_PHASES = ("test-pre-integration-test", "test-integration-test", "test-post-integration-test")
_USES_HDFS = re.compile(r"\b(hadoop +d?fs|hdfs +dfs)\b")


def read(root: Element, path: Path, options: ReadOptions) -> list[Test]:
    tests: dict[str, Test] = {}
    for number, element in enumerate(root.only("bigtop-itest-suite-test"), 1):
        test = _test(element, str(path), options)
        name = f"{test.name} (#{number})" if test.name in tests else test.name
        tests[name] = replace(test, name=name)
    commands = [c for test in tests.values() for step in test.setup + test.steps for c in (step.run, *step.references)]
    files = neighbours.named_by(neighbours.words_of(commands), path)
    return [replace(test, files=files, requires=_with_its_files(test, files)) for test in tests.values()]


def _with_its_files(test: Test, files: dict[str, bytes]) -> frozenset[str]:
    """What a test requires, with the files that it names.

    All tests share all files, but only those that a test names tell what it requires.
    """
    commands = " ".join(command for step in test.setup + test.steps for command in (step.run, *step.references))
    named = [content for name, content in files.items() if Path(name).name in commands]
    return requirements.of_commands(test.requires, (), named)


def _test(element: Element, shared: str, options: ReadOptions) -> Test:
    element.only("test-name", "test-desc", *_PHASES)
    name = one_line(element.one("test-name").text, 200)
    before, during, after = (
        tuple(_step(each, options) for phase in element.all(tag) for each in phase.only("command-set"))
        for tag in _PHASES
    )
    if not name or not before + during + after:
        raise element.refuse("a test needs a <test-name> and a <command-set>")
    setup, steps = (before, during + after) if during + after else ((), before)
    declared = {"hdfs" for step in setup + steps if _USES_HDFS.search(step.run)}
    declared |= {"yarn" for step in setup + steps if step.is_job_command}
    requires = requirements.of_commands(frozenset(declared), setup + steps)
    return Test(name, steps, setup, requires=requires, style="plain", shared=shared)


def _step(element: Element, options: ReadOptions) -> Step:
    element.only("command", "command-comparator-type", "command-comparator-compare-to")
    kind, reference = element.optional("command-comparator-type"), element.optional("command-comparator-compare-to")
    command = _command(element.one("command"))
    if not any(each and each.text.strip() for each in (kind, reference)):
        return Step(command)
    comparator = java_comparators.filter_of(element.one("command-comparator-type"), options)
    compare_to = _command(element.one("command-comparator-compare-to"))
    expectation = Expectation(comparator, reference=compare_to, may_be_vacuous=True)
    return Step(command, rc=None, expect=(expectation,))


def _command(element: Element) -> str:
    element.only()
    if not 0 < len(element.text.strip().encode()) <= MOST_COMMAND_BYTES:
        raise element.refuse(f"<{element.tag}> is empty, or longer than {MOST_COMMAND_BYTES:,} bytes")
    return element.text.strip()
