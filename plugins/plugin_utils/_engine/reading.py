"""Reads the cluster through the client, and builds the facts document from all that the run has learnt."""

from dataclasses import replace

from .._ansible.host import Host
from .._facts import document
from .._facts.cluster import Expected
from .._model.facts import Facts, Run
from .state import Daemons, Discovery, Reading, State, Visit


def ask(host: Host, client: Discovery) -> Reading:
    """Runs the module cluster_facts on the client. Raises HostError."""
    host.run_as(client.user)
    answer = host.module("cluster_facts", site=client.site, **host.settings.for_modules)
    return Reading(answer["ansible_facts"]["hadoop_cluster"])


def expected_of(state: State) -> Expected:
    expected = state.plan.hosts.expected
    names = {visit.host: visit.names for visit in state.all(Visit) if visit.names}
    return replace(expected, client=state.client, aliases=expected.aliases | names)


def facts_of(state: State, reading: Reading, client: Discovery) -> Facts:
    plan = state.plan
    surveys = [item for each in state.all(Daemons) if each.surveyed for item in each.items]
    surveys.sort(key=lambda survey: (survey["host"], survey["role"]))
    clocks = sorted((visit.clock for visit in state.all(Visit) if visit.clock), key=lambda clock: clock["host"])
    run = Run(
        host=client.host,
        client_version=client.exports.get("HADOOP_VERSION"),
        services=sorted(client.services),
        lists_workers=plan.hosts.lists_workers,
        baseline_path=str(plan.baseline_path),
        canary_folder=plan.canary_folder,
        listed_paths=plan.settings.baseline_paths,
        skip_tags=plan.settings.skip_tags,
        allows_failover=plan.settings.allow_failover,
    )
    return document.build(reading.cluster, expected_of(state), surveys, clocks, plan.baseline, run)
