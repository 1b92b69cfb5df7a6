"""The lines that a terminal shows: one for each test as it ends, and the last screen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .._model.results import DOES_NOT_APPLY, Finding, Report, Status, TestResult, Verdict, worst
from .._model.text import count, one_line, shorten, some

_PROBLEMS = (Status.FAILED, Status.ERROR, Status.WARNED)
_VERDICT_COLOURS = {Verdict.GO: Status.PASSED, Verdict.NO_GO: Status.FAILED, Verdict.INCOMPLETE: Status.ERROR}
_LONGEST_OPTION = 460
_LABEL = 11
_ROWS, _COLUMNS = 39, 120  # of a terminal, less the row of its prompt


class Line(NamedTuple):
    text: str
    status: Status | None = None  # chooses the colour


class _Problem(NamedTuple):
    """One test's findings, on whichever hosts it ran."""

    status: Status
    title: str
    messages: list[tuple[str, str]]  # each with its hosts, the worst first
    next: str


class _Detail(NamedTuple):
    """How much is shown of the problems."""

    tests: int = 6
    lines: int = 12  # of the findings of each test that failed or could not be made
    warning_lines: int = 12
    characters: int = 300  # of each of those
    has_next: tuple[Status, ...] = _PROBLEMS


def _ever_less_detail() -> Iterator[_Detail]:
    """Warnings go first, and a failure's reason goes last."""
    yield (detail := _Detail())
    yield (detail := detail._replace(has_next=_PROBLEMS[:2]))
    yield (detail := detail._replace(characters=200))
    for number in (8, 6, 4, 3, 2):
        yield (detail := detail._replace(warning_lines=number))
    for number in (8, 6, 5, 4, 3, 2):
        yield (detail := detail._replace(lines=number))
    yield (detail := detail._replace(warning_lines=1))
    yield (detail := detail._replace(lines=1))
    yield from (detail._replace(tests=number) for number in range(detail.tests - 1, 0, -1))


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
    top = [Line("=" * 79, colour), Line(headline(report), colour)]
    lines = [Line(""), *(_labelled(label, text) for label, text in labelled.items())]
    if report.declare:
        option = report.declare if len(report.declare) <= _LONGEST_OPTION else "the option that the report gives"
        lines.append(_labelled("Intended?", f"add {option}"))
    lines += _not_tested(report.tests)
    if report.leftovers:
        lines.append(_labelled("Clean-up", f"NOT removed: {some(report.leftovers, 4)}", Status.WARNED))
    else:
        lines.append(_labelled("Clean-up", "nothing was left behind"))
    lines.append(_labelled("Report", f"{folder}/report.html"))
    lines += [*([_labelled("Rerun", report.rerun)] if report.rerun else []), Line("=" * 79, colour)]
    return top + problem_lines(report.tests, _ROWS - _rows(top + lines)) + lines


def _rows(lines: list[Line]) -> int:
    return sum(1 + len(line.text) // _COLUMNS for line in lines)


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


def problem_lines(tests: list[TestResult], rows: int = _ROWS) -> list[Line]:
    """Shows less of each problem as there are more of them, so that they fit these rows."""
    every: dict[tuple[Status, str, str], list[tuple[str, Finding]]] = defaultdict(list)
    tests = without_repeats(tests)
    for status in _PROBLEMS:
        for test in (test for test in tests if test.status is status):
            every[status, test.suite, test.name] += [(each.host or test.host, each) for each in test.findings]
    problems = [_problem(*key, findings) for key, findings in every.items()]
    for detail in _ever_less_detail():
        if _rows(lines := _problem_lines(problems, detail)) <= rows:
            break
    return lines


def _problem(status: Status, suite: str, name: str, findings: list[tuple[str, Finding]]) -> _Problem:
    findings = [pair for wanted in _PROBLEMS for pair in findings if pair[1].status is wanted]
    hosts_of: dict[str, dict[str, None]] = defaultdict(dict)
    for host, finding in findings:
        hosts_of[finding.message][host] = None
    messages = [(message, some(list(hosts), 4)) for message, hosts in hosts_of.items()]
    return _Problem(status, f"{suite}: {name}", messages, next((each.next for _, each in findings if each.next), ""))


def _problem_lines(problems: list[_Problem], detail: _Detail) -> list[Line]:
    lines = [Line("")] if problems else []
    for each in problems[: detail.tests]:
        lines.append(Line(f"{_word(each.status)}  {each.title}", each.status))
        room = detail.warning_lines if each.status is Status.WARNED else detail.lines
        lines += [Line("  " + text) for text in _finding_texts(each.messages, room, detail.characters)]
        if each.status in detail.has_next and each.next:
            lines.append(Line(f"  next: {one_line(each.next, 240)}"))
    if len(problems) > detail.tests:
        lines.append(Line(f"and {count(len(problems) - detail.tests, 'more test')} with problems: see the report"))
    return lines


def _finding_texts(messages: list[tuple[str, str]], room: int, characters: int) -> list[str]:
    shown, texts = messages[:room], []
    for message, hosts in shown:
        first, *rest = message.split("\n")[: room // len(shown)]
        texts.append(f"{hosts}: {shorten(first, characters)}")
        texts += [f"  {shorten(line)}" for line in rest]
    if len(messages) > len(shown):
        texts[-1] += f" (and {len(messages) - len(shown)} more)"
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
