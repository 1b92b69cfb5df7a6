"""Reads the declarations of the facts as shapes: what a value has in it, for checking queries and documents."""

import functools
import types
import typing
from dataclasses import dataclass, field
from typing import Any

from . import facts, service_facts


@dataclass(frozen=True)
class Shape:
    """What a value holds. With nothing set, it is text, a number or a boolean."""

    fields: dict[str, "Shape"] | None = None  # of a record
    item: "Shape | None" = None  # of a list
    is_open: bool = False  # any name may be looked up in it
    name: str = field(default="", compare=False)

    @functools.cached_property
    def nested(self) -> list[str]:
        """The fields that are records, or lists of them."""
        return [name for name, part in (self.fields or {}).items() if (part.item or part).fields]


SCALAR, ANYTHING = Shape(), Shape(is_open=True)


@functools.cache
def of(declared: Any) -> Shape:
    origin, arguments = typing.get_origin(declared), typing.get_args(declared)
    if origin in (types.UnionType, typing.Union):
        return of(arguments[0])
    if typing.is_typeddict(declared):
        return Shape({name: of(kind) for name, kind in typing.get_type_hints(declared).items()}, name=declared.__name__)
    return Shape(item=of(arguments[0])) if origin is list else ANYTHING if origin is dict else SCALAR


def records() -> list[Any]:
    own = [each for each in vars(service_facts).values() if typing.is_typeddict(each)]
    return [each for each in vars(facts).values() if typing.is_typeddict(each) and each not in own] + own


def notes_of(record: Any) -> dict[str, tuple[str, ...]]:
    """Each field's description, and NOT_SET if it has that mark."""
    return {name: kind.__metadata__ for name, kind in typing.get_type_hints(record, include_extras=True).items()}


@functools.cache
def null_means_not_set(name: str) -> bool:
    """Whether a null under this name means "not set", as against "could not be read".

    Queries are checked, so a name that no record declares is that of a Hadoop property.
    """
    return all(service_facts.NOT_SET in notes[name] for notes in map(notes_of, records()) if name in notes)


def completed(value: Any, shape: Shape) -> Any:
    """A copy that has every declared field."""
    if value is None:
        return None
    if shape.fields:
        whole = dict.fromkeys(shape.fields) | value
        for name in shape.nested:
            whole[name] = completed(whole[name], shape.fields[name])
        return whole
    return [completed(item, shape.item) for item in value] if shape.item and shape.item.fields else value
