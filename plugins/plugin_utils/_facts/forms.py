"""Checks that a stored document has the form that its reader relies on."""

from typing import Any, NamedTuple

TEXT, NUMBER = str | None, int | float | None


class Nullable(NamedTuple):
    form: Any


def check(value: Any, form: Any, name: str) -> None:
    """Raises ValueError.

    A form is a type, a list of one form, or a mapping of names to forms, in which `str` stands for every name.
    """
    if isinstance(form, Nullable):
        if value is not None:
            check(value, form.form, name)
        return
    kind = type(form) if isinstance(form, list | dict) else form
    if not isinstance(value, kind) or (isinstance(value, int | float) and not value >= 0):
        raise ValueError(f"{name} has the wrong kind of value")
    if kind is list:
        for item in value:
            check(item, form[0], f"an entry of {name}")
    elif kind is dict:
        for key, part in (dict.fromkeys(value, form[str]) if str in form else form).items():
            if key not in value:
                raise ValueError(f"{name} lacks '{key}'")
            # Most values are text, and a call for each would take most of the time.
            if not (isinstance(value[key], str) and (part is str or part is TEXT)):
                check(value[key], part, f"'{key}'")
