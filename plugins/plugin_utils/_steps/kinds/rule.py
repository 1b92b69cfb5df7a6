"""The step `facts`: a query of the cluster's facts. A test of such steps is a rule, which the controller judges."""

from ..._compare import queries, query_shapes
from ..._model import schema, shapes
from ..._model.errors import CannotCompare
from ..._model.facts import Facts
from ..._model.node import Node
from ..._model.results import CommandRecord, Finding, Status, TestResult
from ..._model.suite import Step, Test
from ..._model.text import one_line
from ..conditions import unread
from ..expectations import judge_facts
from ..findings import clip, conclude, note
from ..kind import Kind, Source
from ..reading import read_facts_query
from ..requirements import FACTS


def read(node: Node, where: Source) -> Step:
    if not where.has_expectations:
        raise node.refuse("a facts step needs expectations")
    return Step(read_facts_query(node), kind="facts", requires=frozenset({FACTS}))


def shape_of(step: Step) -> shapes.Shape:
    return query_shapes.follow(step.run, shapes.of(Facts))


def judge_rule(suite: str, test: Test, host: str, facts: Facts) -> TestResult:
    result = TestResult(suite, test.name, host)
    judgements = []
    for step in test.steps:
        try:
            value = queries.search(step.run, facts)
        except CannotCompare as problem:
            result.findings.append(unread(step.run, facts) or Finding(Status.ERROR, str(problem)))
            continue
        shown = value[:20] if isinstance(value, list) else value
        record = CommandRecord("facts", step.run, 0, clip(queries.as_text(shown)), "")
        result.commands.append(record)
        is_unset = value is None and queries.finds_unset(step.run, facts)
        missing = queries.unread_field(step.run, facts) if value is None else ""
        subject = f"the fact {missing}" if missing else one_line(step.run, 50)
        for expectation in step.expect:
            judgements.append(judge_facts(expectation, value, subject, is_unset))
            note(result, record, expectation, expectation.text, judgements[-1])
    return conclude(result, test, judgements)


KIND = Kind(
    "facts",
    schema.described(schema.TEXT, "A JMESPath query of the cluster's facts"),
    read,
    is_command=False,
    shape_of=shape_of,
)
