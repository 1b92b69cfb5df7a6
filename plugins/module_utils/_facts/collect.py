"""Asks the daemons that the client's configuration names, and then the workers that those know."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Dict, List, Optional
from urllib.parse import urlsplit

from .._hadoop import addresses, web
from .._hadoop.discovery import Client
from .._system import reach
from . import namenodes, queues, visits, worker_files, yarn

Facts = Dict[str, Any]


def collect(client: Client) -> Facts:
    with ThreadPoolExecutor(4) as pool:
        parts = {
            name: pool.submit(read, client)
            for name, read in (
                ("hdfs", namenodes.read),
                ("yarn", _yarn),
                ("history", _history),
                ("timeline", _timeline),
            )
        }
        facts: Facts = {name: part.result() for name, part in parts.items()}
    facts["worker_files"], listed = worker_files.read(client)
    facts["absent_workers"] = _unregistered(listed, "DataNode", facts["hdfs"]["datanodes"])
    facts["absent_workers"] += _unregistered(listed, "NodeManager", facts["yarn"]["nodemanagers"])
    facts["account"] = client.principal or client.user
    return dict(facts, certificates=_certificates(client, facts), is_secured=bool(client.principal or client.trusted))


def _unregistered(listed: List[Facts], role: str, nodes: Optional[List[Facts]]) -> List[Facts]:
    if nodes is None:
        return []
    nodes = [node for node in nodes if node.get("live", True) and node.get("state") not in ("LOST", "SHUTDOWN")]
    names = {worker_files.short_name(node["name"]) for node in nodes}
    known = {address for node in nodes for address in node.get("addresses", [])}
    known |= {str(node["address"]).rpartition(":")[0] for node in nodes}
    others = [each for each in listed if each["role"] == role and worker_files.short_name(each["name"]) not in names]
    others = visits.each(lambda each: dict(each, addresses=reach.resolve(each["name"])), others)
    return [each for each in others if known.isdisjoint(each["addresses"])]


def _certificates(client: Client, facts: Facts) -> List[Facts]:
    groups = [facts["hdfs"][key] for key in ("namenodes", "routers", "journalnodes", "datanodes")]
    groups += [facts["yarn"][key] for key in ("resourcemanagers", "nodemanagers")]
    groups += [[facts["hdfs"]["secondary"], facts["history"]]]
    servers = [each for group in groups for each in group or [] if each and (each["url"] or "").startswith("https:")]
    deadline = time.monotonic() + visits.WORKER_SECONDS

    def check(server: Facts) -> Facts:
        found = web.certificate(client, server["url"]) if time.monotonic() < deadline else {}
        return dict(found, name=server["name"], url=server["url"])

    return visits.each(check, [each for each in servers if each.get("answers", each.get("up"))])


def _yarn(client: Client) -> Facts:
    masters = addresses.resourcemanagers(client.conf)
    facts: Facts = {"nodemanagers": None, "queues": None}
    facts["resourcemanagers"] = visits.each(lambda master: visits.master(client, master, _resourcemanager), masters)
    with contextlib.suppress(web.WebError):
        for url in [each["url"] for each in facts["resourcemanagers"] if each.get("state") == "active"][:1]:
            nodes = web.get_json(client, url + "/ws/v1/cluster/nodes", 60)
            facts["nodemanagers"] = yarn.nodemanagers(nodes, urlsplit(url).scheme)
            facts["queues"] = queues.of_scheduler(web.get_json(client, url + "/ws/v1/cluster/scheduler", 30))
    visits.workers(client, facts["nodemanagers"] or [], "nodemanager")
    return facts


def _history(client: Client) -> Optional[Facts]:
    def read(client: Client, url: str) -> Facts:
        answer = web.get_json(client, url + "/ws/v1/history/info")
        return {"version": web.dig(answer, "historyInfo", "hadoopVersion") or answer.get("hadoopVersion")}

    master = addresses.history_server(client.conf)
    return None if master is None else visits.master(client, master, read)


def _timeline(client: Client) -> Optional[Facts]:
    master, conf = addresses.timeline_server(client.conf), client.conf
    if master is None:
        return None

    def read(client: Client, url: str) -> Facts:
        return {"version": web.get_json(client, url + master.service).get("timeline-service-version")}

    # The client asks it for a token before it submits, unless HTTP needs none.
    needs_token = conf.get("hadoop.security.authentication").lower() == "kerberos"
    needs_token &= conf.get("yarn.timeline-service.http-authentication.type") == "kerberos"
    needs_token &= not conf.enabled("yarn.timeline-service.client.best-effort")
    is_needed = "v1" in master.service and (needs_token or conf.enabled("mapreduce.job.emit-timeline-data"))
    return dict(visits.master(client, master._replace(service=""), read), is_needed=is_needed)


def _resourcemanager(client: Client, url: str) -> Facts:
    facts = yarn.resourcemanager(web.get_json(client, url + "/ws/v1/cluster/info"))
    return dict(facts, **yarn.settings(yarn.loaded_by(client, url), client.conf))
