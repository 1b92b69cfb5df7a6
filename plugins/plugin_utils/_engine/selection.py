"""Chooses tests by tag."""

from dataclasses import replace

from .._model.errors import Refusal
from .._model.suite import Suite, Test
from .._model.text import suggestion


def select(suites: list[Suite], tags: list[str], skip_tags: list[str]) -> list[Suite]:
    """A suite's name is a tag of its tests. A chosen test brings along the tests that it needs."""
    known = {tag for suite in suites for test in suite.tests for tag in _tags(suite, test)}
    for tag in tags:
        if tag not in known:
            raise Refusal(f"smoke_tags: no test matches the tag '{tag}'{suggestion(tag, known)}")
    selected = []
    for suite in suites:
        needed: set[str] = set()
        kept = []
        for test in reversed(suite.tests):
            wanted = not tags or test.name in needed or not _tags(suite, test).isdisjoint(tags)
            if wanted and _tags(suite, test).isdisjoint(skip_tags):
                kept.append(test)
                needed.update(test.needs)
        if kept:
            selected.append(replace(suite, tests=tuple(reversed(kept))))
    if not selected:
        raise Refusal("no test matches smoke_tags and smoke_skip_tags")
    return selected


def _tags(suite: Suite, test: Test) -> frozenset[str]:
    return test.tags | {suite.name}


def only(suites: list[Suite], wanted: set[tuple[str, str]]) -> list[Suite]:
    """The tests with these suites and names, those that they need, and their suites' rules.

    A repair can make things worse. A node that it stopped would drop out of a test of the nodes that are up.
    """
    if unknown := wanted - {(suite.name, test.name) for suite in suites for test in suite.tests}:
        raise Refusal("smoke_rerun: these suites and tags do not have the test '{}: {}'".format(*min(unknown)))
    selected = []
    for suite in suites:
        needed = {name for its_suite, name in wanted if its_suite == suite.name}
        needed |= {test.name for test in suite.tests if test.is_rule and needed}
        kept: list[Test] = []
        for test in reversed(suite.tests):
            # An itest finds what the tests before it left in their shared folder.
            if test.name in needed or (kept and test.style == "plain"):
                kept.append(test)
                needed.update(test.needs)
        selected += [replace(suite, tests=tuple(reversed(kept)))] if kept else []
    return selected
