"""Finds secrets in text, in the spellings that programs give them, and puts a mask in their place."""

import functools
import html.entities
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...module_utils._hadoop.masking import MASK, SHORTEST, without_credentials
from .results import CommandRecord, Report, TestResult

_LONGEST_SPELLING = 16  # of one character: four bytes as octal escapes
_ESCAPES = {
    "\n": r"\\{1,2}n",
    "\r": r"\\{1,2}r",
    "\t": r"\\{1,2}t",
    " ": r"\+",
    "'": r"""'\\+''|'"'"'|''|&apos;""",
    '"': '""',
}


class Secrets:
    def __init__(self, values: Iterable[str] = ()) -> None:
        pieces = {piece.strip() for value in values for piece in (value, *value.splitlines())}
        self._values = tuple(sorted((piece for piece in pieces if len(piece) >= SHORTEST), key=lambda p: (-len(p), p)))

    def __bool__(self) -> bool:
        return bool(self._values)

    def plus(self, values: Iterable[str]) -> "Secrets":
        return Secrets([*self._values, *values])

    def hide(self, value: Any) -> Any:
        """Masks the known secrets in text, or in all the text of a list, a mapping or a named tuple."""
        if not self._values:
            return value
        if isinstance(value, str):
            return _pattern(self._values).sub(MASK, value)
        if isinstance(value, dict):
            return {key: self.hide(item) for key, item in value.items()}
        if hasattr(value, "_make"):
            return value._make(map(self.hide, value))
        return list(map(self.hide, value)) if isinstance(value, list) else value

    def hide_in_cut_text(self, text: str) -> str:
        """Masks text that a limit has cut, and drops its end, which may be the start of a secret."""
        return self.hide(text)[: -_LONGEST_SPELLING * len(self._values[0])] if self._values else text

    def shown(self, text: str) -> str:
        """Text as it may be shown: without the known secrets, and without anything that is written like one."""
        return without_credentials(self.hide(text))

    def shown_result(self, result: TestResult) -> TestResult:
        findings = [self._in_fields(each, "message", "next", "value") for each in result.findings]
        return replace(result, findings=findings, commands=list(map(self._shown_command, result.commands)))

    def shown_report(self, report: Report) -> Report:
        """Masks what a report holds beside its tests.

        Each test was masked where it ran, since secrets can differ between hosts.
        """
        return replace(
            report,
            reason=self.shown(report.reason),
            summary={label: self.shown(text) for label, text in report.summary.items()},
            leftovers=list(map(self.shown, report.leftovers)),
            changes=[self._in_fields(each, "before", "after", "note") for each in report.changes],
            declare=self.shown(report.declare),
            ticket={label: self.shown(text) for label, text in report.ticket.items()},
        )

    def _shown_command(self, command: CommandRecord) -> CommandRecord:
        comparisons = [self._in_fields(each, "expected", "reference", "actual") for each in command.comparisons]
        return replace(self._in_fields(command, "run", "stdout", "stderr"), comparisons=comparisons)

    def _in_fields(self, record: Any, *names: str) -> Any:
        texts = {name: getattr(record, name) for name in names}
        changed = {name: shown for name, text in texts.items() if text and (shown := self.shown(text)) != text}
        return replace(record, **changed) if changed else record


@functools.lru_cache(maxsize=64)
def _pattern(values: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join("".join(map(_spellings, re.findall(r"\s+|\\+|.", value))) for value in values))


def _spellings(piece: str) -> str:
    """A pattern for one character, or for a run of white space, which an unquoted variable turns into one space."""
    if piece.isascii() and piece.isalnum():
        return piece
    if piece.isspace():
        ways = [r"\s", r"\\ ", *(way for character in sorted(set(piece)) for way in _escapes(character))]
        return f"(?:{'|'.join(ways)}){{1,{2 * len(piece)}}}"
    if piece[0] == "\\":
        return f"(?:{'|'.join([re.escape(piece[0]), *_escapes(piece[0])])}){{{len(piece)},{4 * len(piece)}}}"
    lost = [] if piece.isascii() else ["[?\ufffd]{1,4}"]  # what a plain locale makes of it
    return f"(?:{'|'.join([*_escapes(piece), *lost])}|\\\\{{0,3}}{re.escape(piece)})"


def _escapes(character: str) -> list[str]:
    """How JSON, Java, Python, bash, URLs and XML write a character."""
    code, data = ord(character), character.encode(errors="surrogatepass")
    units = re.findall("....", character.encode("utf-16-be", "surrogatepass").hex())
    numeric = [
        "".join(rf"\\{{1,2}}u{unit}" for unit in units),
        "".join(rf"(?:\\{{1,2}}x|%){byte:02x}" for byte in data),
        "".join(rf"\\{byte:03o}" for byte in data),
        rf"&#0*{code};|&#x0*{code:x};",
        *([] if character.isascii() else [rf"\\x{code:02x}|\\u{code:08x}"]),
    ]
    named = [f"&{html.entities.codepoint2name[code]};"] if code in html.entities.codepoint2name else []
    return [f"(?i:{'|'.join(numeric)})", *named, *([_ESCAPES[character]] if character in _ESCAPES else [])]
