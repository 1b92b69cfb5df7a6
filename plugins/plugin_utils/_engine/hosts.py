"""Works out from the inventory which hosts take part in a run, and as what."""

from .._ansible.host import Host
from .._facts.cluster import Expected
from .._facts.names import Names
from .._model.errors import Refusal
from .._model.settings import Settings
from .._model.suite import ON_CLIENT, Suite
from .._model.text import suggestion
from .plan import Choice, Hosts


def choose(host: Host, settings: Settings, choice: Choice) -> Hosts:
    groups: dict[str, list[str]] = host.variable("groups")
    if not groups["all"]:
        raise Refusal("the inventory has no host; name one with -i")
    batch = set(host.variable("ansible_play_batch"))
    # The run learns the names of the hosts that it logs in to.
    aliases = {
        name: host.address_of(name) if name not in batch or settings.down_hosts else [] for name in groups["all"]
    }
    declared_down = Names({name: [] for name in settings.down_hosts})
    down = {name for name, others in aliases.items() if any(map(declared_down.host_of, [name, *others]))}
    present = batch - down
    dropped = set(host.variable("ansible_play_hosts_all")) - set(host.variable("ansible_play_hosts")) - down
    clients, masters, datanodes, nodemanagers = _roles(groups, settings)
    members = masters + datanodes + nodemanagers
    of_suites = {suite.name: _hosts_of(suite, host) for suite in choice.suites if suite.hosts != ON_CLIENT}
    wanted = [name for names in of_suites.values() for name in names]
    candidates: list[str] = []
    if len(of_suites) < len(choice.suites) or choice.uses_facts:
        candidates = [name for name in dict.fromkeys(clients or members or groups["all"]) if name in present]
        if not candidates:
            raise Refusal("no host of this play can act as the Hadoop client; check --limit and the inventory's groups")
        wanted = clients + candidates + (members if choice.uses_facts else []) + wanted
    return Hosts(
        of_suites={suite: [name for name in names if name in present] for suite, names in of_suites.items()},
        clients=clients,
        candidates=candidates,
        involved=[name for name in dict.fromkeys(wanted) if name in present or name in dropped],
        left_out=[name for name in dict.fromkeys(wanted) if not (name in present or name in dropped or name in down)],
        lists_workers=bool(datanodes or nodemanagers),
        expected=Expected(
            client="",
            aliases=aliases,
            datanodes=datanodes,
            nodemanagers=nodemanagers,
            declared_down=[*settings.down_hosts, *sorted(down)],
            version=settings.expected_version,
            per_host_properties=settings.per_host_properties,
        ),
    )


def _roles(groups: dict[str, list[str]], settings: Settings) -> list[list[str]]:
    """The clients, masters, DataNodes and NodeManagers. Only the groups with the default names are optional."""
    roles = [settings.clients_group, settings.masters_group]
    roles += [settings.datanodes_group or settings.workers_group, settings.nodemanagers_group or settings.workers_group]
    for name in (name for names in roles for name in names):
        if name not in (*groups, "hadoop_clients", "hadoop_masters", "hadoop_workers"):
            raise Refusal(f"the inventory has no group '{name}'{suggestion(name, groups)}")
    return [list(dict.fromkeys(host for name in names for host in groups.get(name, []))) for names in roles]


def _hosts_of(suite: Suite, host: Host) -> list[str]:
    matching = host.inventory.matching(suite.hosts)
    if unknown := host.inventory.unknown_part(suite.hosts) if matching else suite.hosts:
        raise Refusal(f"{suite.source}: in `hosts`, '{unknown}' matches no host in the inventory")
    return matching
