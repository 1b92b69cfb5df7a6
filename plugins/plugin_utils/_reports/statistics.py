"""`smoke_result`: what a playbook, and AWX's statistics, keep of a run whose report folder may be thrown away."""

from pathlib import Path
from typing import Any

from .._model.results import Report, Status
from .._model.settings import RESULT_VARIABLE
from .._model.text import one_line
from .screen import headline, without_repeats

_MOST_FAILURES = 50


def of(report: Report, folder: Path) -> dict[str, Any]:
    tests = without_repeats(report.tests)
    failures = [
        {
            "suite": test.suite,
            "test": test.name,
            "status": status.value,
            "host": finding.host or test.host,
            "message": one_line(finding.message, 500),
            "next": finding.next,
        }
        for status in (Status.FAILED, Status.ERROR)
        for test in tests
        for finding in test.findings
        if finding.status is status
    ]
    return {
        "verdict": report.verdict.value,
        "partial": report.partial,
        "headline": headline(report),
        "counts": report.counts,
        "failures": failures[:_MOST_FAILURES],
        "report": str(folder),
    }


def for_ansible(result: dict[str, Any]) -> dict[str, Any]:
    """The part of a task's result that sets the statistic."""
    return {"ansible_stats": {"data": {RESULT_VARIABLE: result}, "per_host": False, "aggregate": False}}
