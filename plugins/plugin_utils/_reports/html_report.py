"""Renders report.html: one file, with no script, that loads nothing."""

import difflib
from pathlib import Path
from typing import Any

import jinja2

from .._model.results import Comparison, Report, Status
from .._model.text import printable, some
from .grid import grid
from .json_report import timestamp
from .screen import not_tested, without_repeats

_MARKS = {Status.FAILED: "✗", Status.ERROR: "?", Status.WARNED: "!", Status.PASSED: "✓", Status.SKIPPED: "·"}
_IN_ORDER, _IN_ANY_ORDER = ("exact", "ignore_whitespace", "pairs"), ("unordered_lines", "key_values")
_MOST_BARS, _MOST_CHANGES = 60, 1000


def render(report: Report) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, finalize=_as_text)
    template = environment.from_string(Path(__file__).with_name("report.html.j2").read_text(encoding="utf-8"))
    numbered = list(enumerate(report.tests))
    merged = list(enumerate(without_repeats(report.tests)))
    longest = sorted((pair for pair in numbered if pair[1].started), key=lambda pair: -pair[1].duration)[:_MOST_BARS]
    return template.render(
        report=report,
        started=timestamp(report.started),
        marks=_MARKS,
        problems=[pair for status in list(Status)[:3] for pair in merged if pair[1].status is status],
        not_tested=not_tested(report.tests),
        grid=grid(report.tests),
        bars=sorted((pair for pair in longest if pair[1].duration >= 0.05), key=lambda pair: pair[1].started),
        diff=_diff,
        some=some,
        most_changes=_MOST_CHANGES,
    )


def _as_text(value: Any) -> Any:
    return printable(value) if type(value) is str else value


def _diff(comparison: Comparison) -> list[str]:
    if comparison.held or comparison.negate or comparison.comparator not in _IN_ORDER + _IN_ANY_ORDER:
        return []
    sides = [text.removesuffix("\n").split("\n") for text in (comparison.expected, comparison.actual)]
    if comparison.comparator == "key_values":
        sides = [[" ".join(line.split()) for line in side] for side in sides]
    wanted, got = map(sorted, sides) if comparison.comparator in _IN_ANY_ORDER else sides
    return list(difflib.unified_diff(wanted, got, lineterm="", n=2))[2:]
