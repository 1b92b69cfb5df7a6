"""Known exceptions: waivers, and problems that the baseline already had."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...module_utils._hadoop.services import SERVICES
from .._compare.value_comparators import parse_number
from .._facts.names import Names
from .._model.results import Finding, Status, TestResult
from .._model.suite import Test

_KEYS = ("test", "host", "reason", "until")


@dataclass(frozen=True)
class Waiver:
    test: str
    reason: str
    until: datetime.date
    host: str = ""

    @property
    def has_expired(self) -> bool:
        return self.until < datetime.date.today()

    def covers(self, result: TestResult, finding: Finding) -> bool:
        is_the_host = not self.host or Names({self.host: []}).host_of(finding.host or result.host)
        return self.test in (result.name, f"{result.suite}: {result.name}") and bool(is_the_host)


def read_waiver(entry: Any) -> Waiver:
    if not isinstance(entry, dict) or entry.keys() - set(_KEYS) or not all(map(entry.get, ("test", "reason", "until"))):
        raise ValueError(f"each waiver has test, reason and until, and may have host; this does not: {entry}")
    try:
        until = datetime.date.fromisoformat(str(entry["until"])[:10])
    except ValueError:
        raise ValueError(f"until must be a date such as 2030-01-31, not '{entry['until']}'") from None
    return Waiver(str(entry["test"]).strip(), str(entry["reason"]), until, str(entry.get("host") or ""))


def problems_of(results: list[TestResult]) -> list[dict[str, str]]:
    """The findings that a baseline records, so that a later run can recognise them."""
    return [
        {
            "suite": result.suite,
            "test": result.name,
            "host": finding.host,
            "check": finding.check,
            "value": finding.value,
        }
        for result in results
        for finding in result.findings
        if finding.is_mismatch and finding.status in (Status.FAILED, Status.WARNED)
    ]


class Exceptions:
    def __init__(self, waivers: list[Waiver], known: list[dict[str, str]], down_hosts: Iterable[str] = ()) -> None:
        self._down = Names({name: [] for name in down_hosts})
        self._waivers = [waiver for waiver in waivers if not waiver.has_expired]
        self._known = {(each["suite"], each["test"], each["host"], each["check"]): each["value"] for each in known}

    def apply(self, result: TestResult, test: Test | None) -> None:
        """Turns excused failures into warnings. A check that could not be made is never excused."""
        for finding in result.findings:
            if finding.status not in (Status.FAILED, Status.WARNED):
                continue
            before = self._known.get((result.suite, result.name, finding.host, finding.check))
            waiver = next((waiver for waiver in self._waivers if waiver.covers(result, finding)), None)
            if test and test.requires & SERVICES.keys() and self._down.host_of(finding.host):
                finding.status, finding.message = Status.SKIPPED, "declared down"
            elif waiver:
                _mark(finding, f"waived until {waiver.until}: {waiver.reason}", Status.WARNED)
            elif before is not None and finding.is_mismatch and not (test and (test.strict or test.guards)):
                if _is_no_worse(finding, before):
                    _mark(finding, "already so at the baseline", Status.WARNED)
                else:
                    _mark(finding, f"at the baseline: {before}", finding.status)


def _is_no_worse(finding: Finding, before: str) -> bool:
    now, then = parse_number(finding.value), parse_number(before)
    return finding.value == before or (finding.less_is_better and now is not None and then is not None and now < then)


def _mark(finding: Finding, note: str, status: Status) -> None:
    first, newline, rest = finding.message.partition("\n")
    finding.is_excused |= finding.status is not status
    finding.message, finding.status = f"{first} ({note}){newline}{rest}", status
