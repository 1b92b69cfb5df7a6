"""Renders report.json, for programs."""

import json
from dataclasses import asdict
from datetime import datetime, timezone
from typing import Any

from .._model.results import FORMAT_VERSION, Report, TestResult


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, timezone.utc).isoformat(timespec="seconds")


def render(report: Report) -> str:
    document = {
        "format_version": FORMAT_VERSION,
        "verdict": report.verdict,
        "reason": report.reason,
        "partial": report.partial,
        "run": report.run,
        "started": timestamp(report.started),
        "duration": round(report.duration, 3),
        "seed": report.seed,
        "counts": report.counts,
        "summary": report.summary,
        "ticket": report.ticket,
        "rerun": report.rerun,
        "leftovers": report.leftovers,
        "changes": [
            {k: v for k, v in asdict(each).items() if v or k in ("before", "after")} for each in report.changes
        ],
        "declare": report.declare,
        "tests": [_test(test, report.started) for test in report.tests],
    }
    return json.dumps(document, indent=1) + "\n"


def _test(test: TestResult, run_started: float) -> dict[str, Any]:
    return {
        "suite": test.suite,
        "name": test.name,
        "id": test.key[1],
        "host": test.host,
        "status": test.status,
        "message": test.message,
        "duration": round(test.duration, 3),
        "offset": round(max(0.0, test.started - run_started), 3),
        "attempts": test.attempts,
        "blocked": test.is_gap,
        "findings": [{"status": f.status, "host": f.host, "message": f.message, "next": f.next} for f in test.findings],
        "proved": test.proved,
        "applications": test.applications,
        "commands": [asdict(command) for command in test.commands],
    }
