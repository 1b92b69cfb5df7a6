"""Turns a ResourceManager's REST answers into facts. A field that a release lacks is None."""

import contextlib
import re
from typing import Any, Dict, List, Optional

from .._hadoop import addresses
from .._hadoop.configuration import Configuration
from .._hadoop.discovery import Client
from .._hadoop.web import WebError, dig, items
from . import daemons

Facts = Dict[str, Any]
_GONE = ("LOST", "SHUTDOWN", "REBOOTED", "DECOMMISSIONED")
_PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption."


def resourcemanager(answer: Facts) -> Facts:
    state = dig(answer, "clusterInfo", "haState")
    store = dig(answer, "clusterInfo", "rmStateStoreName")
    return {
        "state": state and state.lower(),
        "version": dig(answer, "clusterInfo", "resourceManagerVersion"),
        "recovers_jobs": store and not store.endswith("NullRMStateStore"),
    }


def loaded_by(client: Client, url: str) -> Optional[Configuration]:
    with contextlib.suppress(WebError):
        return daemons.loaded_configuration(client, url)
    return None


def scheduling_of(client: Client) -> Facts:
    """The scheduler's settings, from the first ResourceManager that tells them."""
    loaded = (loaded_by(client, each.url) for each in addresses.resourcemanagers(client.conf))
    return dict(settings(next(filter(None, loaded), None), client.conf)["scheduling"])


def settings(loaded: Optional[Configuration], of_client: Configuration) -> Facts:
    """What a ResourceManager's loaded configuration says. `loaded` is None if that cannot be read."""
    switches = [f"yarn.resourcemanager.{name}.enabled" for name in ("recovery", "work-preserving-recovery")]
    conf = loaded or of_client
    minimum = conf.number("yarn.scheduler.minimum-allocation-mb", 1024)
    increment = conf.number("yarn.scheduler.increment-allocation-mb", 1024)
    is_fair = conf.get("yarn.resourcemanager.scheduler.class").endswith("FairScheduler")
    may_preempt = loaded is None or (is_fair and conf.enabled("yarn.scheduler.fair.preemption"))
    return {
        "preserves_work": loaded and all(map(loaded.enabled, switches)),
        "largest_container_mb": loaded and loaded.number("yarn.scheduler.maximum-allocation-mb", 8192),
        "scheduling": {
            "minimum_mb": minimum,
            "step_mb": conf.number("yarn.resource-types.memory-mb.increment-allocation", increment)
            if is_fair
            else minimum,
            "kill_wait_ms": conf.number(_PREEMPTION + "max_wait_before_kill", 15000),
            "monitor_interval_ms": conf.number(_PREEMPTION + "monitoring_interval", 3000),
            "fair_threshold": _fair_threshold(conf) if may_preempt else 1.0,
        },
    }


def _fair_threshold(conf: Configuration) -> float:
    """The share of the cluster in use above which the fair scheduler preempts."""
    try:
        return float(conf.get("yarn.scheduler.fair.preemption.cluster-utilization-threshold").rstrip("fF"))
    except ValueError:
        return 0.8


def nodemanagers(answer: Facts, scheme: str) -> Optional[List[Facts]]:
    if "nodes" not in answer:
        return None
    # A restart on another port leaves the old entry behind, at first as RUNNING and then as LOST.
    listed = sorted(items(answer, "nodes", "node"), key=lambda node: node.get("lastHealthUpdate", 0))
    present = {(n["nodeHostName"], n.get("nodeHTTPAddress")): n for n in listed if n.get("state") not in _GONE}
    hosts = {host for host, _ in present}
    gone = {n["nodeHostName"]: n for n in listed if n.get("state") in _GONE and n["nodeHostName"] not in hosts}
    return [_nodemanager(n, scheme) for n in sorted([*present.values(), *gone.values()], key=lambda n: n["id"])]


def _nodemanager(node: Facts, scheme: str) -> Facts:
    # It is "Healthy" until the first heartbeat.
    health = re.sub("^Healthy$", "", node.get("healthReport", "").strip())
    used, free = node.get("usedMemoryMB"), node.get("availMemoryMB")
    return {
        "name": node["nodeHostName"],
        "address": node["id"],
        "url": f"{scheme}://{node['nodeHTTPAddress']}" if node.get("nodeHTTPAddress") else None,
        "state": node.get("state"),
        "health": health,
        "free_mb": free,
        "failed_folders": sum(map(int, re.findall(r"(\d+)/\d+ \w+-dirs have errors", health))),
        "version": node.get("version"),
        "rack": node.get("rack"),
        "labels": items(node, "nodeLabels"),
        "memory_mb": None if used is None or free is None else used + free,
    }
