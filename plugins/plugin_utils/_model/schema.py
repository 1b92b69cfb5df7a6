"""Pieces of JSON Schema. A reader declares its keys with them, and the suites' schema is generated from that."""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]
Keys = dict[str, Schema]

TEXT: Schema = {"$ref": "#/$defs/text"}
BOOLEAN: Schema = {"type": "boolean"}
COUNT: Schema = {"type": "integer", "minimum": 0}
SECONDS: Schema = {"type": "number", "minimum": 0}


def described(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def one_of(words: Iterable[str]) -> Schema:
    return {"enum": list(words)}


def one_or_many(schema: Schema) -> Schema:
    return either(schema, {"type": "array", "items": schema})


def by_name(schema: Schema) -> Schema:
    return {"type": "object", "additionalProperties": schema}


def record(keys: Keys, *required: str) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False} | (
        {"required": list(required)} if required else {}
    )


def text_or_one_key_of(keys: Keys) -> Schema:
    return either(TEXT, record(keys) | {"minProperties": 1, "maxProperties": 1})


TEXTS = one_or_many(TEXT)
