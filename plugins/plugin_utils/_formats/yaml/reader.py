"""Reads a suite in the YAML format."""

from pathlib import Path

from ..._model import schema
from ..._model.node import Node
from ..._model.suite import ON_CLIENT, Account, ReadOptions, Suite, Test
from ..._model.text import suggestion
from ..._steps import for_each
from . import tests, tree, variables

MOST_TESTS = 100_000
KEYS: schema.Keys = {
    "name": schema.TEXT,
    "description": schema.TEXT,
    "requires": tests.KEYS["requires"],
    "hosts": schema.described(schema.TEXT, "client, all, or an inventory pattern"),
    "parallel": schema.described(schema.BOOLEAN, "Tests may run side by side"),
    "user": schema.described(schema.TEXT, "This suite's account, in place of smoke_user"),
    "principal": schema.described(schema.TEXT, "Its Kerberos principal"),
    "keytab": schema.described(schema.TEXT, "The path of that principal's keytab, on the host"),
    "tags": schema.TEXTS,
    "files": tests.KEYS["files"],
    "env": variables.ENV,
    "jar": schema.described(schema.TEXTS, "For the job and driver steps that name none"),
    "service": schema.described({"type": "object"}, "Of a built-in suite: how its service is found"),
    "tests": {"type": "array", "minItems": 1, "items": {"$ref": "#/$defs/test"}},
}


def read(content: bytes, path: Path, _: ReadOptions | None = None) -> Suite:
    root = tree.parse(content, str(path))
    anchor_holders = [key for key in root.mapping("a suite") if key.startswith("x-")]
    keys = root.mapping("a suite", (*KEYS, *anchor_holders))
    if "tests" not in keys or not keys["tests"].items():
        raise keys.get("tests", root).refuse("the suite has no tests")
    hosts = keys["hosts"].filled_text("hosts") if "hosts" in keys else ON_CLIENT
    name = keys["name"].filled_text("name").strip() if "name" in keys else path.stem
    if "service" in keys and name not in tests.SERVICES:
        raise keys["service"].refuse("only a built-in suite can declare a service, and then needs `make generated`")

    shared = tests.read_shared(keys, path)
    if "service" in keys and name not in shared.requires:
        raise keys["service"].refuse(f"the suite must also have `requires: [{name}]`")
    declared: list[Test] = []
    is_rule: dict[str, bool] = {}  # for each name and id so far
    for node in keys["tests"].items():
        test = tests.read_test(node, shared)
        _check_needs(node, test, is_rule)
        if test.during and "service" not in keys:
            raise node.refuse("only a built-in service's test can have `during`; this one would never run")
        if test.is_rule and hosts != ON_CLIENT:
            raise node.refuse("facts describe the whole cluster, so a suite with rules cannot set `hosts`")
        names = set().union(*(each.names for each in for_each.expand([test])))
        if taken := names & is_rule.keys():
            raise node.refuse(f"another test is already named '{min(taken)}'")
        is_rule |= dict.fromkeys(names, test.is_rule)
        if len(is_rule) > MOST_TESTS and test.for_each:
            raise node.refuse(f"with for_each expanded, the suite has more than {MOST_TESTS:,} tests")
        declared.append(test)
    parallel = "parallel" in keys and keys["parallel"].boolean("parallel")
    return Suite(name, str(path), for_each.expand(declared), hosts, parallel, _account(keys))


def _check_needs(node: Node, test: Test, is_rule: dict[str, bool]) -> None:
    for needed in test.needs:
        if needed not in is_rule:
            raise node.refuse(f"needs '{needed}', but no earlier test has that name{suggestion(needed, is_rule)}")
        if test.is_rule and not is_rule[needed]:
            raise node.refuse(f"rules are judged before commands run, so this one cannot need '{needed}'")


def _account(keys: dict[str, Node]) -> Account:
    given = {key: keys[key].filled_text(key).strip() for key in ("user", "principal", "keytab") if key in keys}
    if ("principal" in given) != ("keytab" in given):
        raise (keys.get("principal") or keys["keytab"]).refuse("a suite has both principal and keytab, or neither")
    return Account(**given)
