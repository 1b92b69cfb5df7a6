"""Reads the cluster through the client, and builds the facts document from all that the run has learnt."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from .._ansible.host import Host
from .._facts import document, roster
from .._facts.cluster import Expected
from .._model.errors import HostError
from .._model.facts import Facts, Run, Worker
from .plan import BaselineUse
from .state import Daemons, Defaults, Discovery, Listing, Reading, ServiceSurveys, State, Visit


def ask(host: Host, client: Discovery) -> Reading:
    """Runs the module cluster_facts on the client. Raises HostError."""
    host.run_as(client.user)
    answer = host.module("cluster_facts", site=client.site, **host.settings.for_modules)
    return Reading(answer["ansible_facts"]["hadoop_cluster"], host.name)


def list_paths(host: Host, state: State, answer: Reading, client: Discovery) -> Listing:
    """Reads the metadata of the paths that the baseline has, or is to have."""
    plan = state.plan
    paths = state.baseline.listed_paths if state.baseline else []
    paths = plan.settings.baseline_paths if plan.choice.baseline_use is BaselineUse.TAKE else paths
    if not paths:
        return Listing([])
    if not plan.choice.reads_paths:
        return Listing(None, "no chosen suite compares them")
    if not any(each.get("state") == "active" for each in answer.cluster["hdfs"]["namenodes"]):
        return Listing(None, "no NameNode is active")
    host.run_as(client.user)
    host.activity = "reading the listed paths"
    try:
        return Listing(host.module("path_info", paths=paths, site=client.site, **host.settings.for_modules)["entries"])
    except HostError as problem:
        return Listing(None, host.settings.hidden.shown(str(problem)))


def expected_of(state: State, client: str) -> Expected:
    expected = state.plan.hosts.expected
    aliases = expected.aliases | {visit.host: visit.names for visit in state.all(Visit) if visit.names}
    before = state.baseline.facts if state.baseline else None
    return replace(
        expected,
        client=client,
        aliases=aliases,
        datanodes=expected.datanodes + _working(before["hdfs"]["datanodes"] if before else None, aliases),
        nodemanagers=expected.nodemanagers + _working(before["yarn"]["nodemanagers"] if before else None, aliases),
    )


def facts_of(state: State, reading: Reading, client: Discovery) -> Facts:
    plan, listing = state.plan, state.get(Listing, "listing") or Listing([])
    observed = document.Observed(
        reading.cluster,
        (item for each in state.each(Daemons) if each.surveyed for item in each.items),
        {each.key: each.properties for each in state.all(Defaults)},
        sorted((visit.clock for visit in state.all(Visit) if visit.clock), key=lambda clock: clock["host"]),
        listing.entries,
        next((each.by_service for each in state.all(ServiceSurveys)), {}),
        plan.canary_names,
    )
    run = Run(
        host=client.host,
        account=reading.cluster["account"],
        client_version=client.exports.get("HADOOP_VERSION"),
        services=sorted(client.services),
        lists_workers=plan.hosts.lists_workers,
        baseline_path=str(plan.baseline_path),
        canary_folder=plan.canary_folder,
        listed_paths=plan.settings.baseline_paths,
        paths_problem=listing.problem,
        expected_changes=plan.settings.expected_changes,
        skip_tags=plan.settings.skip_tags,
        nodes=plan.hosts.expected.nodes,
        allows_failover=plan.settings.allow_failover,
    )
    return document.build(observed, expected_of(state, state.client), state.baseline, run)


def _working(nodes: Sequence[Worker] | None, inventory: Collection[str]) -> list[str]:
    """The baseline may have been taken with another inventory, whose names for the hosts mean nothing now."""
    return [n["host"] if n["host"] in inventory else n["name"] for n in nodes or [] if n["condition"] == roster.OK]
