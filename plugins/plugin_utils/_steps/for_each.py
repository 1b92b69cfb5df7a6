"""Expands a test into one for each combination of its `for_each` values."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...module_utils._hadoop.masking import secret_values
from .._compare import queries
from .._model.errors import CannotCompare
from .._model.facts import Facts
from .._model.suite import FactsQuery, Test
from .._model.text import one_line

MOST_COMBINATIONS = 1000
MOST_VALUE_BYTES = 100_000


def expand(tests: Iterable[Test], facts: Facts | None = None) -> tuple[Test, ...]:
    """Expands the tests whose values are known.

    A test whose values cannot be had from these facts stays as it is, and `values_of` then says why. A test needs every
    expansion of what it names, except those that give a variable of its own another value.
    """
    expanded: list[Test] = []
    families: dict[str, list[Test]] = {}
    for test in tests:
        try:
            members = _members(test, values_of(test, facts)) if test.for_each else [test]
        except CannotCompare:
            members = [test]
        members = [replace(member, needs=_needs(member, families)) if member.needs else member for member in members]
        for member in members:
            for name in member.names:
                families.setdefault(name, []).append(member)
        expanded += members
    return tuple(expanded)


def values_of(test: Test, facts: Facts | None) -> dict[str, tuple[str, ...]]:
    """The values of each of a test's `for_each` variables. Raises CannotCompare."""
    values = {
        name: _from_facts(given, facts) if isinstance(given, FactsQuery) else given
        for name, given in test.for_each.items()
    }
    require_usable(values)
    return values


def require_usable(values: Mapping[str, tuple[str, ...]]) -> None:
    for name, texts in values.items():
        if not texts:
            raise CannotCompare(f"for_each has no value for {name}, so the test would check nothing")
        if any("\0" in text or len(text.encode(errors="replace")) > MOST_VALUE_BYTES for text in texts):
            raise CannotCompare(f"a value of {name} can have at most {MOST_VALUE_BYTES:,} bytes, and no NUL")
    if (combinations := math.prod(map(len, values.values()))) > MOST_COMBINATIONS:
        raise CannotCompare(f"for_each gives {combinations:,} tests, and the limit is {MOST_COMBINATIONS:,}")
    labels = _labels(values)
    if len(set(labels)) < len(labels):
        raise CannotCompare("for_each gives two tests the same name; list each value once")


def _from_facts(source: FactsQuery, facts: Facts | None) -> tuple[str, ...]:
    value = queries.search(source.query, facts) if facts else None
    items = value if isinstance(value, list) else [value]
    if None in items:
        raise CannotCompare(f"the values of for_each could not be read: {one_line(source.query, 50)}")
    return tuple(dict.fromkeys(map(queries.as_text, items)))


def _labels(values: Mapping[str, tuple[str, ...]]) -> list[str]:
    """What each combination adds to the test's name. A secret is named by its variable and its position."""
    shown = [
        [f"{name} {number}" if secret_values({name: text}) else text for number, text in enumerate(texts, 1)]
        for name, texts in values.items()
    ]
    return [f" [{', '.join(combination)}]" for combination in itertools.product(*shown)]


def _members(test: Test, values: dict[str, tuple[str, ...]]) -> list[Test]:
    return [
        replace(
            test,
            name=test.name + label,
            id=test.id and test.id + label,
            aliases=tuple(test.names),
            for_each={},
            values=dict(zip(values, combination, strict=True)),
        )
        for combination, label in zip(itertools.product(*values.values()), _labels(values), strict=True)
    ]


def _needs(test: Test, families: dict[str, list[Test]]) -> tuple[str, ...]:
    names: list[str] = []
    for name in test.needs:
        family = families.get(name, [])
        agreeing = [
            each for each in family if all(test.values.get(key, own) == own for key, own in each.values.items())
        ]
        # Until this test has its own values, it cannot choose among the other's.
        names += [name] if test.for_each and family else [each.name for each in agreeing or family] or [name]
    return tuple(dict.fromkeys(names))
