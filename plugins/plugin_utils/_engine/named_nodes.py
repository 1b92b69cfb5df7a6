"""What `smoke_nodes` makes of a run: its tests, and which workers its names mean."""

from dataclasses import replace
from typing import Any

from .._facts.names import Names
from .._formats import loading
from .._model.errors import Refusal
from .._model.suite import Suite, Test
from .._model.text import suggestion
from . import selection
from .plan import Choice

_TAG = "workers"


def without_jobs(choice: Choice) -> list[Suite]:
    """Of the suites that only `default` has brought, keeps the rules and the tests that prove workers."""

    def is_kept(suite: Suite, test: Test) -> bool:
        return suite.name in choice.named_suites or test.is_rule or _TAG in test.tags

    suites = [replace(suite, tests=tuple(t for t in suite.tests if is_kept(suite, t))) for suite in choice.suites]
    return [suite for suite in suites if suite.tests]


def with_proofs(suites: list[Suite], skip_tags: list[str]) -> list[Suite]:
    (nodes,) = loading.load(["nodes"])
    return selection.plus(suites, nodes, lambda test: _TAG in test.tags and test.tags.isdisjoint(skip_tags))


def in_inventory(
    entries: list[str], groups: dict[str, list[str]], aliases: dict[str, list[str]], lists_workers: bool
) -> list[str]:
    """The hosts that the entries name. Where the inventory lists no workers, only the cluster can refuse a name."""
    names, nodes = Names(aliases if entries else {}), []
    for entry in entries:
        own = [entry] if entry in aliases else groups.get(entry) or list(filter(None, [names.host_of(entry)]))
        if not own and (lists_workers or entry in groups):
            raise Refusal(f"smoke_nodes: the inventory has no host '{entry}'{suggestion(entry, aliases)}")
        nodes += own or [entry]
    return list(dict.fromkeys(nodes))


def in_cluster(nodes: list[str], inventory: dict[str, list[str]], cluster: dict[str, Any]) -> list[str]:
    """The same, each as the facts call its host. `cluster` is a reading that was joined with the inventory."""
    lists = [cluster["hdfs"]["datanodes"], cluster["yarn"]["nodemanagers"]]
    workers = {node["host"]: [node["name"], *node.get("addresses", [])] for each in lists for node in each or []}
    names = Names(workers)
    found = {node: node if node in inventory else names.host_of(node) for node in nodes}
    for node in (node for node in nodes if not found[node] and lists[0] is not None):
        raise Refusal(f"smoke_nodes: neither the inventory nor the cluster has '{node}'{suggestion(node, workers)}")
    return list(dict.fromkeys(host or node for node, host in found.items()))
