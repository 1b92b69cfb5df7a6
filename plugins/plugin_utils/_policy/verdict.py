"""The verdict of a run."""

from collections.abc import Collection

from .._formats.loading import PREFLIGHT
from .._model.results import Status, TestResult, Verdict
from .._model.text import count, some


def decide(results: list[TestResult], named_suites: Collection[str]) -> tuple[Verdict, str]:
    """`named_suites` were asked for by name, so each must have run."""
    statuses = [result.status for result in results]
    if failed := statuses.count(Status.FAILED):
        return Verdict.NO_GO, f"{count(failed, 'test')} failed"
    if errors := statuses.count(Status.ERROR):
        return Verdict.INCOMPLETE, f"{count(errors, 'check')} could not be made"
    ran = {result.suite for result in results if result.status is not Status.SKIPPED} - {PREFLIGHT}
    if not ran:
        return Verdict.INCOMPLETE, "no test ran"
    if blocked := sum(result.blocked for result in results):
        return Verdict.INCOMPLETE, f"{count(blocked, 'test')} could not run"
    if idle := [name for name in named_suites if name not in ran]:
        return Verdict.INCOMPLETE, f"asked for, but could not run: {some(idle)}"
    warned = statuses.count(Status.WARNED)
    return Verdict.GO, "no test failed" + (f", but {count(warned, 'test')} warned" if warned else "")
