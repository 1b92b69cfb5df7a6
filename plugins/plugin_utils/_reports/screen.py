"""The lines that a terminal shows: one for each test as it ends, and the last screen."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from .._model.results import DOES_NOT_APPLY, Finding, Report, Status, TestResult, Verdict, worst
from .._model.text import count, one_line, shorten, some

_PROBLEMS = (Status.FAILED, Status.ERROR, Status.WARNED)
_VERDICT_COLOURS = {Verdict.GO: Status.PASSED, Verdict.NO_GO: Status.FAILED, Verdict.INCOMPLETE: Status.ERROR}
_MOST_PROBLEM_LINES = 18
_LABEL = 11


class Line(NamedTuple):
    text: str
    status: Status | None = None  # chooses the colour


def headline(report: Report) -> str:
    return f"{report.verdict.value.upper()}: {report.reason}"


def test_lines(result: TestResult, position: str, name_host: bool, verbose: bool) -> list[Line]:
    where = f" on {result.host}" if name_host else ""
    first = result.message.split("\n")[0]
    end = f" - {shorten(first)}" if result.status is Status.SKIPPED else f" ({result.duration:.1f} s)"
    end += f" - {result.retry_note}" if result.retry_note else ""
    lines = [Line(f"{_word(result.status):7} {position:>7}  {result.suite}: {result.name}{where}{end}", result.status)]
    if result.status in _PROBLEMS:
        lines += [Line(f"{'':17}{shorten(text, 300)}") for text in result.message.split("\n")[:12]]
    for command in result.commands if verbose else []:
        shown = [f"$ {command.run}", command.stdout, command.stderr]
        lines += [Line(f"{'':17}{text}") for part in shown if part for text in part.rstrip("\n").split("\n")]
    return lines


def suite_line(results: list[TestResult]) -> Line:
    statuses = [result.status for result in results]
    counts = ", ".join(f"{statuses.count(status)} {status.value}" for status in Status if status in statuses)
    return Line(f"{_word(worst(statuses)):17}{results[0].suite} on {results[0].host}: {counts}", worst(statuses))


def last_screen(report: Report, folder: str) -> list[Line]:
    colour = _VERDICT_COLOURS[report.verdict]
    counts = ", ".join(f"{number} {status}" for status, number in report.counts.items() if number)
    labelled = report.summary | {
        "Tests": f"{counts} in {report.duration:.0f} s, with smoke_seed={report.seed}" if counts else "none ran"
    }
    lines = [Line("=" * 79, colour), Line(headline(report), colour), *problem_lines(report.tests), Line("")]
    lines += [_labelled(label, text) for label, text in labelled.items()]
    lines += _not_tested(report.tests)
    if report.leftovers:
        lines.append(_labelled("Clean-up", f"NOT removed: {some(report.leftovers, 4)}", Status.WARNED))
    else:
        lines.append(_labelled("Clean-up", "nothing was left behind"))
    lines.append(_labelled("Report", f"{folder}/report.html"))
    return [*lines, *([_labelled("Rerun", report.rerun)] if report.rerun else []), Line("=" * 79, colour)]


def _word(status: Status) -> str:
    return status.value.upper() if status in _PROBLEMS else status.value


def _labelled(label: str, text: str, status: Status | None = None) -> Line:
    return Line(f"{label:{_LABEL}}{text}", status)


def without_repeats(tests: list[TestResult]) -> list[TestResult]:
    """Leaves out each rule's findings that an earlier rule has too, since suites that can run alone repeat a rule."""
    seen: set[tuple[Status, str, str]] = set()
    merged = []
    for test in tests:
        keys = [(each.status, each.host, each.message) for each in test.findings]
        if any(command.phase == "facts" for command in test.commands):
            kept = [each for each, key in zip(test.findings, keys, strict=True) if not (each.host and key in seen)]
            test = replace(test, findings=kept)
            seen.update(keys)
        merged.append(test)
    return merged


def problem_lines(tests: list[TestResult]) -> list[Line]:
    """Shows less of each problem as there are more of them, so that they fit one page."""
    same_test: dict[tuple[Status, str, str], list[TestResult]] = defaultdict(list)
    tests = without_repeats(tests)
    for status in _PROBLEMS:
        for test in tests:
            if test.status is status:
                same_test[status, test.suite, test.name].append(test)
    shown = list(same_test.items())[: _MOST_PROBLEM_LINES // 3]
    room = _MOST_PROBLEM_LINES // max(1, len(shown)) - 2
    lines = [Line("")] if shown else []
    for (status, suite, name), results in shown:
        findings = [(each.host or result.host, each) for result in results for each in result.findings]
        findings = [pair for wanted in _PROBLEMS for pair in findings if pair[1].status is wanted]
        lines.append(Line(f"{_word(status)}  {suite}: {name}", status))
        lines += [Line("  " + text) for text in _finding_texts(findings, min(room, 8))]
        if command := next((finding.next for _, finding in findings if finding.next), ""):
            lines.append(Line(f"  next: {one_line(command, 240)}"))
    if len(same_test) > len(shown):
        lines.append(Line(f"and {count(len(same_test) - len(shown), 'more test')} with problems: see the report"))
    return lines


def _finding_texts(findings: list[tuple[str, Finding]], room: int) -> list[str]:
    hosts_of: dict[str, list[str]] = defaultdict(list)
    for host, finding in findings:
        hosts_of[finding.message].append(host)
    shown = list(hosts_of.items())[:room]
    texts = []
    for message, hosts in shown:
        first, *rest = message.split("\n")[: room // len(shown)]
        texts += [f"{some(list(dict.fromkeys(hosts)), 4)}: {shorten(first, 300)}", *(f"  {shorten(t)}" for t in rest)]
    if len(hosts_of) > len(shown):
        texts[-1] += f" (and {len(hosts_of) - len(shown)} more)"
    return texts


def not_tested(tests: list[TestResult]) -> list[tuple[str, list[str]]]:
    """Each reason with its hosts, or its tests in quotes. The commonest comes first."""
    subjects: dict[str, list[str]] = defaultdict(list)
    for test in tests:
        for finding in test.findings:
            if finding.status is Status.SKIPPED and finding.message != DOES_NOT_APPLY:
                subjects[finding.message.split("\n")[0]].append(
                    finding.subject or finding.host or f"'{shorten(test.name, 60)}'"
                )
    return sorted(subjects.items(), key=lambda pair: -len(pair[1]))


def _not_tested(tests: list[TestResult]) -> list[Line]:
    subjects = not_tested(tests)
    lines: list[Line] = []
    for why, names in subjects[:4]:
        are_tests = names[0].startswith("'") and len(names) > 1
        what = count(len(names), "test") if are_tests else some(list(dict.fromkeys(names)), 5)
        lines.append(_labelled("" if lines else "Not tested", f"{what}: {shorten(why, 120)}", Status.SKIPPED))
    if len(subjects) > len(lines):
        lines.append(_labelled("", f"and {count(len(subjects) - len(lines), 'more reason')}", Status.SKIPPED))
    return lines
