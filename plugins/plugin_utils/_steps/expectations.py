"""Judges one expectation against one output."""

import functools
import json
import shlex
from dataclasses import dataclass, field, replace
from typing import Any

from .._compare import comparators, queries, vacuity
from .._compare.mismatch import Mismatch, excerpt
from .._compare.value_comparators import parse_json
from .._model.errors import CannotCompare
from .._model.results import Finding, Status
from .._model.suite import Expectation
from . import known_causes


@dataclass
class Judgement:
    findings: list[Finding] = field(default_factory=list)
    checked: bool = True
    hosts: set[str] = field(default_factory=set)  # those that were looked at


def judge_text(expectation: Expectation, actual: str, expected: str | None, subject: str) -> Judgement:
    try:
        if expectation.reference is not None and not expectation.may_be_vacuous:
            _require_a_check(expectation, (expected or "").removesuffix("\n"))
        if expectation.each is not None:
            try:
                document = parse_json(actual)
            except ValueError:
                raise CannotCompare(f"the output is not JSON: {excerpt(actual)}") from None
            return _judge_items(expectation, expectation.each, document, expected, subject)
        mismatch = _compare(expectation, actual, expected)
    except CannotCompare as problem:
        return Judgement([Finding(Status.ERROR, f"{subject}: {problem}")], checked=False)
    if mismatch is None:
        return Judgement()
    is_condition = (expectation.comparator, expected) == ("json", "true") and not mismatch.malformed
    message = expectation.say if expectation.say and is_condition else f"{expectation.say or subject}: {mismatch.text}"
    return Judgement(
        [Finding(expectation.severity, message, next=expectation.next, value=actual[:200], is_mismatch=True)]
    )


def judge_facts(expectation: Expectation, value: Any, subject: str, is_unset: bool) -> Judgement:
    if is_unset:
        status = expectation.unset or expectation.unknown
        is_right = status is Status.PASSED
        return Judgement([] if is_right else [Finding(status, f"{subject} is not set")], checked=is_right)
    if expectation.each is None and value is not None:
        return judge_text(expectation, _as_output(expectation, value), expectation.text, subject)
    try:
        return _judge_items(expectation, expectation.each or "@", value, expectation.text, subject, are_facts=True)
    except CannotCompare as problem:
        return Judgement([Finding(Status.ERROR, f"{subject}: {problem}")], checked=False)


def _require_a_check(expectation: Expectation, expected: str) -> None:
    """Refuses an expected value with which the check cannot fail.

    What a reference command prints is known only now, so the suite's reader could not refuse it.
    """
    if expectation.negate:
        reason = vacuity.never_holds(expectation.comparator, expected, expectation.options)
    else:
        reason = vacuity.always_holds(expectation.comparator, expected)
    if reason:
        raise CannotCompare(f"with what the reference command printed, this cannot fail: {reason}")


def _compare(expectation: Expectation, actual: str, expected: str | None) -> Mismatch | None:
    compare = comparators.resolve(expectation.comparator)
    if not expectation.is_verbatim:
        actual, expected = actual.removesuffix("\n"), expected and expected.removesuffix("\n")
    mismatch = compare(actual, expected, **expectation.options)
    if not expectation.negate or (mismatch and mismatch.malformed):
        return mismatch
    if mismatch:
        return None
    line = next((line for line in actual.splitlines() if expected and expected in line), actual)
    wanted = excerpt(expected) if expected is not None else "within its bounds"
    return Mismatch(f"{expectation.comparator} {wanted} must not hold, but does: {excerpt(line)}")


def _as_output(expectation: Expectation, value: Any) -> str:
    return json.dumps(value) if expectation.comparator == "json" else queries.as_text(value)


def _judge_items(
    expectation: Expectation, each: str, document: Any, expected: str | None, subject: str, are_facts: bool = False
) -> Judgement:
    if document is None:
        finding = Finding(expectation.unknown, f"{subject} could not be read", is_unread=are_facts)
        return Judgement([finding], checked=False)
    items = document if isinstance(document, list) else [document]
    if expectation.where is not None:
        chooses = queries.searcher(expectation.where)
        items = [item for item in items if chooses(item) not in (None, False, "", [], {})]
    if not items and not expectation.allow_empty:
        return Judgement(
            [Finding(expectation.unknown, f"{subject} has nothing to check", is_unread=are_facts)], checked=False
        )

    # Thousands of nodes mostly give the same few values.
    compare = functools.cache(lambda actual: _compare(expectation, actual, expected))
    scalar_as_output = functools.lru_cache(maxsize=None, typed=True)(functools.partial(_as_output, expectation))
    value_of, judgement = queries.searcher(each), Judgement(checked=not items)
    for item in items:
        fields = item if isinstance(item, dict) else {}
        host = str(fields.get("host") or "")
        judgement.hosts.add(host)
        value = value_of(item)
        if value is None and are_facts and queries.finds_unset(each, item):
            status = expectation.unset or expectation.unknown
            judgement.checked |= status is Status.PASSED
            judgement.findings += [] if status is Status.PASSED else [Finding(status, f"{each} is not set", host)]
            continue
        if value is None:
            what = f"the fact {queries.unread_field(each, item) or each}" if are_facts else f"{each} of {subject}"
            message = f"could not be read: {fields['problem']}" if fields.get("problem") else f"{what} is unknown"
            judgement.findings.append(Finding(expectation.unknown, message, host, is_unread=are_facts))
            continue
        judgement.checked |= expectation.severity is not Status.SKIPPED
        actual = _as_output(expectation, value) if isinstance(value, list | dict) else scalar_as_output(value)
        if mismatch := compare(actual):
            message = queries.fill(expectation.say, item) if expectation.say else f"{each}: {mismatch.text}"
            command = queries.fill(expectation.next, item, shlex.quote)
            name = str(fields.get("name") or "")
            about = str(queries.search(expectation.about, item) or "") if expectation.about else ""
            finding = Finding(expectation.severity, message, host, command, name, actual[:200], True, about=about)
            if expectation.say and not are_facts:
                finding = known_causes.explained(replace(finding, is_said=True))
            judgement.findings.append(finding)
    return judgement
