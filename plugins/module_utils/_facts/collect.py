"""Asks the daemons that the client's configuration names, and then the workers that those know."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable, Dict, List, Optional
from urllib.parse import quote, urlsplit

from .._hadoop import addresses, applications, web
from .._hadoop.addresses import Master
from .._hadoop.configuration import Configuration
from .._hadoop.discovery import Client
from .._system import reach
from . import daemons, hdfs, worker_files, yarn

Facts = Dict[str, Any]
_THREADS = 32
_WORKER_SECONDS = 40  # for all workers together; what is not read by then stays unknown
_JAVA = "java.lang:type=Runtime::SpecVersion"
_UPTIME = "java.lang:type=Runtime::Uptime"
_METRICS_SECONDS = 11  # a daemon refreshes its metrics every ten


def collect(client: Client) -> Facts:
    with ThreadPoolExecutor(3) as pool:
        parts = {
            name: pool.submit(read, client) for name, read in (("hdfs", _hdfs), ("yarn", _yarn), ("history", _history))
        }
        facts: Facts = {name: part.result() for name, part in parts.items()}
    facts["worker_files"], listed = worker_files.read(client)
    facts["absent_workers"] = _unregistered(listed, "DataNode", facts["hdfs"]["datanodes"])
    facts["absent_workers"] += _unregistered(listed, "NodeManager", facts["yarn"]["nodemanagers"])
    return dict(facts, certificates=_certificates(client, facts), is_secured=bool(client.principal or client.trusted))


def _unregistered(listed: List[Facts], role: str, nodes: Optional[List[Facts]]) -> List[Facts]:
    if nodes is None:
        return []
    names = {worker_files.short_name(node["name"]) for node in nodes}
    known = {address for node in nodes for address in node.get("addresses", [])}
    known |= {str(node["address"]).rpartition(":")[0] for node in nodes}
    others = [each for each in listed if each["role"] == role and worker_files.short_name(each["name"]) not in names]
    others = _each(lambda each: dict(each, addresses=reach.resolve(each["name"])), others)
    return [each for each in others if known.isdisjoint(each["addresses"])]


def _certificates(client: Client, facts: Facts) -> List[Facts]:
    groups = [facts["hdfs"][key] for key in ("namenodes", "journalnodes", "datanodes")]
    groups += [facts["yarn"][key] for key in ("resourcemanagers", "nodemanagers")]
    groups += [[facts["hdfs"]["secondary"], facts["history"]]]
    servers = [each for group in groups for each in group or [] if each and (each["url"] or "").startswith("https:")]
    deadline = time.monotonic() + _WORKER_SECONDS

    def check(server: Facts) -> Facts:
        found = web.certificate(client, server["url"]) if time.monotonic() < deadline else {}
        return dict(found, name=server["name"], url=server["url"])

    return _each(check, [each for each in servers if each.get("answers", each.get("up"))])


def _hdfs(client: Client) -> Facts:
    masters = addresses.namenodes(client.conf)
    default_fs = urlsplit(client.default_fs)
    namenodes = _each(lambda master: _master(client, master, _namenode), masters)
    for master, namenode in zip(masters, namenodes):
        namenode["is_default"] = addresses.is_default(client.conf, master)
        namenode["is_ha"] = bool(master.id or namenode.get("is_ha"))
    defaults = [each for each in namenodes if each["is_default"]]
    namenodes = hdfs.of_one_cluster(namenodes, defaults)
    of_default = {master for each in defaults for master in each.get("journalnodes", [])}
    journals = list(dict.fromkeys(master for each in namenodes for master in each.pop("journalnodes", [])))
    journalnodes = _each(lambda m: dict(_master(client, m, _journalnode), keeps_default_fs=m in of_default), journals)
    by_address: Dict[Any, Facts] = {}
    listings = [each.pop("datanodes", None) for each in namenodes]
    active = [listing for each, listing in zip(namenodes, listings) if each.get("state") == "active"]
    # Federated NameNodes share their DataNodes. One that any of them has lost is down.
    for node in sorted((node for listing in active for node in listing or []), key=lambda node: not node["live"]):
        by_address[node["address"] or node["name"]] = node
    datanodes = list(by_address.values()) if active and None not in active else None
    _visit(client, datanodes or [], "datanode")

    secondary = addresses.secondary_namenode(client.conf) if len(namenodes) == 1 else None
    own = [each for each in defaults if each.get("state") == "active"]
    is_enabled = client.conf.get("dfs.webhdfs.enabled", "true").lower() == "true"
    has_webhdfs = is_enabled and bool(defaults)
    webhdfs_url = own[0]["url"] + "/webhdfs/v1" if own and has_webhdfs else None
    return {
        "default_fs": client.default_fs,
        "replication": client.conf.number("dfs.replication", 3),
        "datanodes_to_append": hdfs.datanodes_to_append(client.conf),
        "namenodes": namenodes,
        "journalnodes": journalnodes,
        "is_pinned": any(each.get("is_ha") and each["service"].lower() != default_fs.hostname for each in defaults),
        "secondary": secondary and _master(client, secondary, _secondary),
        "datanodes": datanodes,
        "has_webhdfs": has_webhdfs,
        "webhdfs_url": webhdfs_url,
        "shared_folders": webhdfs_url and _shared_folders(client, webhdfs_url),
    }


def _yarn(client: Client) -> Facts:
    masters = addresses.resourcemanagers(client.conf)
    facts: Facts = {"nodemanagers": None, "queues": None}
    facts["resourcemanagers"] = _each(lambda master: _master(client, master, _resourcemanager), masters)
    with contextlib.suppress(web.WebError):
        if any(each.get("state") == "active" for each in facts["resourcemanagers"]):
            scheme = urlsplit(masters[0].url).scheme
            facts["nodemanagers"] = yarn.nodemanagers(applications.ask_resourcemanager(client, "nodes"), scheme)
            facts["queues"] = yarn.queues(applications.ask_resourcemanager(client, "scheduler"))
    _visit(client, facts["nodemanagers"] or [], "nodemanager")
    return facts


def _history(client: Client) -> Optional[Facts]:
    def read(client: Client, url: str) -> Facts:
        answer = web.get_json(client, url + "/ws/v1/history/info")
        return {"version": web.dig(answer, "historyInfo", "hadoopVersion") or answer.get("hadoopVersion")}

    master = addresses.history_server(client.conf)
    return None if master is None else _master(client, master, read)


def _master(client: Client, master: Master, read: Callable[[Client, str], Facts]) -> Facts:
    """Reads one master daemon.

    A master is up if any of its ports answers. Its facts can still be unreadable, which is another matter.
    """
    facts: Facts = {"name": master.host, "service": master.service, "url": master.url, "up": True, "problem": None}
    facts["id"] = master.id
    try:
        facts.update(read(client, master.url))
    except web.WebError as problem:
        up = reach.is_open(master.host, master.rpc_port) or reach.is_open_address(master.url)
        return dict(facts, up=up, problem=str(problem), addresses=reach.resolve(master.host))
    with contextlib.suppress(web.WebError):
        facts["java"] = daemons.java_release(daemons.bean(client, master.url, get=_JAVA))
    return dict(facts, addresses=reach.resolve(master.host))


def _namenode(client: Client, url: str) -> Facts:
    beans = {name: daemons.bean(client, url, qry="Hadoop:service=NameNode,name=" + name) for name in hdfs.BEANS}
    try:
        loaded = daemons.loaded_properties(client, url)
        conf, conf_problem = Configuration({name: each.value for name, each in loaded.items()}, {}, {}), ""
    except web.WebError as problem:
        conf, conf_problem = client.conf, str(problem)
    facts = hdfs.namenode(beans, conf, time.time())
    if facts["cluster_id"] is None:
        facts["problem"] = f"{url} has no NameNodeInfo yet; the NameNode may still be loading its image"
    host, scheme = str(urlsplit(url).hostname), urlsplit(url).scheme
    facts["controller_up"] = facts["controller_port"] and reach.listens(host, facts["controller_port"])
    facts["is_counting_blocks"] = facts["state"] == "active" and _is_counting(client, url, beans["FSNamesystem"])
    uptime = None
    with contextlib.suppress(web.WebError, KeyError):
        uptime = daemons.bean(client, url, get=_UPTIME)["Uptime"] / 1000
    datanodes = hdfs.datanodes(beans["NameNodeInfo"], scheme, scheme == "https" or bool(client.principal), uptime)
    return dict(facts, datanodes=datanodes, journalnodes=addresses.journalnodes(conf), conf_problem=conf_problem)


def _is_counting(client: Client, url: str, system: Facts) -> bool:
    """Whether the NameNode is still checking its blocks.

    The share stays below 1 for good if blocks were deleted meanwhile, so only a share that moves says so.
    """
    share = hdfs.counted_share(system)
    if share is None:
        return False
    time.sleep(_METRICS_SECONDS)
    return hdfs.counted_share(daemons.bean(client, url, qry="Hadoop:service=NameNode,name=FSNamesystem")) != share


def _journalnode(client: Client, url: str) -> Facts:
    version = daemons.bean(client, url, qry="Hadoop:service=JournalNode,name=JournalNodeInfo").get("Version")
    return {"version": version and version.partition(",")[0]}


def _secondary(client: Client, url: str) -> Facts:
    info = daemons.bean(client, url, qry="Hadoop:service=SecondaryNameNode,name=SecondaryNameNodeInfo")
    return {"version": info.get("SoftwareVersion")}


def _resourcemanager(client: Client, url: str) -> Facts:
    facts, conf = yarn.resourcemanager(web.get_json(client, url + "/ws/v1/cluster/info")), None
    with contextlib.suppress(web.WebError):
        conf = Configuration(
            {name: each.value for name, each in daemons.loaded_properties(client, url).items()}, {}, {}
        )
    return dict(facts, **yarn.settings(conf, client.conf))


def _shared_folders(client: Client, webhdfs_url: str) -> Optional[List[Facts]]:
    staging = client.conf.get("yarn.app.mapreduce.am.staging-dir")
    folders = []
    for path in ["/tmp"] + ([staging] if staging.startswith("/tmp/") else []):
        with contextlib.suppress(web.WebError):
            mode = web.dig(
                web.get_json(client, webhdfs_url + quote(path), op="GETFILESTATUS"), "FileStatus", "permission"
            )
            folders.append({"name": path, "mode": mode})
    return folders or None


def _visit(client: Client, nodes: List[Facts], role: str) -> None:
    """Adds what only a worker itself can say. The NameNode and the ResourceManager miss a death for ten minutes."""
    deadline = time.monotonic() + _WORKER_SECONDS
    queries = [{"get": _JAVA}]
    if role == "datanode":
        queries.append({"qry": "Hadoop:service=DataNode,name=DataNodeInfo*"})

    def visit(batch: List[Facts]) -> None:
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

    _each(visit, [nodes[start::_THREADS] for start in range(min(_THREADS, len(nodes)))])


def _each(function: Callable[[Any], Any], items: List[Any]) -> List[Any]:
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(function, items))
