"""Gathers the judgements of a test's expectations into its result."""

from collections.abc import Iterable
from dataclasses import replace

from .._model.results import CommandRecord, Comparison, Finding, Status, TestResult
from .._model.suite import Expectation, Test
from .expectations import Judgement

KEPT_CHARACTERS = 8000


def clip(text: str) -> str:
    """Keeps the start and the end of long output, for reports. Comparisons see all of it."""
    half = KEPT_CHARACTERS // 2
    if len(text) <= KEPT_CHARACTERS:
        return text
    return f"{text[:half]}\n[{len(text) - KEPT_CHARACTERS:,} characters left out]\n{text[-half:]}"


def note(
    result: TestResult,
    record: CommandRecord,
    expectation: Expectation,
    expected: str | None,
    judgement: Judgement,
    actual: str = "",
) -> None:
    held = all(finding.status is Status.SKIPPED for finding in judgement.findings)
    shown = clip(expected) if expected is not None else ", ".join(f"{k} {v}" for k, v in expectation.options.items())
    record.comparisons.append(
        Comparison(
            expectation.comparator, expectation.negate, shown, expectation.reference, held, "" if held else clip(actual)
        )
    )
    name = expectation.id or str(sum(len(command.comparisons) for command in result.commands))
    is_bound = _is_upper_bound(expectation)
    result.findings += [
        replace(each, expectation=name, less_is_better=is_bound, is_partial=expectation.is_partial)
        for each in judgement.findings
    ]


def conclude(result: TestResult, test: Test, judgements: list[Judgement]) -> TestResult:
    result.checked = not judgements or any(judgement.checked for judgement in judgements)
    result.findings = [
        each if each.next or each.status is Status.SKIPPED else replace(each, next=test.next)
        for each in result.findings
    ]
    looked_at = {host for judgement in judgements for host in judgement.hosts}
    result.proved = proved(looked_at, result.findings)
    return result


def proved(hosts: Iterable[str], findings: list[Finding]) -> list[str]:
    """Those of the hosts that the findings at most warn of."""
    return sorted(set(hosts) - {each.host for each in findings if each.status is not Status.WARNED} - {""})


def _is_upper_bound(expectation: Expectation) -> bool:
    is_plain_number = expectation.comparator == "number" and not expectation.negate and not expectation.reference
    return is_plain_number and expectation.text in (None, "0") and "min" not in expectation.options
