"""Reads the keys `env` and `for_each`, whose values reach commands through the environment."""

import re
from collections.abc import Collection

from ..._model import schema
from ..._model.node import Node
from ..._model.suite import FactsQuery
from ..._steps import for_each
from ..._steps.reading import read_facts_query, refusing

ENV = schema.described(schema.by_name(schema.TEXT), "Variables for the commands")
FOR_EACH = schema.described(
    schema.by_name(schema.either(schema.TEXTS, schema.record({"facts": schema.TEXT}, "facts"))),
    "One test for each combination of these variables' values",
)
# Clean-up and the confirmation of jobs rest on these.
_SET_BY_THE_RUN = re.compile(
    r"SMOKE_(LOCAL_DIR|HDFS_DIR|NAME|JOB_TAGS|CURL_CONFIG|USER|PRINCIPAL)"
    r"|SMOKE_(OWN_HOME|HELPER_JAR|NAMESERVICES|JAVA_OPTIONS)|(HADOOP|YARN)_CONF_DIR|TMPDIR|KRB5CCNAME"
)


def read_environment(node: Node | None) -> dict[str, str]:
    environment = {}
    for name, value in _variables(node, "env").items():
        environment[name] = _text(value, name)
        with refusing(value):
            for_each.require_usable({name: (environment[name],)})
    return environment


def read_for_each(node: Node | None) -> dict[str, tuple[str, ...] | FactsQuery]:
    given: dict[str, tuple[str, ...] | FactsQuery] = {}
    for name, value in _variables(node, "for_each").items():
        if isinstance(value.value, dict) and "facts" in value.mapping(name, ["facts"]):
            given[name] = FactsQuery(read_facts_query(value.value["facts"]))
        elif isinstance(value.value, str) and "," in value.value and not value.quoted:
            raise value.refuse(f"write several values as a list, [{value.value}], or put one value in quotes")
        else:
            given[name] = tuple(_text(each, name) for each in value.items())
    if node and not given:
        raise node.refuse("for_each is empty, so the test would check nothing")
    if node:
        with refusing(node):
            for_each.require_usable({name: texts for name, texts in given.items() if isinstance(texts, tuple)})
    return given


def _variables(node: Node | None, key: str) -> dict[str, Node]:
    variables = node.mapping(key) if node and not node.is_blank else {}
    for name, value in variables.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise value.refuse(f"a variable's name has letters, digits and _, so '{name}' will not do")
        if _SET_BY_THE_RUN.fullmatch(name):
            raise value.refuse(f"the run sets {name} itself, so {key} cannot")
    return variables


def _text(node: Node, name: str) -> str:
    node.require_whole()
    if node.is_blank:
        raise node.refuse(f'a value of {name} is missing; for empty text, write ""')
    text = node.text(f"a value of {name}")
    if named_in(text, [name]):
        raise node.refuse(f"values stay as typed, so ${name} would not be filled in; export it in the step")
    return text


def named_in(text: str, names: Collection[str]) -> str:
    """The first of these variables that the text names as a shell would, or nothing."""
    return next((name for name in re.findall(r"\$\{?(\w+)", text) if name in names), "")
