"""Finds the expected values with which a comparator gives the same answer for every output."""

import importlib
import re
import sys
from typing import Any

from .mismatch import excerpt
from .patterns import compile_java, tokens_of
from .value_comparators import parse_number

_parser = importlib.import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")
_FOR_NO_OUTPUT = "for empty output, write exact: ''"
_LINE_BREAKS = set(map(ord, "\n\r\x0b\f\x85\u2028\u2029"))


def always_holds(comparator: str, expected: str | None) -> str:
    """Why no output can differ from `expected`, or nothing."""
    if expected is None:
        return ""
    if comparator in ("substring", "regexp_across") and not expected:
        return f"an empty {comparator} is true of any output; {_FOR_NO_OUTPUT}"
    if comparator == "token" and not expected.strip(",\r\n"):
        return f"an empty token is true of any output, and {excerpt(expected)} names no other; {_FOR_NO_OUTPUT}"
    if comparator == "regexp_across" and _is_found_anywhere(expected):
        return f"the pattern {excerpt(expected)} is found in any output, even in none; make it require some text"
    return ""


def never_holds(comparator: str, expected: str | None, options: dict[str, Any]) -> str:
    """Why no output can agree with `expected`, so that the negation cannot fail. Or nothing."""
    if expected is None:
        return ""
    shown = excerpt(expected)
    if comparator == "exact_line" and not expected:
        return f"exact_line passes over empty lines, so it never finds one; {_FOR_NO_OUTPUT}"
    if comparator == "exact_line" and re.search("[\r\n]", expected):
        return f"no line can equal {shown}, which has a line end; give one line, or use substring"
    if comparator in ("regexp", "regexp_across"):
        tree = _parser.parse(compile_java(_without_stray_anchors(expected)).pattern)
        if not _lengths(tree, in_one_line=False):
            return f"the pattern {shown} can match nothing; to match a $ or a ^, put a backslash before it"
        if comparator == "regexp" and True not in _lengths(tree, in_one_line=True):
            return f"regexp sees single lines, and no empty one, so {expected[:80]!r} never matches; use regexp_across"
    if comparator == "number" and _is_out_of_bounds(expected, options):
        return f"no number can be {expected.strip()} and within these bounds; correct min or max"
    if comparator == "json" and expected.strip() == "NaN":
        return "nothing equals NaN; to compare with that text, put it in JSON's double quotes"
    return ""


def _is_found_anywhere(pattern: str) -> bool:
    """Whether it can match no text at all at the start, or at the end, of whatever output."""
    if re.search(r"\(\?<?[=!]|\(\?\(|\\[bB]", pattern) or not compile_java(pattern).search(""):
        return False
    if re.fullmatch(r"(\(\?\w+\))?(\^|\\A)?\(?(\.|\[\\s\\S\])\*\??\)?(\$|\\[zZ])?", pattern):
        return bool(compile_java(pattern).search("a\nb\nc"))
    flags, rest = re.split(r"^((?:\(\?\w+\))*)", compile_java(pattern).pattern, maxsplit=1)[1:]
    line_end = "\n" if "x" in flags else ""
    at_start = re.match(rf"{flags}(?:{rest}{line_end})(?<![\s\S])", "ab", re.ASCII)
    return bool(at_start or compile_java(pattern).match("ab", 2))


def _without_stray_anchors(pattern: str) -> str:
    """Puts what cannot match in place of a $ that a letter must follow, and of a ^ that follows one."""
    tokens, pieces, in_class = ["", *tokens_of(pattern), "", ""], [], False
    for before, token, after, then in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        is_stray = (token == "$" and after.isalnum() and then not in ("?", "*", "{")) or (
            token == "^" and before.isalnum()
        )
        pieces.append("(?!)" if is_stray and not in_class else token)
        in_class = token.startswith("[") or (in_class and token != "]")
    return "".join(pieces)


def _lengths(tree: Any, in_one_line: bool) -> set[bool]:
    """What a parsed pattern may match: False stands for empty text, and True for any other."""
    found = {False}
    for kind, value in tree:
        own = _lengths_of_item(str(kind), value, in_one_line)
        found = {so_far or each for so_far in found for each in own}
    return found


def _lengths_of_item(kind: str, value: Any, in_one_line: bool) -> set[bool]:
    if kind == "FAILURE" or (kind == "ASSERT_NOT" and not value[1]):
        return set()
    if kind in ("AT", "ASSERT", "ASSERT_NOT"):
        return {False}
    if kind in ("LITERAL", "IN"):
        listed = {value} if kind == "LITERAL" else {code if str(k) == "LITERAL" else None for k, code in value}
        return set() if in_one_line and listed <= _LINE_BREAKS and listed & {10, 13} else {True}
    if kind == "BRANCH":
        return {each for branch in value[1] for each in _lengths(branch, in_one_line)}
    if kind == "SUBPATTERN":
        return _lengths(value[-1], in_one_line)
    if kind.endswith("_REPEAT"):
        return _lengths(value[2], in_one_line) | (set() if value[0] else {False})
    return {False, True}


def _is_out_of_bounds(expected: str, options: dict[str, Any]) -> bool:
    wanted = parse_number(expected)
    margin, low, high = (parse_number(str(options.get(name))) for name in ("tolerance", "min", "max"))
    if wanted is None:
        return False
    return (low is not None and wanted + (margin or 0) < low) or (high is not None and wanted - (margin or 0) > high)
