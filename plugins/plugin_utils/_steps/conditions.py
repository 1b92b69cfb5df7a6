"""Whether a test applies to this cluster, and has the facts that it needs."""

from .._compare import queries
from .._model.errors import CannotCompare
from .._model.facts import Facts
from .._model.results import DOES_NOT_APPLY, Finding, Status, TestResult, not_run
from .._model.suite import FactsQuery, Test
from .._model.text import one_line
from . import for_each


def unmet_condition(suite: str, test: Test, host: str, facts: Facts | None) -> TestResult | None:
    """The result of a test that must not run, if it is one."""
    try:
        if why := test.skip or (test.when and _why_it_does_not_apply(test, test.when, facts)):
            return not_run(suite, test.name, host, Status.SKIPPED, why)
        for source in test.files.values():
            if isinstance(source, FactsQuery):
                _known(source.query, facts)
        for_each.values_of(test, facts)
    except CannotCompare as problem:
        sources = (*test.files.values(), *test.for_each.values())
        asked = [test.when or "", *(each.query for each in sources if isinstance(each, FactsQuery))]
        finding = next(filter(None, (unread(query, facts) for query in asked if _fails(query, facts))), None)
        return TestResult(suite, test.name, host, [finding or Finding(Status.ERROR, str(problem))], checked=False)
    return None


def unread(query: str, facts: Facts | None) -> Finding | None:
    """Names the fact that could not be read, if the query meets one."""
    name = queries.unread_field(query, facts)
    return Finding(Status.ERROR, f"the fact {name} could not be read", is_unread=True) if name else None


def _fails(query: str, facts: Facts | None) -> bool:
    try:
        return bool(query) and queries.search(query, facts) is None
    except CannotCompare:
        return True


def _why_it_does_not_apply(test: Test, when: str, facts: Facts | None) -> str:
    if _known(when, facts) not in (False, "", [], {}):
        return ""
    unread = queries.unread_field(when, facts)
    return test.otherwise or (f"the fact {unread} could not be read" if unread else DOES_NOT_APPLY)


def _known(query: str, facts: Facts | None) -> object:
    value = queries.search(query, facts)
    if value is None:
        why = "is not set" if queries.finds_unset(query, facts) else "could not be read"
        raise CannotCompare(f"{one_line(query, 50)} {why}")
    return value
