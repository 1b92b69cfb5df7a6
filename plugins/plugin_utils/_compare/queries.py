"""JMESPath queries, and messages with queries in braces."""

import functools
import json
import re
from collections.abc import Callable
from typing import Any

from .._model.errors import CannotCompare

_FIELD = re.compile(r"\{([^{}]+)\}")


def search(query: str, document: Any, only_check: bool = False) -> Any:
    compiled = _compile(query)
    try:
        return None if only_check else compiled.search(document)
    except (ValueError, TypeError) as problem:
        raise CannotCompare(f"the query {query} failed: {str(problem)[:200]}") from None


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def fill(template: str, item: Any, quote: Callable[[str], str] = str, only_check: bool = False) -> str:
    def field(found: re.Match[str]) -> str:
        value = search(found.group(1), item, only_check)
        if isinstance(value, list):
            return quote(", ".join(map(as_text, value)))
        return quote("unknown" if value is None else as_text(value))

    return _FIELD.sub(field, template)


@functools.lru_cache(maxsize=1024)
def _compile(query: str) -> Any:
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
