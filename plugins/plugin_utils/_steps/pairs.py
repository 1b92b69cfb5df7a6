"""Judges what the code of a driver test or a job wrote, threw and counted."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...module_utils._steps.streaming import as_output
from ...module_utils._system.process import Output
from .._compare.mismatch import listing
from .._compare.value_comparators import parse_number
from .._model.errors import CannotCompare
from .._model.results import CommandRecord, Comparison, Finding, Status
from .._model.suite import Step
from .._model.text import one_line, shorten, some
from . import counters
from .expected_pairs import Expected, Pair
from .findings import clip

_NUMERIC = re.compile("(Byte|Short|V?Int|V?Long|Float|Double)Writable")
_PRINTED_LINES = 4
_IN_THE_FOLDER = r"(?:\S*/work(?:ing-\w+)?/|\S*/archives/\d+/)?"
_NO_SIDE_FILE = re.compile(
    rf"(?:NoSuchFileException: |FileNotFoundException: (?:File )?){_IN_THE_FOLDER}"
    r"(.+?)(?: \(No such file.*| does not exist)?$"
)
_UNDECLARED = re.compile(r"IllegalArgumentException: (?:Undefined n|N)amed output '(\w+)'")
_FRAME = re.compile(r" at \S+\([^()]*\)$")


def judge(step: Step, output: Output, record: CommandRecord) -> list[Finding]:
    expected: Expected | None = step.expected
    if expected is None:
        return []
    found = _findings(step, expected, output, f"`{one_line(step.run, 60)}`")
    rows = (filter(None, (name, *pair)) for name, pairs in expected.outputs.items() for pair in pairs)
    wanted = "".join("\t".join(row) + "\n" for row in rows) + expected.throws
    record.comparisons.append(Comparison("pairs", False, clip(wanted), None, not found, record.stdout if found else ""))
    return found


def text_of(name: str, output: Output) -> str:
    """One output's lines. Raises CannotCompare."""
    assert output.details
    if "texts" in output.details:
        texts = output.details["texts"]
        if name in texts:
            return str(texts[name]) if len(texts) > 1 else output.stdout
    elif name in (texts := output.details["outputs"]):
        return as_output(texts[name], {})
    raise CannotCompare(f"no output is named {name}; there are {some(list(filter(None, texts))) or 'none'}")


def _findings(step: Step, expected: Expected, output: Output, subject: str) -> list[Finding]:
    assert output.details
    thrown = output.details.get("thrown")
    messages = [_FRAME.sub("", each) for each in thrown or []]
    if messages and (undeclared := _UNDECLARED.search(messages[-1])):
        remedy = "give it there, with [] if its pairs go to a base path"
        return [Finding(Status.ERROR, f"the named output {undeclared[1]} is not among the test's `outputs`; {remedy}")]
    if thrown and not (expected.throws and any(expected.throws in each for each in messages)):
        if lacking := _NO_SIDE_FILE.search(messages[-1]):
            return [Finding(Status.ERROR, f"the side file {lacking[1]} is not among the test's `files`")]
        wanted = f", not {expected.throws}" if expected.throws else ""
        lines = [f"{shorten(thrown[-1], 300)}{wanted}", f"in {subject}"]
        if re.search(r"ClassCastException: (class )?org.apache.hadoop.io.Text cannot", messages[-1]):
            lines.append("the input is Text where nothing names its type; `types` can, as in Map<Text, Int>")
    elif expected.throws and not thrown:
        lines = [f"{subject} did not throw {expected.throws}"]
    elif expected.outputs and "stdout" in output.truncated:
        return [Finding(Status.ERROR, f"the output of {subject} passes the limit, so it cannot be compared")]
    else:
        lines = _wrong_pairs(expected, output, subject)
        if expected.strict_counters and output.details["counters"] is None:
            return [Finding(Status.ERROR, "the job's counters could not be read")]
        named = [each.counter for each in step.expect if each.counter]
        if expected.strict_counters and (others := counters.unnamed(named, output.details["counters"])):
            lines.append(f"{subject} used counters that the test does not name: {some(others)}")
    printed = output.stderr.splitlines()[-_PRINTED_LINES:] if thrown is not None else []
    message = "\n".join(lines + [f"printed: {shorten(line)}" for line in printed])
    if not lines and not thrown and (unclosed := output.details.get("unclosed")):
        return [
            Finding(Status.WARNED, f"{subject} never closed the output {some(unclosed)}, so a job may lose its pairs")
        ]
    return [Finding(Status.FAILED, message, is_mismatch=True)] if lines else []


def _wrong_pairs(expected: Expected, output: Output, subject: str) -> list[str]:
    """A named output that the test does not give must be empty. The main one is compared only if the test gives it."""
    assert output.details
    written = output.details.get("outputs") or {
        name: [_of_a_line(line) for line in text_of(name, output).split("\n")[:-1]] for name in output.details["texts"]
    }
    named = [name for name in written if name not in ("", "part")] if expected.outputs else []
    lines = []
    for name in dict.fromkeys([*expected.outputs, *named]):
        got, wanted = written.get(name, []), list(expected.outputs.get(name, ()))
        for side in (0, 1):
            if objects := output.details.get("wanted", {}).get(f"{name}\t{side}"):
                got = [[*pair[:side], pair[4 + side], *pair[side + 1 :]] for pair in got]
                wanted = [
                    (made, pair[1]) if side == 0 else (pair[0], made)
                    for pair, made in zip(wanted, objects, strict=True)
                ]
        if own := differences(got, wanted, expected.any_order):
            lines += [f"{subject}{name and f', in the output {name}'}: {own[0]}", *own[1:]]
    return lines


def _of_a_line(line: str) -> list[str | None]:
    """A job's line without a tab had a null key or a null value, and stands for the second."""
    key, tab, value = line.partition("\t")
    return [key, value if tab else None, "Text", "Text"]


def differences(written: list[list[Any]], expected: Sequence[Pair], any_order: bool = False) -> list[str]:
    """How the written pairs differ from the expected ones.

    `written` has each pair's key, value and their types. Expected text is read as those types.
    """
    types = [pair[2:4] for pair in written]
    one_kind = types[0] if types and all(each == types[0] for each in types) else ["Text", "Text"]

    def normal(pair: Any) -> Pair:
        return _normal(pair[0], one_kind[0]), _normal(pair[1], one_kind[1])

    got, wanted = list(map(normal, written)), list(map(normal, expected))
    missing, unexpected = Counter(wanted) - Counter(got), Counter(got) - Counter(wanted)
    misplaced = []
    if not any_order:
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
