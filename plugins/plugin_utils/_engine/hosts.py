"""Works out from the inventory which hosts take part in a run, and as what."""

from collections.abc import Collection

from .._ansible import command_line
from .._ansible.host import Host
from .._facts.cluster import Expected
from .._facts.names import Names
from .._model.errors import Refusal
from .._model.settings import Settings
from .._model.suite import ON_CLIENT, Suite
from . import groups, named_nodes
from .plan import Choice, Hosts

_MOST_IN_TURN = 3


def choose(host: Host, settings: Settings, choice: Choice) -> Hosts:
    of_group: groups.Groups = host.variable("groups")
    if not of_group["all"]:
        raise Refusal("the inventory has no host; name one with -i")
    aliases = {name: host.address_of(name) for name in of_group["all"]}
    declared_down = Names({name: [] for name in settings.down_hosts})
    down = {name for name, others in aliases.items() if any(map(declared_down.host_of, [name, *others]))}
    present = set(host.variable("ansible_play_batch")) - down
    dropped = set(host.variable("ansible_play_hosts_all")) - set(host.variable("ansible_play_hosts")) - down
    clients, masters, datanodes, nodemanagers = groups.roles(of_group, settings)
    members, lists_workers = masters + datanodes + nodemanagers, bool(datanodes or nodemanagers)
    nodes = named_nodes.in_inventory(choice.nodes, of_group, aliases, lists_workers)
    of_suites = {suite.name: _hosts_of(suite, host) for suite in choice.suites if suite.hosts != ON_CLIENT}
    wanted = [name for names in of_suites.values() for name in names]
    candidates: list[str] = []
    in_turn: list[str] = []
    if len(of_suites) < len(choice.suites) or choice.uses_facts:
        declared = [name for name in dict.fromkeys(clients or members) if name not in down and name not in dropped]
        candidates = [name for name in (declared if clients or members else of_group["all"]) if name in present]
        in_turn = _to_try_in_turn(candidates, declared, nodes)
        candidates = in_turn or candidates
        if not candidates:
            raise Refusal("no host of this play can act as the Hadoop client; check --limit and the inventory's groups")
        of_cluster = [name for name in nodes if name in aliases] + masters if nodes else members
        wanted = ([] if nodes else clients) + candidates + (of_cluster if choice.uses_facts else []) + wanted
    reached = present | dropped | set(in_turn)
    return Hosts(
        of_suites={suite: [name for name in names if name in present] for suite, names in of_suites.items()},
        clients=clients,
        candidates=candidates,
        scouts=in_turn or (candidates[:1] if choice.uses_facts else []),
        involved=[name for name in dict.fromkeys(wanted) if name in reached],
        left_out=[] if nodes else [name for name in dict.fromkeys(wanted) if name not in reached and name not in down],
        lists_workers=lists_workers,
        advice=groups.advice(of_group, settings),
        expected=Expected(
            client="",
            aliases=aliases,
            datanodes=datanodes,
            nodemanagers=nodemanagers,
            declared_down=[*settings.down_hosts, *sorted(down)],
            version=settings.expected_version,
            per_host_properties=settings.per_host_properties,
            nodes=nodes,
            has_yarn="yarn" not in settings.skip_tags,
        ),
    )


def _to_try_in_turn(in_batch: list[str], declared: list[str], nodes: Collection[str]) -> list[str]:
    """The few clients of which the first fit one does the work, where that need not be a host of the batch.

    A node that is to be proved comes last, since it has just been changed.
    """
    if nodes:
        return sorted(dict.fromkeys(in_batch + declared), key=nodes.__contains__)[:_MOST_IN_TURN]
    return [] if in_batch or command_line.has_limit() else declared[:_MOST_IN_TURN]


def _hosts_of(suite: Suite, host: Host) -> list[str]:
    matching = host.inventory.matching(suite.hosts)
    if unknown := host.inventory.unknown_part(suite.hosts) if matching else suite.hosts:
        raise Refusal(f"{suite.source}: in `hosts`, '{unknown}' matches no host in the inventory")
    return matching
