"""The stage in which the client reads the cluster's facts, and finds out which daemons each host has."""

import contextlib
from collections import defaultdict
from dataclasses import replace
from typing import Any

from ..._ansible.host import Host, HostError
from ..._facts import document
from ..._formats.loading import PREFLIGHT
from ..._model.results import Finding, Status, TestResult
from ..._steps.requirements import CLIENT
from .. import preflight
from ..progress import Progress
from ..state import Daemons, Discovery, Reading, State

READABLE = "the cluster's facts can be read"


def run(host: Host, state: State) -> dict[str, Any]:
    client = state.get(Discovery, state.client)
    if not state.plan.uses_facts or not client or preflight.blocker(frozenset([CLIENT]), client.blocked):
        return {}
    try:
        reading = ask_cluster(host, client)
    except HostError as problem:
        with Progress(state) as progress:
            progress.ended(TestResult(PREFLIGHT, READABLE, host.name, [Finding(Status.ERROR, str(problem))]))
        return {}
    state.add(reading)
    on_host = defaultdict(list, {name: [{"role": "client"}] for name in state.plan.clients})
    for daemon in document.join_inventory(reading.cluster, expected_of(state))["daemons"]:
        on_host[daemon["host"]].append({"role": daemon["role"], "url": daemon["url"]})
    surveyed = {name: on_host[name] for name in state.plan.involved if name in on_host}
    if reading.cluster["is_secured"] and client.settings:
        # Only the client is sure to have a ticket and a trust store.
        asked = [each for daemons in surveyed.values() for each in daemons if each["role"] != "client"]
        with contextlib.suppress(HostError):  # each host then asks for itself
            arguments = client.settings.for_modules | {"daemons": asked, "salt": state.plan.salt, "only_ask": True}
            for daemon, answer in zip(asked, host.module("daemon_info", **arguments)["daemons"], strict=True):
                daemon["running"] = answer["running"]
    for name, daemons in surveyed.items():
        state.add(Daemons(daemons), key=name)
    return {}


def ask_cluster(host: Host, client: Discovery) -> Reading:
    arguments = client.settings.for_modules if client.settings else {}
    return Reading(host.module("cluster_facts", **arguments)["ansible_facts"]["hadoop_cluster"])


def expected_of(state: State) -> document.Expected:
    names = {each.host: each.names for each in state.all(Discovery)}
    return replace(state.plan.expected, client=state.client, aliases=state.plan.expected.aliases | names)
