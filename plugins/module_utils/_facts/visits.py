"""Visits daemons: one master, or many workers side by side."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable, Dict, List

from .._hadoop import web
from .._hadoop.addresses import Master
from .._hadoop.discovery import Client
from .._system import reach
from . import daemons, hdfs

Facts = Dict[str, Any]
WORKER_SECONDS = 40  # for all workers together; what is not read by then stays unknown
_THREADS = 32
_JAVA = "java.lang:type=Runtime::SpecVersion"


def master(client: Client, daemon: Master, read: Callable[[Client, str], Facts]) -> Facts:
    """Reads one master daemon.

    A master is up if any of its ports answers. Its facts can still be unreadable, which is another matter.
    """
    facts: Facts = {"name": daemon.host, "service": daemon.service, "url": daemon.url, "up": True, "problem": None}
    facts["id"] = daemon.id
    try:
        facts.update(read(client, daemon.url))
    except web.WebError as problem:
        up = reach.is_open(daemon.host, daemon.rpc_port) or reach.is_open_address(daemon.url)
        facts["is_denied"] = problem.status in (401, 403)
        return dict(facts, up=up, problem=str(problem), addresses=reach.resolve(daemon.host))
    with contextlib.suppress(web.WebError):
        facts["java"] = daemons.java_release(daemons.bean(client, daemon.url, get=_JAVA))
    return dict(facts, addresses=reach.resolve(daemon.host))


def workers(client: Client, nodes: List[Facts], role: str) -> None:
    """Adds what only a worker itself can say. The NameNode and the ResourceManager miss a death for ten minutes."""
    deadline = time.monotonic() + WORKER_SECONDS
    queries = [{"get": _JAVA}]
    if role == "datanode":
        queries.append({"qry": "Hadoop:service=DataNode,name=DataNodeInfo*"})

    def visit_batch(batch: List[Facts]) -> None:
        asked = [node for node in batch if node["url"]]
        answers = web.get_each(client, [(node["url"] + "/jmx", query) for node in asked for query in queries], deadline)
        for position, node in enumerate(asked):
            own = answers[position * len(queries) : (position + 1) * len(queries)]
            node["java"] = daemons.java_release(daemons.first_bean(own[0]))
            if role == "datanode":
                node["storage_types"] = hdfs.storage_types(daemons.first_bean(own[1]))
            if any(own):
                node["answers"] = True
            elif time.monotonic() < deadline:
                node["answers"] = reach.is_open_address(node["address"]) or reach.is_open_address(node["url"])
        for node in batch:
            if time.monotonic() < deadline:
                node["addresses"] = reach.resolve(node["name"])

    each(visit_batch, [nodes[start::_THREADS] for start in range(min(_THREADS, len(nodes)))])


def each(function: Callable[[Any], Any], items: List[Any]) -> List[Any]:
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(function, items))
