"""The comparators that read output as numbers, pairs or JSON."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .._model.errors import CannotCompare
from .._model.text import count
from .mismatch import Mismatch, diff, excerpt, listing
from .queries import compiled, search

_NUMBER = re.compile(r"[+-]?(\d{1,4000}(\.\d{0,4000})?|\.\d{1,4000})([eE][+-]?\d{1,3})?", re.ASCII)
# Sums of fractions depend on the order of addition, in their last digits.
_RELATIVE_ERROR = Fraction(1, 10**9)


def key_values(actual: str, expected: str) -> Mismatch | None:
    """The keys and their last fields are the same."""
    try:
        wanted = _pairs(expected)
    except ValueError as problem:
        raise CannotCompare(f"in the expected pairs, {problem}") from None
    try:
        got = _pairs(actual)
    except ValueError as problem:
        return Mismatch(str(problem), malformed=True)
    wrong = [f"{key}: expected {wanted[key]}, got {got[key]}" for key in wanted if key in got
             if not _same_value(got[key], wanted[key])]  # fmt: skip
    missing = [f"{key} {value}" for key, value in wanted.items() if key not in got]
    extra = [f"{key} {value}" for key, value in got.items() if key not in wanted]
    if not (wrong or missing or extra):
        return None
    summary = f"{count(len(wrong), 'wrong value')}, {count(len(missing), 'key')} missing, {len(extra)} extra"
    lines = [summary, *listing("wrong", wrong), *listing("missing", missing), *listing("extra", extra)]
    return Mismatch("\n".join(lines))


def number(
    actual: str, expected: str | None = None, tolerance: Any = None, min: Any = None, max: Any = None
) -> Mismatch | None:
    """The output is one number, equal to the value or within the bounds."""
    given = {"the expected value": expected, "tolerance": tolerance, "min": min, "max": max}
    wanted, margin, low, high = (_option(name, value) for name, value in given.items())
    if wanted is None and (margin is not None or (low is None and high is None)):
        raise CannotCompare("number needs an expected value, or min or max")
    if (margin is not None and margin < 0) or (low is not None and high is not None and low > high):
        raise CannotCompare("no number can satisfy this tolerance or these bounds")
    got = parse_number(actual)
    if got is None:
        return Mismatch(f"expected one number, got {excerpt(actual)}", malformed=True)
    if wanted is not None and abs(got - wanted) > (margin or 0):
        within = f" within {tolerance}" if margin else ""
        return Mismatch(f"expected {str(expected).strip()}{within}, got {actual.strip()}")
    if low is not None and got < low:
        return Mismatch(f"expected at least {min}, got {actual.strip()}")
    if high is not None and got > high:
        return Mismatch(f"expected at most {max}, got {actual.strip()}")
    return None


def json_value(actual: str, expected: str, query: str | None = None) -> Mismatch | None:
    """The JSON, or its query, equals the value."""
    try:
        wanted = parse_json(expected)
    except ValueError as problem:
        if expected.lstrip()[:1] in ("{", "[", '"', ""):
            raise CannotCompare(f"the expected value is not JSON: {problem}") from None
        wanted = expected
    if query is not None:
        compiled(query)
    try:
        got = parse_json(actual)
    except ValueError as problem:
        return Mismatch(f"the output is not JSON ({problem}): {excerpt(actual)}", malformed=True)
    if query is not None:
        got = search(query, got)
        if got is None and wanted is not None:
            return Mismatch(f"the query {query} finds nothing", malformed=True)
    if _same_json(got, wanted):
        return None
    return Mismatch(diff(*(json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False) for value in (got, wanted))))


def parse_number(text: str) -> Fraction | None:
    return Fraction(Decimal(text.strip())) if _NUMBER.fullmatch(text.strip()) else None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _option(name: str, value: Any) -> Fraction | None:
    parsed = None if value is None else parse_number(str(value))
    if parsed is None and value is not None:
        raise CannotCompare(f"{name} is not a number: {excerpt(str(value))}")
    return parsed


def _pairs(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for *key_words, value in filter(None, map(str.split, text.split("\n"))):
        key = " ".join(key_words)
        if not key:
            raise ValueError(f"the line {excerpt(value)} is not a key and a value")
        if key in pairs:
            raise ValueError(f"the key {excerpt(key)} appears more than once")
        pairs[key] = value
    return pairs


def _same_value(actual: str, expected: str) -> bool:
    if actual == expected:
        return True
    got, wanted = parse_number(actual), parse_number(expected)
    if got is None or wanted is None:
        return False
    if got.denominator == wanted.denominator == 1:
        return got == wanted
    return abs(got - wanted) <= min(abs(wanted) * _RELATIVE_ERROR, Fraction(1, 1000))


def _same_json(got: Any, wanted: Any) -> bool:
    """Whether two JSON values are equal. Unlike with ==, true is not 1."""
    if isinstance(got, dict) and isinstance(wanted, dict):
        return got.keys() == wanted.keys() and all(_same_json(got[key], wanted[key]) for key in got)
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(_same_json, got, wanted))
    return isinstance(got, bool) == isinstance(wanted, bool) and bool(got == wanted)
