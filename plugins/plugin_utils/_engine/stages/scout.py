"""The stage in which the likely client reads the cluster first, so that one visit of each other host is enough."""

from collections.abc import Collection
from typing import Any

from ..._ansible.host import Host
from ..._facts import cluster
from .. import reading, surveys, visiting
from ..plan import Hosts
from ..state import Reading, Scouting, State

_MOST_UNDECLARED_CLIENTS = 10


def run(host: Host, state: State) -> dict[str, Any]:
    plan = state.plan
    if host.name not in plan.hosts.candidates:
        return {}  # an earlier scout was fit
    visit = visiting.with_accounts(host, state, is_scout=True)
    state.add(visit, key=host.name)
    client, answer = state.discovery(host.name), state.get(Reading, "opening")
    with_daemons: Collection[str] = ()
    if client and answer and answer.host == host.name:
        joined = cluster.join_inventory(answer.cluster, reading.expected_of(state, host.name))
        state.add(Scouting(cluster.is_all_in_inventory(joined), answer.cluster["is_secured"]), key="scouting")
        surveys.hand_out(host, state, joined, client)
        with_daemons = {each["host"] for each in joined["daemons"]}
    if not any(each.unmet for each in visit.accounts.values()):
        _spare_other_candidates(plan.hosts, host.name, with_daemons)
        state.add(plan, key="plan")
    return {}


def _spare_other_candidates(hosts: Hosts, scout: str, with_daemons: Collection[str]) -> None:
    """Spares the later scouts. Without a group of clients, it also spares most workers the search for Hadoop."""
    later = set(hosts.scouts[hosts.scouts.index(scout) + 1 :])
    others = [] if hosts.clients else hosts.candidates[_MOST_UNDECLARED_CLIENTS:]
    spared = later | {name for name in others if hosts.lists_workers or name in with_daemons}
    hosts.candidates = [name for name in hosts.candidates if name not in spared]
    needed = {*hosts.expected.nodes, *(name for names in hosts.of_suites.values() for name in names)}
    hosts.involved = [name for name in hosts.involved if name not in later or name in needed]
