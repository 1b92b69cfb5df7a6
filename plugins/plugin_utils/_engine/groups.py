"""Finds the inventory's groups for each role, and suggests those that have a usual name."""

from typing import NamedTuple

from .._model.errors import Refusal
from .._model.settings import Settings
from .._model.text import count, some, suggestion

Groups = dict[str, list[str]]
_OPTIONAL = ("hadoop_clients", "hadoop_masters", "hadoop_workers")
# Those of TDP, and those that people write by hand.
_USUAL = {
    "clients": "hadoop_client hdfs_client yarn_client edge edges edge_nodes edgenodes gateway gateways clients",
    "masters": "hdfs_nn hdfs_jn yarn_rm mapred_jhs namenode namenodes journalnodes resourcemanager resourcemanagers"
    " master masters",
    "workers": "worker workers slaves",
    "datanodes": "hdfs_dn datanode datanodes",
    "nodemanagers": "yarn_nm nodemanager nodemanagers",
}


class Roles(NamedTuple):
    """The hosts of each role."""

    clients: list[str]
    masters: list[str]
    datanodes: list[str]
    nodemanagers: list[str]


def roles(groups: Groups, settings: Settings) -> Roles:
    """Only the groups with the default names are optional."""
    named = _named(settings).values()
    for name in (name for names in named for name in names):
        if name not in groups and name not in _OPTIONAL:
            raise Refusal(f"the inventory has no group '{name}'{suggestion(name, groups)}")
    return Roles(*(_hosts(groups, names) for names in named))


def matched(groups: Groups, settings: Settings) -> list[str]:
    """A line for each role, with its groups."""
    lines = []
    for role, names in _named(settings).items():
        hosts, present = _hosts(groups, names), ", ".join(name for name in names if name in groups)
        found = f"{count(len(hosts), 'host')} in {present} ({some(hosts, 3)})" if hosts else "no group matched"
        lines.append(f"Groups of {role}: {found}")
    return lines


def advice(groups: Groups, settings: Settings) -> str:
    """The variables to set for roles that have no group. They are not guessed: a group may be another cluster's."""
    lacking = [role for role, names in _named(settings).items() if not set(names) & groups.keys()]
    usual = {role: [name for name in names.split() if groups.get(name)] for role, names in _USUAL.items()}
    if {"datanodes", "nodemanagers"} <= set(lacking) and not (usual["datanodes"] or usual["nodemanagers"]):
        lacking.append("workers")
    options = [f"smoke_{role}_group={','.join(usual[role])}" for role in lacking if usual[role]]
    return f"if they are this cluster's, add -e '{' '.join(options)}'" if options else ""


def _named(settings: Settings) -> dict[str, list[str]]:
    return {
        "clients": settings.clients_group,
        "masters": settings.masters_group,
        "datanodes": settings.datanodes_group or settings.workers_group,
        "nodemanagers": settings.nodemanagers_group or settings.workers_group,
    }


def _hosts(groups: Groups, names: list[str]) -> list[str]:
    return list(dict.fromkeys(host for name in names for host in groups.get(name, [])))
