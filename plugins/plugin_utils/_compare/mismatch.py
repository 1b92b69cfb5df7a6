"""How a comparator says no, and the short explanations that it gives."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass

from .._model.text import shorten

_MOST_LINES = 8


@dataclass(frozen=True)
class Mismatch:
    text: str
    malformed: bool = False  # the output has the wrong form, so even a negated expectation does not hold


def excerpt(text: str) -> str:
    return repr(shorten(text, 120)) if text else "nothing"


def listing(label: str, lines: Sequence[str]) -> list[str]:
    shown = [f"{label}: {shorten(line)}" for line in lines[: _MOST_LINES // 2]]
    return shown + ([f"{label}: {len(lines) - len(shown)} more"] if len(lines) > len(shown) else [])


def first_difference(actual: Sequence[str], expected: Sequence[str]) -> int:
    pairs = enumerate(zip(actual, expected, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(actual), len(expected)))


def diff(actual: str, expected: str) -> str:
    """Diffs only a window at the first difference, because difflib is quadratic."""
    got, wanted = actual.split("\n"), expected.split("\n")
    first = first_difference(got, wanted)
    if len(got) == len(wanted) == 1:
        start = max(0, first_difference(actual, expected) - 40)
        return f"expected {excerpt(expected[start:])}, got {excerpt(actual[start:])}"
    window = slice(max(0, first - 1), first + 200)
    lines = list(difflib.unified_diff(wanted[window], got[window], lineterm="", n=1))[3:]
    shown = [shorten(line if line[1:].strip() == line[1:] != "" else line[0] + repr(line[1:])) for line in lines]
    shown = ["..." if line.startswith("@@") else line for line in shown]
    more = ["..."] if len(shown) > _MOST_LINES else []
    return "\n".join([f"differs at line {first + 1} (- expected, + actual)", *shown[:_MOST_LINES], *more])
