"""The comparators that read output as text. The first six are those of Hadoop's CLI tests."""

import re
from collections import Counter

from .._model.text import count
from .mismatch import Mismatch, diff, excerpt, first_difference, listing
from .patterns import compile_java, time_limit
from .text_search import absent


def exact(actual: str, expected: str) -> Mismatch | None:
    """The whole output is equal."""
    return None if actual == expected else Mismatch(diff(actual, expected))


def exact_line(actual: str, expected: str) -> Mismatch | None:
    """Some line is equal."""
    return None if expected in _lines(actual) else _absent(f"no line equals {excerpt(expected)}", actual)


def substring(actual: str, expected: str) -> Mismatch | None:
    """The output contains the text."""
    return None if expected in actual else _absent(f"{excerpt(expected)} is not there", actual)


def token(actual: str, expected: str) -> Mismatch | None:
    """The output contains each piece of the text, cut at commas and line ends."""
    missing = absent(re.split("[,\r\n]", expected), actual, most=5)
    return _absent(f"missing {', '.join(map(excerpt, missing))}", actual) if missing else None


def regexp(actual: str, expected: str) -> Mismatch | None:
    """The pattern matches the whole of some line."""
    pattern = compile_java(expected)
    with time_limit():
        found = any(map(pattern.fullmatch, _lines(actual)))
    return None if found else _absent(f"no whole line matches {excerpt(expected)}", actual)


def regexp_across(actual: str, expected: str) -> Mismatch | None:
    """The pattern is found anywhere."""
    pattern = compile_java(expected)
    with time_limit():
        found = pattern.search(actual)
    return None if found else _absent(f"nothing matches {excerpt(expected)}", actual)


def ignore_whitespace(actual: str, expected: str) -> Mismatch | None:
    """The words are the same, in order."""
    got, wanted = actual.split(), expected.split()
    if got == wanted:
        return None
    first = first_difference(got, wanted)
    got_there, wanted_there = (excerpt(" ".join(words[first : first + 6])) for words in (got, wanted))
    return Mismatch(f"from word {first + 1}: expected {wanted_there}, got {got_there}")


def unordered_lines(actual: str, expected: str) -> Mismatch | None:
    """The lines are the same, in any order."""
    got, wanted = (Counter(text.removesuffix("\n").split("\n") if text else []) for text in (actual, expected))
    missing, extra = list((wanted - got).elements()), list((got - wanted).elements())
    if not missing and not extra:
        return None
    summary = f"{count(len(missing), 'line')} missing, {len(extra)} extra"
    return Mismatch("\n".join([summary, *listing("missing", missing), *listing("extra", extra)]))


def _lines(text: str) -> list[str]:
    return re.findall("[^\r\n]+", text)


def _absent(what: str, actual: str) -> Mismatch:
    lines = _lines(actual)
    if len(lines) <= 1:
        return Mismatch(f"{what}; got {excerpt(actual)}")
    return Mismatch("\n".join([what, *listing("got", lines)]))
