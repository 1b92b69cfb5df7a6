"""Chooses tests: by tag, for a rerun, or because a setting asks for them."""

from collections.abc import Callable, Collection
from dataclasses import replace

from .._model.errors import Refusal
from .._model.suite import Suite, Test
from .._model.text import suggestion


def by_tags(suites: list[Suite], tags: list[str], skip_tags: list[str]) -> list[Suite]:
    """The tests that the tags choose.

    A suite's name is a tag of its tests. A chosen test brings along the tests that it needs.
    """
    known = {tag for suite in suites for test in suite.tests for tag in _tags(suite, test)}
    for tag in tags:
        if tag not in known:
            raise Refusal(f"smoke_tags: no test matches the tag '{tag}'{suggestion(tag, known)}")
    allowed = [replace(s, tests=tuple(t for t in s.tests if _tags(s, t).isdisjoint(skip_tags))) for s in suites]
    selected = _with_needs(allowed, lambda suite, test: not tags or not _tags(suite, test).isdisjoint(tags))
    if not selected:
        raise Refusal("no test matches smoke_tags and smoke_skip_tags")
    return selected


def for_rerun(suites: list[Suite], keys: Collection[tuple[str, str]], every_rule: bool = False) -> list[Suite]:
    """The tests with these keys, those that they need, and their suites' rules.

    A repair can make things worse. A node that it stopped would drop out of a test of the nodes that are up.
    The built-in suites share their rules' excuses, so one of them brings the rules of all.
    """
    matched = {(suite.name, test.name): _keys_of(suite, test, keys) for suite in suites for test in suite.tests}
    if unknown := set(keys).difference(*matched.values()):
        raise Refusal("smoke_rerun: this run does not have the test '{}: {}'; run it all again".format(*min(unknown)))
    wanted = {name for name, its_keys in matched.items() if its_keys}
    last = {s.name: n for s in suites for n, test in enumerate(s.tests) if (s.name, test.name) in wanted}
    # An itest finds what the tests before it left in their shared folder.
    wanted |= {(s.name, t.name) for s in suites for t in s.tests[: last.get(s.name, 0)] if t.style == "plain"}
    has_built_in = any(suite.is_built_in and suite.name in last for suite in suites)
    with_rules = {s.name for s in suites if every_rule or s.name in last or (has_built_in and s.is_built_in)}
    return _with_needs(suites, lambda s, t: (s.name, t.name) in wanted or (t.is_rule and s.name in with_rules))


def plus(selected: list[Suite], built_in: Suite, is_wanted: Callable[[Test], bool]) -> list[Suite]:
    """Adds tests of a built-in suite, whether or not a part of it is selected."""
    part = next((suite for suite in selected if suite.is_built_in and suite.source == built_in.source), None)
    names = {test.name for test in part.tests} if part else set()
    added = replace(built_in, tests=tuple(test for test in built_in.tests if test.name in names or is_wanted(test)))
    if not added.tests:
        return selected
    if part:
        return [replace(added, name=part.name) if suite is part else suite for suite in selected]
    is_taken = any(suite.name == added.name for suite in selected)
    return [replace(added, name=f"built-in {added.name}") if is_taken else added, *selected]


def _keys_of(suite: Suite, test: Test, keys: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
    """The keys that name the test. A test whose values come from the facts stands for all that it may expand to."""
    own = {(suite.name, name) for name in test.names if (suite.name, name) in keys}
    start = f"{suite.key_of(test)[1]} ["
    return own | {key for key in (keys if test.for_each else ()) if key[0] == suite.name and key[1].startswith(start)}


def _tags(suite: Suite, test: Test) -> frozenset[str]:
    return test.tags | {suite.name}


def _with_needs(suites: list[Suite], is_wanted: Callable[[Suite, Test], bool]) -> list[Suite]:
    selected = []
    for suite in suites:
        needed: set[str] = set()
        kept = []
        for test in reversed(suite.tests):
            if is_wanted(suite, test) or not needed.isdisjoint(test.names):
                kept.append(test)
                needed.update(test.needs)
        if kept:
            selected.append(replace(suite, tests=tuple(reversed(kept))))
    return selected
