"""Java's regular expressions, on Python's engine. What Python would misread is translated or refused."""

import contextlib
import functools
import re
import signal
import threading
import time
import warnings
from collections.abc import Iterator

from .._model.errors import CannotCompare

PATTERN_SECONDS = 5
_TICK_SECONDS = 0.02  # only at a signal does `re` let other threads run, such as the one that keeps a session alive

_LINE_ENDS = r"\n\r\x85\u2028\u2029"
_CLASSES = {
    r"\h": r" \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
    r"\v": r"\n\x0b\f\r\x85\u2028\u2029",
    r"\p{Lower}": "a-z",
    r"\p{Upper}": "A-Z",
    r"\p{ASCII}": r"\x00-\x7f",
    r"\p{Alpha}": "a-zA-Z",
    r"\p{Digit}": "0-9",
    r"\p{Alnum}": "a-zA-Z0-9",
    r"\p{Punct}": r"!-/:-@\[-`{-~",
    r"\p{Graph}": "!-~",
    r"\p{Print}": " -~",
    r"\p{Blank}": r" \t",
    r"\p{Cntrl}": r"\x00-\x1f\x7f",
    r"\p{XDigit}": "0-9a-fA-F",
    r"\p{Space}": r"\s",
}
_END_OF_INPUT = rf"(?=(?:\r\n|[{_LINE_ENDS}])?\Z)(?!(?<=\r)\n)"
_OUTSIDE_A_CLASS = {r"\z": r"\Z", r"\Z": _END_OF_INPUT, r"\R": rf"(?:\r\n|[\x0b\f{_LINE_ENDS}])"}
_TOKEN = re.compile(
    r"\\Q.*?(?:\\E|\Z)|\\[pPx]\{\w+\}|\\k<\w+>|\\0[0-3]?[0-7]{1,2}|\\.|\(\?<(?=[A-Za-z])|\[\^?\]?|&&|.", re.DOTALL
)
_FLAGS = re.compile(r"(?<!\\)\(\?([a-zA-Z]+)[-:)]")


@functools.lru_cache(maxsize=4096)
def compile_java(pattern: str) -> re.Pattern[str]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            return re.compile(_translate(pattern), re.ASCII)
    except (re.error, ValueError, OverflowError, RecursionError) as problem:
        raise CannotCompare(f"bad pattern {pattern[:80]!r}: {getattr(problem, 'msg', problem)}") from None


@contextlib.contextmanager
def time_limit() -> Iterator[None]:
    """Counts processor time, since Ansible's task time-out owns the alarm clock."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    deadline = time.process_time() + PATTERN_SECONDS

    def tick(*_: object) -> None:
        if time.process_time() > deadline:
            raise CannotCompare(f"the pattern took more than {PATTERN_SECONDS} s")

    before = signal.signal(signal.SIGVTALRM, tick)
    signal.setitimer(signal.ITIMER_VIRTUAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def tokens_of(pattern: str) -> list[str]:
    return _TOKEN.findall(pattern)


def _translate(pattern: str) -> str:
    flags = "".join(_FLAGS.findall(pattern))
    pieces = []
    in_class = False
    for token in tokens_of(pattern):
        if in_class and (token == "&&" or token.startswith("[")):
            raise ValueError("unions and intersections of character classes are not supported")
        pieces.append(_translate_token(token, in_class, flags))
        in_class = token.startswith("[") or (in_class and token != "]")
    return "".join(pieces)


def _translate_token(token: str, in_class: bool, flags: str) -> str:
    if token.startswith(r"\Q"):
        return re.escape(token[2:].removesuffix(r"\E"))
    if token.startswith(r"\x{"):
        return re.escape(chr(int(token[3:-1], 16)))
    if token.startswith("\\0") and len(token) > 2:
        return re.escape(chr(int(token[2:], 8)))
    if token == r"\e":
        return r"\x1b"
    if token in _CLASSES:
        return _CLASSES[token] if in_class else f"[{_CLASSES[token]}]"
    if in_class:
        return token
    if token[:2] in (r"\P", r"\H", r"\V") and (positive := _CLASSES.get(token[:2].lower() + token[2:])):
        return f"[^{positive}]"
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    if token == "(?<":
        return "(?P<"
    if token == "." and "s" not in flags:
        return f"[^{_LINE_ENDS}]"
    if token == "$":
        return rf"(?=[{_LINE_ENDS}]|\Z)(?!(?<=\r)\n)" if "m" in flags else _END_OF_INPUT
    if token == "^" and "m" in flags:
        return rf"(?<![^{_LINE_ENDS}])(?!(?<=\r)\n)(?!\Z)"
    return _OUTSIDE_A_CLASS.get(token, token)
