"""Judges a test from the cluster's facts."""

from typing import Any

from .._compare import queries
from .._model.errors import CannotCompare
from .._model.results import DOES_NOT_APPLY, CommandRecord, Finding, Status, TestResult, not_run
from .._model.suite import FactsQuery, Test
from .._model.text import one_line
from .expectations import judge_facts
from .findings import clip, conclude, note


def judge_rule(suite: str, test: Test, host: str, facts: dict[str, Any]) -> TestResult:
    result = TestResult(suite, test.name, host)
    judgements = []
    for step in test.steps:
        try:
            value = queries.search(step.run, facts)
        except CannotCompare as problem:
            result.findings.append(Finding(Status.ERROR, str(problem)))
            continue
        shown = value[:20] if isinstance(value, list) else value
        record = CommandRecord("facts", step.run, 0, clip(queries.as_text(shown)), "")
        result.commands.append(record)
        for expectation in step.expect:
            judgements.append(judge_facts(expectation, value, one_line(step.run, 50)))
            note(result, record, expectation, expectation.text, judgements[-1])
    return conclude(result, test, judgements)


def unmet_condition(suite: str, test: Test, host: str, facts: dict[str, Any]) -> TestResult | None:
    """The result of a test that does not apply to this cluster, or that needs facts which are unknown."""
    if test.skip:
        return not_run(suite, test.name, host, Status.SKIPPED, test.skip)
    wanted = [test.when] if test.when else []
    wanted += [file.query for file in test.files.values() if isinstance(file, FactsQuery)]
    for query in wanted:
        try:
            value = queries.search(query, facts)
        except CannotCompare as problem:
            return not_run(suite, test.name, host, Status.ERROR, str(problem))
        if value is None:
            return not_run(suite, test.name, host, Status.ERROR, f"{one_line(query, 50)} could not be read")
        if query == test.when and value in (False, "", [], {}):
            return not_run(suite, test.name, host, Status.SKIPPED, test.otherwise or DOES_NOT_APPLY)
    return None
