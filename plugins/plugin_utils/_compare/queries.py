"""JMESPath queries, and messages with queries in braces."""

import contextlib
import functools
import json
import re
from collections.abc import Callable
from typing import Any

from .._model import shapes
from .._model.errors import CannotCompare

_FIELD = re.compile(r"\{([^{}]+)\}")


def search(query: str, document: Any) -> Any:
    parsed = compiled(query)
    if parsed.parsed["type"] == "field" and isinstance(document, dict):  # as most queries of each node are
        return document.get(parsed.parsed["value"])
    try:
        return parsed.search(document)
    except (ValueError, TypeError) as problem:
        raise CannotCompare(f"the query {query} failed: {str(problem)[:200]}") from None


def unread_field(query: str, facts: Any) -> str:
    """The first fact that the query meets which could not be read, if there is one."""
    return next((name for name in _null_fields(query, facts) if not shapes.null_means_not_set(name)), "")


def finds_unset(query: str, facts: Any) -> bool:
    """Whether the query meets a null, and each one that it meets is something that the cluster does not have."""
    names = _null_fields(query, facts)
    return bool(names) and all(map(shapes.null_means_not_set, names))


def _null_fields(query: str, document: Any) -> list[str]:
    from jmespath.visitor import TreeInterpreter

    names = []

    class Noting(TreeInterpreter):
        def visit_field(self, node: Any, value: Any) -> Any:
            if isinstance(value, dict) and value.get(node["value"]) is None:
                names.append(node["value"])
            return super().visit_field(node, value)

    with contextlib.suppress(ValueError, TypeError):  # a function refuses a null
        Noting().visit(compiled(query).parsed, document)
    return names


def in_braces(template: str) -> list[str]:
    return _FIELD.findall(template)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def fill(template: str, item: Any, quote: Callable[[str], str] = str) -> str:
    def field(found: re.Match[str]) -> str:
        value = search(found.group(1), item)
        if isinstance(value, list):
            return quote(", ".join(map(as_text, value)))
        return quote("unknown" if value is None else as_text(value))

    return _FIELD.sub(field, template)


@functools.lru_cache(maxsize=1024)
def compiled(query: str) -> Any:
    try:
        import jmespath  # here, so that the other comparators work without it
    except ImportError:
        raise CannotCompare(
            "queries need the Python package jmespath on the controller: pip install jmespath"
        ) from None
    try:
        return jmespath.compile(query)
    except (ValueError, RecursionError) as problem:
        raise CannotCompare(f"bad query {query!r}: {str(problem).splitlines()[0]}") from None
