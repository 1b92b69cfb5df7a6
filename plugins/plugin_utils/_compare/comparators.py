"""The comparators by name: this collection's, and any filter of another collection."""

import functools
from collections.abc import Callable
from typing import Any

from .._model.errors import CannotCompare
from . import text_comparators, value_comparators
from .mismatch import Mismatch, excerpt

Comparator = Callable[..., Mismatch | None]

PREFIX = "clustersmoke.hadoop."
BUILT_IN: dict[str, Comparator] = {
    "exact": text_comparators.exact,
    "exact_line": text_comparators.exact_line,
    "substring": text_comparators.substring,
    "token": text_comparators.token,
    "regexp": text_comparators.regexp,
    "regexp_across": text_comparators.regexp_across,
    "ignore_whitespace": text_comparators.ignore_whitespace,
    "unordered_lines": text_comparators.unordered_lines,
    "key_values": value_comparators.key_values,
    "number": value_comparators.number,
    "json": value_comparators.json_value,
}
OPTIONS = {"number": ("tolerance", "min", "max"), "json": ("query",)}

# Each gives a filter of another collection by its full name. The engine adds one, since only Ansible can find them.
filter_finders: set[Callable[[str], Callable[..., Any] | None]] = set()


@functools.cache
def resolve(name: str) -> Comparator:
    if name in BUILT_IN:
        return BUILT_IN[name]
    function = next(filter(None, (find(name) for find in filter_finders)), None)
    if function is None:
        raise CannotCompare(f"no installed collection has the filter {name}")
    return functools.partial(_foreign, name, function)


def _foreign(name: str, function: Callable[..., Any], actual: str, expected: str, **options: Any) -> Mismatch | None:
    try:
        answer = function(actual, expected, **options)
    except Exception as problem:  # another collection's code
        raise CannotCompare(f"{name} failed: {problem}") from None
    if not isinstance(answer, bool):
        raise CannotCompare(f"{name} must return true or false, but returned {excerpt(str(answer))}")
    return None if answer else Mismatch(f"expected {excerpt(expected)}, got {excerpt(actual)}")
