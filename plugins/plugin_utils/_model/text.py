"""Small helpers for messages."""

import difflib
import re
from collections.abc import Iterable, Sequence

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Spells out what could drive a terminal, reorder text or break XML."""
    return _UNPRINTABLE.sub(lambda found: found.group().encode("unicode_escape").decode(), text)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.0) -> str:
    return next(iter(difflib.get_close_matches(word, sorted(known), 1, cutoff)), "")


def suggestion(word: str, known: Iterable[str]) -> str:
    match = nearest(word, known)
    return f"; the nearest is '{match}'" if match else ""


def shorten(text: str, length: int = 160) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def contrast(one: str, other: str, length: int = 70) -> tuple[str, str]:
    """Two values on one line each, cut so that the place where they differ is shown."""
    first, second = " ".join(one.split()), " ".join(other.split())
    shared = next((n for n, (a, b) in enumerate(zip(first + "\0", second + "\1", strict=False)) if a != b), 0)
    if max(len(first), len(second)) > length and shared > length // 2:
        first, second = ("..." + each[shared - length // 3 :] for each in (first, second))
    return shorten(first, length), shorten(second, length)


def one_line(text: str, length: int = 80) -> str:
    return shorten(" ".join(text[: length * 20].split()), length)


def some(words: Sequence[str], most: int = 5) -> str:
    return ", ".join(words[:most]) + (f" and {len(words) - most} more" if len(words) > most else "")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
