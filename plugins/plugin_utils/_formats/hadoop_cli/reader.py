"""Reads a suite in the format of Hadoop's CLI tests."""

import re
from dataclasses import replace
from pathlib import Path

from ..._compare import comparators
from ..._model.errors import CannotCompare
from ..._model.suite import Expectation, ReadOptions, Step, Test
from ..._model.text import one_line
from ..._steps import neighbours
from ..._steps.kinds import fs
from ..._steps.requirements import CLIENT, FACTS
from .. import java_comparators
from ..xml_tree import Element
from . import confinement
from .placeholders import Dialect, fill, in_throwaway_home

_TOOLS = {
    "command": "FsShell",
    "dfs-admin-command": "DFSAdmin",
    "ec-admin-command": "ECAdmin",
    "cache-admin-command": "CacheAdmin",
    "crypto-admin-command": "CryptoAdmin",
}
_DATA_LINES = {"data15bytes": 1, "data30bytes": 2, "data60bytes": 4, "data120bytes": 8, "data1k": 71}
_SAMPLE_VALUES = {"NAMENODE": "hdfs://host:1", "DATA": "file:/data", "USER": "user", "SMOKE_HDFS_DIR": "/scratch"}
_NOT_CONFINED = "it could reach beyond its scratch folders; see smoke_disposable_cluster"


def read(root: Element, path: Path, options: ReadOptions) -> list[Test]:
    root.only("mode", "tests")
    mode = root.optional("mode")
    if mode and mode.text.strip() != "test":
        raise mode.refuse(f"the mode '{mode.text.strip()}' compares nothing; it must be 'test'")
    texts = _texts(root)
    dialect = Dialect(texts)
    named = re.findall(r"CLITEST_DATA/([^\s'\"]+)", "\n".join(texts))
    files = {name: b"12345678901234\n" * lines for name, lines in _DATA_LINES.items()}
    files |= neighbours.named_by([*_DATA_LINES, *named], path)
    requires = frozenset({CLIENT, "hdfs", *([FACTS] if options.has_disposable_cluster else [])})

    tests = []
    for number, element in enumerate(root.one("tests").only("test"), 1):
        element.only("description", "windows", "test-commands", "cleanup-commands", "comparators")
        name = f"#{number} {one_line(element.one('description').text, 200)}".strip()
        steps, cleanup = _steps(element, dialect, options), _commands(element.all("cleanup-commands"), dialect)
        case = Test(name, steps, cleanup=cleanup, requires=requires, files=files, shared=str(path), jobs=0)
        if any(each.text.strip() == "true" for each in element.all("windows")):
            tests.append(replace(case, skip="it is for Windows only"))
        else:
            as_written = _as_written(case, dialect) if options.has_disposable_cluster else None
            tests.append(replace(_confined(case, dialect), on_disposable_cluster=as_written))
    return tests


def _confined(case: Test, dialect: Dialect) -> Test:
    def confine(step: Step) -> Step:
        words = [in_throwaway_home(word) for word in step.arguments]
        at = 2 if words[:1] == ["-fs"] else 0
        # The trash of an encryption zone is not in the home.
        if words[at : at + 1] in (["-rm"], ["-rmr"]):
            words.insert(at + 1, "-skipTrash")
        return replace(step, arguments=tuple(words))

    steps, cleanup = tuple(map(confine, case.steps)), tuple(map(confine, case.cleanup))
    folders = ["${SMOKE_HDFS_DIR}/user/${USER}"] + (["${SMOKE_HDFS_DIR}/test"] if dialect.has_test_folder else [])
    skip = _first_objection(steps + cleanup, disposable=False)
    return replace(case, steps=steps, cleanup=cleanup, setup=_make(folders), style="confined", skip=skip)


def _as_written(case: Test, dialect: Dialect) -> Test:
    # Nothing judges a clean-up, so one that names another file system is left out rather than the case.
    cleanup = tuple(step for step in case.cleanup if not _first_objection((step,), disposable=True))
    setup = _make(["${SMOKE_HDFS_DIR}/test"]) if dialect.has_test_folder else ()
    skip = _first_objection(case.steps, disposable=True)
    return replace(case, setup=setup, cleanup=cleanup, style="cli", skip=skip, has_hdfs_folder=bool(setup))


def _make(folders: list[str]) -> tuple[Step, ...]:
    return (fs.step("-mkdir -p the case's folders", ("-mkdir", "-p", *folders)),)


def _first_objection(steps: tuple[Step, ...], disposable: bool) -> str:
    for step in steps:
        if objection := confinement.objection(step.spec["tool"], step.arguments, disposable):
            return f"{_NOT_CONFINED}\n`{one_line(step.run, 200)}`: {objection}"
    return ""


def _steps(element: Element, dialect: Dialect, options: ReadOptions) -> tuple[Step, ...]:
    """Reads a case's commands. Every command runs whatever it returns, and only the last is judged."""
    commands = _commands([element.one("test-commands")], dialect)
    if not commands:
        raise element.refuse("<test-commands> has no command")
    expectations: list[Expectation] = []
    codes = set()
    listed = [each for group in element.all("comparators") for each in group.only("comparator")]
    for comparator in listed:
        comparator.only("type", "expected-output", "expected-exit-code", "comparator")
        listed += comparator.all("comparator")  # one of Hadoop's own files nests them
        if comparator.one("type").text.strip().lower() != "none":
            name = java_comparators.filter_of(comparator.one("type"), options)
            expectations += [_expectation(name, each, dialect) for each in comparator.all("expected-output")]
            codes |= {_exit_code(each) for each in comparator.all("expected-exit-code")}
    if not expectations and not codes:
        raise element.refuse("the test expects nothing, so it could not fail")
    if len(codes) > 1:
        raise element.refuse("the test expects more than one exit code")
    return (*commands[:-1], replace(commands[-1], expect=tuple(expectations), rc=tuple(codes) or None))


def _commands(groups: list[Element], dialect: Dialect) -> tuple[Step, ...]:
    return tuple(
        replace(fs.step(each.text.strip(), dialect.arguments(each.text), _TOOLS[each.tag]), rc=None)
        for group in groups
        for each in group.only(*_TOOLS)
    )


def _expectation(comparator: str, element: Element, dialect: Dialect) -> Expectation:
    element.only()
    template = dialect.expected(element.text)
    try:
        if comparator in comparators.BUILT_IN:
            comparators.BUILT_IN[comparator]("", fill(template, _SAMPLE_VALUES))
    except CannotCompare as problem:
        raise element.refuse(str(problem)) from None
    return Expectation(comparator, template, is_verbatim=True)


def _exit_code(element: Element) -> int:
    if not re.fullmatch(r"-?[0-9]{1,3}", element.text.strip()):
        raise element.refuse(f"an exit code is a whole number, not '{element.text.strip()}'")
    return int(element.text) % 256


def _texts(element: Element) -> list[str]:
    own = [element.text] if element.tag in (*_TOOLS, "expected-output") else []
    return own + [text for child in element.children for text in _texts(child)]
