"""Renders junit.xml, for CI servers."""

from collections import Counter, defaultdict
from xml.etree import ElementTree

from .._model.results import Report, Status, TestResult, Verdict, not_run
from .._model.text import printable
from .json_report import timestamp

_ELEMENTS = {Status.FAILED: "failure", Status.ERROR: "error", Status.SKIPPED: "skipped"}


def render(report: Report) -> str:
    tests = list(report.tests)
    if report.verdict is not Verdict.GO and not any(test.status in (Status.FAILED, Status.ERROR) for test in tests):
        # A CI server sees only the test cases, and would show this run as green.
        tests.append(not_run("verdict", "the run is complete", "", Status.ERROR, report.reason))
    by_suite: dict[str, list[TestResult]] = defaultdict(list)
    for test in tests:
        by_suite[test.suite].append(test)
    root = ElementTree.Element("testsuites", _totals(tests), name=f"clustersmoke {report.run}")
    root.set("time", f"{report.duration:.3f}")
    for name, members in by_suite.items():
        suite = _add(root, "testsuite", name=name, timestamp=timestamp(report.started)[:19], **_totals(members))
        hosts = Counter(test.name for test in members)
        for test in members:
            _add_case(suite, test, f"{test.name} on {test.host}" if hosts[test.name] > 1 else test.name)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def _totals(tests: list[TestResult]) -> dict[str, str]:
    counts = Counter(test.status for test in tests)
    totals = {"tests": len(tests), "failures": counts[Status.FAILED], "errors": counts[Status.ERROR]}
    totals["skipped"] = counts[Status.SKIPPED]
    return {name: str(n) for name, n in totals.items()} | {"time": f"{sum(test.duration for test in tests):.3f}"}


def _add_case(suite: ElementTree.Element, test: TestResult, name: str) -> None:
    case = _add(suite, "testcase", classname=test.suite, name=name, time=f"{test.duration:.3f}")
    if test.status in _ELEMENTS:
        lines = [test.message, *dict.fromkeys(f"next: {each.next}" for each in test.findings[:10] if each.next)]
        _add(case, _ELEMENTS[test.status], "\n".join(lines), message=test.message.split("\n")[0])
    if test.status not in (Status.PASSED, Status.SKIPPED) or test.retry_note:
        parts = [f"{test.status.value.upper()} on {test.host}: {test.message}"]
        parts += [f"$ {command.run}\n{command.stdout}{command.stderr}" for command in test.commands]
        # Jenkins and GitLab would attach the file that such a mark in the output names.
        _add(case, "system-out", "\n".join(parts).replace("[[ATTACHMENT|", "[[ATTACHMENT |"))


def _add(parent: ElementTree.Element, tag: str, text: str = "", **attributes: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
    element.text = printable(text)
    return element
