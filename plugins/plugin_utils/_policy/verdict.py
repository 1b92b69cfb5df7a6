"""The verdict that a run's settled results give."""

from collections.abc import Collection

from .._model.results import PREFLIGHT, Status, TestResult, Verdict
from .._model.text import count, some


def verdict_of(results: list[TestResult], named_suites: Collection[str]) -> tuple[Verdict, str]:
    """Returns it with its reason. `named_suites` were asked for by name, so each must have run."""
    statuses = [result.status for result in results]
    if failed := statuses.count(Status.FAILED):
        return Verdict.NO_GO, f"{count(failed, 'test')} failed"
    if errors := statuses.count(Status.ERROR):
        return Verdict.INCOMPLETE, f"{count(errors, 'check')} could not be made"
    ran = {result.suite for result in results if result.status is not Status.SKIPPED} - {PREFLIGHT}
    if not ran:
        return Verdict.INCOMPLETE, "no test ran"
    if gaps := sum(result.is_gap for result in results):
        return Verdict.INCOMPLETE, f"{count(gaps, 'test')} could not run"
    if idle := [name for name in named_suites if name not in ran]:
        return Verdict.INCOMPLETE, f"asked for, but could not run: {some(idle)}"
    warned = statuses.count(Status.WARNED)
    return Verdict.GO, "no test failed" + (f", but {count(warned, 'test')} warned" if warned else "")


def without_reports(verdict: Verdict) -> Verdict:
    """The verdict of a run whose reports could not be written, which is never GO."""
    return Verdict.INCOMPLETE if verdict is Verdict.GO else verdict
