"""Gives each worker daemon a condition, and adds those that should be there and are not."""

from collections.abc import Callable, Collection
from typing import Any

from .names import Names, is_loopback, short_name

Record = dict[str, Any]
OK, DOWN, RETIRED, DECLARED_DOWN = "ok", "down", "retired", "declared down"


def datanode_condition(node: Record, silence_limit: int) -> tuple[str | None, str]:
    admin_state = node["admin_state"].lower()
    if admin_state != "in service":
        return RETIRED, f"the DataNode is {admin_state}"
    if not node["live"]:
        return DOWN, "the NameNode lists the DataNode as dead"
    if node["last_contact"] is None:
        return None, ""
    if node["last_contact"] > silence_limit:
        return DOWN, f"the DataNode has sent no heartbeat for {node['last_contact']} s"
    if node.get("answers") is False:
        return DOWN, "the DataNode answers on neither its data port nor its web port"
    return OK, ""


def nodemanager_condition(node: Record) -> tuple[str | None, str]:
    state = node["state"]
    if state is None:
        return None, ""
    if state.startswith("DECOMMISSION"):
        return RETIRED, f"the NodeManager is {state.lower()}"
    if state == "UNHEALTHY":
        return DOWN, f"the NodeManager is unhealthy: {node['health']}"
    if state != "RUNNING":
        return DOWN, f"the ResourceManager lists the NodeManager as {state}"
    if node.get("answers") is False:
        return DOWN, "the NodeManager is listed as running, but answers on none of its ports"
    return OK, ""


def is_only_listed(node: Record) -> bool:
    """Whether its master has never heard from it, and lists it only because its include file does."""
    has_no_port = str(node["address"]).endswith(":-2")  # the ResourceManager's mark
    return has_no_port or (node.get("is_only_listed", False) and not node["admin_state"].startswith("Decommission"))


class Roster:
    def __init__(
        self, names: Names, declared_down: Collection[str], on_one_machine: bool, chosen: Collection[str]
    ) -> None:
        """If any hosts are `chosen`, the run has not learnt the others' own names."""
        self._chosen = chosen
        self._names = names
        self._on_one_machine = on_one_machine
        self._down = Names({name: [] for name in declared_down})

    def label(self, daemon: Record) -> Record:
        """Adds `host`: the inventory's name for it, or else its own."""
        addresses = [str(daemon.get("address")).rpartition(":")[0], *daemon.get("addresses", [])]
        host = self._names.host_of(daemon["name"], addresses)
        declared = bool(self._down) and any(
            self._down.host_of(name, addresses) for name in (daemon["name"], host or "")
        )
        return daemon | {"host": host or daemon["name"], "in_inventory": host is not None, "declared_down": declared}

    def workers(
        self, role: str, nodes: list[Record] | None, expected: list[str], condition: Callable[[Record], tuple[Any, str]]
    ) -> list[Record] | None:
        if nodes is None:
            return None
        labelled = []
        for node in (self.label(each) for each in nodes if not is_only_listed(each)):
            node.pop("is_only_listed", None)
            node["condition"], node["detail"] = condition(node)
            node["name_works"] = self._name_works(node)
            labelled.append(node)
        # A node that came back with another address leaves a dead entry behind.
        working = {_place(node) for node in labelled if node["condition"] == OK}
        labelled = [node for node in labelled if node["condition"] != DOWN or _place(node) not in working]
        present = {node["host"] for node in labelled}
        registered = present | {node["name"] for node in labelled}
        wanted = {node["host"]: node for node in (self.label({"name": n}) for n in expected if n not in registered)}
        absent = {"condition": DOWN, "detail": f"no {role} has registered from this host"}
        outside = Names({node["host"]: [] for node in labelled if not node["in_inventory"]})
        missing = [n for h, n in wanted.items() if h not in present and (n["in_inventory"] or not outside.host_of(h))]
        unasked = {node["host"] for node in missing if self._chosen and node["host"] not in self._chosen}
        # As many working nodes as that, under names that the inventory lacks, are taken for those hosts.
        strangers = sum(node["condition"] == OK and not node["in_inventory"] for node in labelled)
        labelled += [node | absent for node in missing if node["host"] not in unasked or strangers < len(unasked)]
        known = Names({name: [] for name in expected})
        for node in labelled:
            # Its master remembers a node that autoscaling removed. Without a list of workers, nothing tells that.
            is_removed = (
                bool(expected) and _has_left(node) and not (node["in_inventory"] or known.host_of(node["host"]))
            )
            node.update(role=role, is_removed=is_removed)
            if is_removed:
                node["condition"] = RETIRED
                node["detail"] = f"the {role} is gone, and neither the inventory nor the baseline has it"
            if node["declared_down"] and node["condition"] == DOWN:
                node["condition"], node["detail"] = DECLARED_DOWN, "declared down"
        return labelled

    def unexpected(self, absent: list[Record], workers: list[Record]) -> list[Record]:
        """Of the workers that only a file names, those that no rule about `workers` covers. Each is given once."""
        covered = {(node["host"], node["role"]) for node in workers if not node["is_removed"]}
        rows: dict[tuple[str, str], Record] = {}
        for node in map(self.label, absent):
            key = short_name(node["host"]), node["role"]
            if (node["host"], node["role"]) not in covered and not node["declared_down"]:
                rows.setdefault(key, {"host": node["host"], "name": node["role"], "file": node["file"]})
        return list(rows.values())

    def _name_works(self, node: Record) -> bool | None:
        """Whether the registered name leads a client to the node."""
        if "addresses" not in node:
            return None
        return bool(node["addresses"]) and (self._on_one_machine or not all(map(is_loopback, node["addresses"])))


def _has_left(node: Record) -> bool:
    return node["condition"] == DOWN and (node.get("live") is False or node.get("state") in ("LOST", "SHUTDOWN"))


def _place(node: Record) -> tuple[str, str]:
    return node["name"], str(node["address"]).rpartition(":")[2]
