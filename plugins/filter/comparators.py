# GNU General Public License v3.0 or later (see LICENSE)
"""The comparators as filters. Each is documented in the YAML file of its name."""

import json
from collections.abc import Callable
from typing import Any

from ansible.errors import AnsibleFilterError

from ..plugin_utils._compare import vacuity
from ..plugin_utils._compare.comparators import BUILT_IN, OPTIONS, PREFIX
from ..plugin_utils._compare.mismatch import Mismatch
from ..plugin_utils._model.errors import CannotCompare
from ..plugin_utils._model.text import suggestion


def _text(name: str, value: Any) -> str:
    if isinstance(value, str):
        return str(json.loads(json.dumps(value)))  # jmespath rejects Ansible's subclasses of str
    if name == "json" and isinstance(value, dict | list | bool | None):
        return json.dumps(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    raise AnsibleFilterError(f"{name} compares text, not {value!r:.80}")


def _compare(name: str, actual: Any, *expected: Any, **options: Any) -> Mismatch | None:
    if name not in BUILT_IN:
        raise AnsibleFilterError(f"unknown comparator '{name}'{suggestion(name, BUILT_IN)}")
    if len(expected) != 1 and (expected or name != "number"):
        raise AnsibleFilterError(f"{name} takes one expected value")
    if unknown := options.keys() - set(OPTIONS.get(name, ())):
        raise AnsibleFilterError(f"{name} has no option {min(unknown)}")
    try:
        values = [_text(name, value) for value in (actual, *expected)]
        options = {key: _text(name, value) for key, value in options.items()}
        wanted = values[1] if expected else None
        # A filter cannot see a `not` before it, so both constant answers are refused.
        if reason := vacuity.always_holds(name, wanted) or vacuity.never_holds(name, wanted, options):
            raise CannotCompare(reason)
        return BUILT_IN[name](*values, **options)
    except CannotCompare as problem:
        raise AnsibleFilterError(f"{name}: {problem}") from None


def _filter(name: str) -> Callable[..., bool]:
    return lambda actual, *expected, **options: _compare(name, actual, *expected, **options) is None


def explain(actual: Any, comparator: str, *expected: Any, **options: Any) -> str:
    mismatch = _compare(comparator.removeprefix(PREFIX), actual, *expected, **options)
    return mismatch.text if mismatch else ""


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {name: _filter(name) for name in BUILT_IN} | {"explain": explain}
