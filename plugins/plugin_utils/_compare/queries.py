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
    return searcher(query)(document)


@functools.lru_cache(maxsize=1024)
def searcher(query: str) -> Callable[[Any], Any]:
    """The query as a function of a document, which is quicker than `search` for thousands of them."""
    tree, interpreter = compiled(query).parsed, _interpreter_class()()

    def interpret(document: Any) -> Any:
        try:
            return interpreter.visit(tree, document)
        except (ValueError, TypeError) as problem:
            raise CannotCompare(f"the query {query} failed: {str(problem)[:200]}") from None

    if tree["type"] == "field":  # as most queries of each node are
        return lambda document: document.get(tree["value"]) if isinstance(document, dict) else None
    return interpret


def unread_field(query: str, facts: Any) -> str:
    """The first fact that the query meets which could not be read, if there is one."""
    return next((name for name in _null_fields(query, facts) if not shapes.null_means_not_set(name)), "")


def finds_unset(query: str, facts: Any) -> bool:
    """Whether the query meets a null, and each one that it meets is something that the cluster does not have."""
    names = _null_fields(query, facts)
    return bool(names) and all(map(shapes.null_means_not_set, names))


def _null_fields(query: str, document: Any) -> list[str]:
    tree = compiled(query).parsed
    if tree["type"] == "field":
        return [tree["value"]] if isinstance(document, dict) and document.get(tree["value"]) is None else []
    interpreter = _interpreter_class()()
    interpreter.nulls = []
    with contextlib.suppress(ValueError, TypeError):  # a function refuses a null
        interpreter.visit(tree, document)
    return list(interpreter.nulls)


@functools.cache
def _interpreter_class() -> Any:
    from jmespath.visitor import TreeInterpreter

    class Interpreter(TreeInterpreter):
        nulls: list[str] | None = None  # if it is a list, it gets the name of each null field that is met

        def visit_field(self, node: Any, value: Any) -> Any:
            if not isinstance(value, dict):
                return None
            found = value.get(node["value"])
            if found is None and self.nulls is not None:
                self.nulls.append(node["value"])
            return found

        def visit_comparator(self, node: Any, value: Any) -> Any:
            left, right = node["children"]
            # The library's own test for equality spends most of its time on numbers.
            if node["value"] in ("eq", "ne") and right["type"] == "literal" and isinstance(right["value"], str):
                return (self.visit(left, value) == right["value"]) == (node["value"] == "eq")
            return super().visit_comparator(node, value)

    return Interpreter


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
