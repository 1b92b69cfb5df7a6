"""Hadoop's KeyFieldBasedComparator and KeyFieldHelper. Their oddities are kept, since a job has them too."""

import re
from typing import List, NamedTuple

_POSITION = r"(\+?\d{1,9})(?:\.(\+?\d{1,9}))?([nr]*)"
_KEY = re.compile(f"{_POSITION}(?:,{_POSITION})?", re.ASCII)
_MINUS, _ZERO, _POINT = b"-0."


class _Spec(NamedTuple):
    first_field: int
    first_character: int
    last_field: int  # 0 for the end of the key
    last_character: int  # 0 for the end of the field
    flags: str


class _Span(NamedTuple):
    key: bytes
    start: int  # -1 when the key is too short
    end: int  # included

    def at(self, position: int) -> int:
        """The byte at a position, with a sign, as Java has it."""
        return (self.key[position] ^ 128) - 128 if position < len(self.key) else 0


class KeyFields:
    def __init__(self, options: str, separator: bytes) -> None:
        """Raises ValueError for options that Hadoop cannot use."""
        if not separator:
            raise ValueError("the separator of key fields is empty")
        self._separator = separator
        self._specs = _parse(options) if options else []

    def compare(self, first: bytes, second: bytes) -> int:
        if not self._specs:
            return (first > second) - (first < second)
        for spec in self._specs:
            a, b = self._span(first, spec), self._span(second, spec)
            if a.start < 0 or b.start < 0:
                result = -1 if a.start < 0 else 1
            else:
                result = _as_numbers(a, b) if "n" in spec.flags else _as_bytes(a, b)
            if result:
                return -result if "r" in spec.flags else result
        return 0

    def chosen(self, key: bytes) -> bytes:
        """The parts of a key that the options name, one after another."""
        spans = (self._span(key, spec) for spec in self._specs)
        return b"".join(key[span.start : span.end + 1] for span in spans if span.start >= 0)

    def _span(self, key: bytes, spec: _Spec) -> _Span:
        lengths, at = [], 0
        while key.find(self._separator, at) >= 0:
            lengths.append(key.find(self._separator, at) - at)
            at += lengths[-1] + 1  # however long the separator is
        lengths.append(len(key) - at)

        def offset(field: int) -> int:
            return sum(length + len(self._separator) for length in lengths[: max(field - 1, 0)])

        start = offset(spec.first_field) + spec.first_character
        end = len(key)
        if 0 < spec.last_field <= len(lengths):
            end = min(end, offset(spec.last_field) + (spec.last_character or lengths[spec.last_field - 1]))
        return _Span(key, start - 1 if spec.first_field <= len(lengths) and start <= len(key) else -1, end - 1)


def _parse(options: str) -> List[_Spec]:
    """Reads sort's options. Hadoop passes over any other word, `-rn` too."""
    specs, flags = [], ""
    words = iter(re.findall("[^ \t\n\r\f]+", options))
    for word in words:
        flags += word[1:] if word in ("-n", "-r", "-nr") else ""
        text = (word[2:] or next(words, "")) if word.startswith("-k") else ""
        if text:
            found = _KEY.fullmatch(text)
            if not found or int(found.group(2) or 1) == 0:
                raise ValueError(f"-k{text} is not of the form -kFIELD[.CHARACTER][nr][,FIELD[.CHARACTER][nr]]")
            field, character, own, last_field, last_character, more = found.groups("")
            numbers = int(field), int(character or 1), int(last_field or 0), int(last_character or 0)
            specs.append(_Spec(*numbers, own + more))
    return [spec._replace(flags=spec.flags or flags) for spec in specs] or [_Spec(1, 1, 0, 0, flags)]


def _as_bytes(a: _Span, b: _Span) -> int:
    first, second = a.key[a.start : a.end + 1], b.key[b.start : b.end + 1]
    return (first > second) - (first < second) or (a.end - a.start) - (b.end - b.start)


def _as_numbers(a: _Span, b: _Span) -> int:
    left, right = a.at(a.start), b.at(b.start)
    if (left == _MINUS) != (right == _MINUS):
        if _is_zero(a, a.start + (left == _MINUS)) and _is_zero(b, b.start + (right == _MINUS)):
            return 0
        return -1 if left == _MINUS else 1
    sign = -1 if left == _MINUS else 1
    i, j = _after_zeros(a, a.start + (sign < 0)), _after_zeros(b, b.start + (sign < 0))
    while i <= a.end and j <= b.end and _is_digit(a.at(i)) and a.at(i) == b.at(j):
        i, j = i + 1, j + 1
    left, right = a.at(i) if i <= a.end else left, b.at(j) if j <= b.end else right
    if (left == _POINT and (not _is_digit(right) or j > b.end)) or (
        right == _POINT and (not _is_digit(left) or i > a.end)
    ):
        return sign * _as_fractions(a, i, b, j)
    return sign * (_digits(a, i) - _digits(b, j) or left - right)


def _as_fractions(a: _Span, i: int, b: _Span, j: int) -> int:
    if i > a.end:
        return -_has_value(b, j + 1)
    if j > b.end:
        return _has_value(a, i + 1)
    if a.at(i) != _POINT or b.at(j) != _POINT:
        return _has_value(a, i + 1) if a.at(i) == _POINT else -_has_value(b, j + 1) if b.at(j) == _POINT else 0
    while i <= a.end and j <= b.end:
        left, right = a.at(i), b.at(j)
        if left != right:
            return left - right if _is_digit(left) and _is_digit(right) else _is_digit(left) - _is_digit(right)
        i, j = i + 1, j + 1
    return _has_value(a, i) - _has_value(b, j)


def _is_zero(span: _Span, position: int) -> bool:
    position = _after_zeros(span, position)
    has_fraction = position <= span.end and span.at(position) == _POINT
    return not _has_value(span, position + has_fraction)


def _has_value(span: _Span, position: int) -> int:
    """1 if a digit follows the zeros at `position`, and otherwise 0."""
    return min(1, _digits(span, _after_zeros(span, position)))


def _after_zeros(span: _Span, position: int) -> int:
    while position <= span.end and span.at(position) == _ZERO:
        position += 1
    return position


def _digits(span: _Span, position: int) -> int:
    rest = span.key[position : span.end + 1]
    return len(rest) - len(rest.lstrip(b"0123456789"))


def _is_digit(byte: int) -> bool:
    return _ZERO <= byte <= _ZERO + 9
