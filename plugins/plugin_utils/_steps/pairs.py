"""Judges what a driver test's code wrote, threw and counted."""

import re
from collections import Counter
from typing import Any, NamedTuple

from ...module_utils._system.process import Output
from .._compare.mismatch import listing
from .._compare.value_comparators import parse_number
from .._model.errors import CannotCompare
from .._model.results import Finding, Status
from .._model.text import shorten, some

Pair = tuple[str, str]
_NUMERIC = re.compile("(Byte|Short|V?Int|V?Long|Float|Double)Writable")
_PRINTED_LINES = 4


class Pairs(NamedTuple):
    """What a driver test expects."""

    pairs: tuple[Pair, ...] | None
    any_order: bool = False
    throws: str = ""


def judge(expected: Pairs, output: Output, subject: str) -> list[Finding]:
    assert output.details
    thrown = output.details["thrown"]
    if thrown and not (expected.throws and any(expected.throws in each for each in thrown)):
        wanted = f", not {expected.throws}" if expected.throws else ""
        lines = [f"{shorten(thrown[-1], 300)}{wanted}", f"in {subject}"]
    elif expected.throws and not thrown:
        lines = [f"{subject} did not throw {expected.throws}"]
    elif expected.pairs is not None and (lines := differences(output.details["pairs"], expected)):
        lines[0] = f"{subject}: {lines[0]}"
    else:
        return []
    lines += [f"printed: {shorten(line)}" for line in output.stderr.splitlines()[-_PRINTED_LINES:]]
    return [Finding(Status.FAILED, "\n".join(lines), is_mismatch=True)]


def differences(written: list[list[Any]], expected: Pairs) -> list[str]:
    """How the written pairs differ from the expected ones.

    `written` has each pair's key, value and their types. Expected text is read as those types.
    """
    types = [pair[2:] for pair in written]
    one_kind = types[0] if types and all(each == types[0] for each in types) else ["Text", "Text"]

    def normal(pair: Any) -> Pair:
        return _normal(pair[0], one_kind[0]), _normal(pair[1], one_kind[1])

    got, wanted = list(map(normal, written)), list(map(normal, expected.pairs or ()))
    missing, unexpected = Counter(wanted) - Counter(got), Counter(got) - Counter(wanted)
    misplaced = []
    if not expected.any_order:
        # Only the pairs that both sides have, so that one missing pair does not misplace all later ones.
        ours, theirs = _without(got, unexpected), _without(wanted, missing)
        misplaced = [
            f"{_show(pair)} is at {position + 1}, where {_show(other)} should be"
            for (position, pair), (_, other) in zip(ours, theirs, strict=True)
            if pair != other
        ]
    lists = {"missing": list(map(_show, missing.elements())), "unexpected": list(map(_show, unexpected.elements()))}
    lists["misplaced"] = misplaced
    summary = ", ".join(f"{len(items)} {label}" for label, items in lists.items() if items)
    return [summary, *(line for label, items in lists.items() for line in listing(label, items))] if summary else []


def counter(name: str, details: dict[str, Any] | None) -> int:
    """A counter's value.

    `name` may start with any end of its group's name. As in Hadoop, a counter that was never used is 0.
    """
    rows = details["counters"] if details else None
    if rows is None:
        raise CannotCompare("the job's counters could not be read")
    pattern = re.compile(rf"(?:^|[.$]){re.escape(name.replace('$', '.'))}\Z")
    found = [row for row in rows if pattern.search(f"{row['group']}.{row['name']}".replace("$", "."))]
    names = sorted({f"{row['group']}.{row['name']}" for row in found})
    if len(names) > 1:
        raise CannotCompare(f"several counters are named {name}: {some(names)}")
    return sum(row["value"] for row in found)


def _normal(text: str | None, kind: str) -> str:
    if text is None or (kind == "NullWritable" and text in ("", "~")):
        return "null"
    if _NUMERIC.fullmatch(kind) and (number := parse_number(text)) is not None:
        return str(number.numerator) if number.denominator == 1 else repr(float(number))
    return "".join(text.lower().split()) if kind in ("BooleanWritable", "BytesWritable") else text


def _without(pairs: list[Pair], surplus: Counter[Pair]) -> list[tuple[int, Pair]]:
    left, kept = Counter(pairs) - surplus, []
    for position, pair in enumerate(pairs):
        if left[pair]:
            left[pair] -= 1
            kept.append((position, pair))
    return kept


def _show(pair: Pair) -> str:
    return "[" + ", ".join(text if re.fullmatch(r"[\w.-]+", text) else repr(text) for text in pair) + "]"
