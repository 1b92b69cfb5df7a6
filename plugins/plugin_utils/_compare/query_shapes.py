"""Follows a JMESPath query through a shape, to refuse a field that cannot be there."""

import functools
from typing import Any

from .._model.errors import CannotCompare
from .._model.shapes import ANYTHING, SCALAR, Shape
from .._model.text import suggestion
from . import queries

Tree = dict[str, Any]
_KEEP_THEIR_LIST = ("sort", "sort_by", "reverse")
_PICK_AN_ITEM = ("max", "min", "max_by", "min_by")


def follow(query: str, shape: Shape) -> Shape:
    """The shape of the query's result. Raises CannotCompare."""
    return _follow(queries.compiled(query).parsed, shape)


def item_of(shape: Shape) -> Shape:
    """What `each` looks at: a list's items, or else the value itself."""
    return shape.item or shape


def _follow(tree: Tree, shape: Shape) -> Shape:
    kind, children = tree["type"], tree["children"]
    if kind == "field":
        return _field(tree["value"], shape)
    if kind in ("subexpression", "index_expression", "pipe"):
        return functools.reduce(lambda given, child: _follow(child, given), children, shape)
    if kind in ("current", "identity", "slice"):
        return shape
    if kind == "index":
        return shape.item or ANYTHING
    if kind == "flatten":
        return Shape(item=_flattened(_follow(children[0], shape).item or ANYTHING))
    if kind in ("projection", "filter_projection", "value_projection"):
        source = _follow(children[0], shape)
        item = _values(source) if kind == "value_projection" else source.item or ANYTHING
        result, *_ = [_follow(child, item) for child in children[1:]]
        return Shape(item=result)
    if kind == "multi_select_dict":
        return Shape({child["value"]: _follow(child["children"][0], shape) for child in children})
    if kind == "function_expression":
        return _function(tree["value"], children, shape)
    parts = [_follow(child, shape) for child in children]
    if kind == "multi_select_list":
        return Shape(item=_either(parts))
    if kind == "literal":
        return ANYTHING if isinstance(tree["value"], dict) else SCALAR
    return _either(parts) if kind in ("or_expression", "and_expression") else SCALAR


def _field(name: str, shape: Shape) -> Shape:
    if shape.fields and name in shape.fields:
        return shape.fields[name]
    if shape.is_open:
        return ANYTHING
    if name == "null":  # JMESPath takes it for a field that is not there, which gives what was meant
        return SCALAR
    if name in ("true", "false"):
        raise CannotCompare(f"JMESPath takes {name} for the name of a field; write `{name}`, in backticks")
    if shape.fields:
        raise CannotCompare(f"the facts have no field '{name}' here{suggestion(name, shape.fields)}")
    if shape.item:
        raise CannotCompare(f"'{name}' is asked of a list; write [] after the list, or use `each`")
    raise CannotCompare(f"'{name}' is asked of a value that has no fields")


def _function(name: str, children: list[Tree], shape: Shape) -> Shape:
    arguments = [_follow(child, shape) for child in children if child["type"] != "expref"]
    first = arguments[0] if arguments else ANYTHING
    applied = [_follow(each["children"][0], first.item or ANYTHING) for each in children if each["type"] == "expref"]
    if name == "map" and applied:
        return Shape(item=applied[0])
    if name in _KEEP_THEIR_LIST:
        return first
    if name in _PICK_AN_ITEM:
        return first.item or ANYTHING
    if name in ("values", "to_array"):
        return Shape(item=_values(first) if name == "values" else item_of(first))
    return _either(arguments) if name in ("not_null", "merge") else SCALAR


def _values(shape: Shape) -> Shape:
    return _either(list(shape.fields.values())) if shape.fields else ANYTHING


def _flattened(item: Shape) -> Shape:
    own = Shape(item.fields, is_open=item.is_open)
    return _either([item.item, own]) if item.item else item


def _either(shapes: list[Shape]) -> Shape:
    """A shape that has whatever any of these has."""
    if len(shapes) == 1:
        return shapes[0]
    names = dict.fromkeys(name for shape in shapes for name in shape.fields or ())
    fields = {name: _either([s.fields[name] for s in shapes if s.fields and name in s.fields]) for name in names}
    items = [shape.item for shape in shapes if shape.item]
    return Shape(fields or None, _either(items) if items else None, any(shape.is_open for shape in shapes))
