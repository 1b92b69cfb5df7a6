"""Finds the cluster's NameNodes, and reads HDFS's facts from them."""

import contextlib
import time
from typing import Any, Dict, List, Optional, Tuple
from urllib.parse import quote, urlsplit

from .._hadoop import addresses, web
from .._hadoop.addresses import Master
from .._hadoop.discovery import Client
from .._system import reach
from . import daemons, hdfs, routers, visits

Facts = Dict[str, Any]
_BEAN = "Hadoop:service=NameNode,name="
_UPTIME = "java.lang:type=Runtime::Uptime"
_METRICS_SECONDS = 11  # a daemon refreshes its metrics every ten
_HEARTBEAT_READINGS, _HEARTBEAT_SECONDS = 10, 3


def read(client: Client) -> Facts:
    namenodes, gateways = _find(client)
    defaults = [each for each in namenodes if each["is_default"]]
    namenodes = hdfs.of_one_cluster(namenodes, defaults)
    journals = {master: each for each in namenodes for master in each.pop("journalnodes", [])}
    journalnodes = visits.each(lambda master: visits.master(client, master, _journalnode), list(journals))
    for journalnode, namenode in zip(journalnodes, journals.values()):
        journalnode.update(nameservice=namenode["service"], keeps_default_fs=namenode["is_default"])
    datanodes = hdfs.of_all_nameservices([(each, each.pop("datanodes", None)) for each in namenodes])
    visits.workers(client, datanodes or [], "datanode")

    is_alone = len(namenodes) == 1 and not gateways
    secondary = addresses.secondary_namenode(client.conf) if is_alone else None
    own = [each for each in defaults if each.get("state") == "active"]
    has_webhdfs = client.conf.get("dfs.webhdfs.enabled", "true").lower() == "true" and bool(defaults)
    webhdfs_url = own[0]["url"] + "/webhdfs/v1" if own and has_webhdfs else None
    takes_names = bool(webhdfs_url and client.principal) and _takes_names(client, str(webhdfs_url))
    # Behind a mount table, a path may mean another folder than it does on any one NameNode.
    is_direct = webhdfs_url and len(own) == 1 and own[0]["uri"] == client.default_fs.rstrip("/")
    named = client._replace(principal="") if takes_names else client
    return {
        "default_fs": client.default_fs,
        "replication": client.conf.number("dfs.replication", 3),
        "datanodes_to_append": hdfs.datanodes_to_append(client.conf),
        "namenodes": namenodes,
        "routers": gateways,
        "journalnodes": journalnodes,
        "is_pinned": any([each.pop("is_pinned") for each in namenodes]),  # noqa: C419
        "secondary": secondary and visits.master(client, secondary, _secondary),
        "datanodes": datanodes,
        "has_webhdfs": has_webhdfs,
        "webhdfs_url": webhdfs_url,
        "webhdfs_skips_kerberos": takes_names,
        "shared_folders": _shared_folders(named, str(webhdfs_url)) if is_direct else [] if webhdfs_url else None,
    }


def _find(client: Client) -> Tuple[List[Facts], List[Facts]]:
    """Reads the NameNodes that the client names. Where it names Routers, those and the NameNodes behind them."""
    masters = addresses.namenodes(client.conf)
    found = dict(zip(masters, visits.each(lambda master: _read(client, master), masters)))
    doubtful = [each for each in masters if found[each]["is_default"] and found[each].get("rpc_port") != each.rpc_port]
    answers = visits.each(lambda each: routers.read(client, each, found[each].get("is_router", False)), doubtful)
    answered = {master: answer for master, answer in zip(doubtful, answers) if answer}
    services = {master.service for master in answered}
    gateways = []
    for master in (each for each in doubtful if each.service in services):
        facts = {key: found[master][key] for key in ("name", "service", "id", "addresses")}
        # What answered at the web address that the client implies may be a NameNode on the same host.
        silent = {"url": addresses.router_url(client.conf, master), "problem": "the Router's web port does not answer"}
        own = (
            answered[master][0] if master in answered else dict(silent, up=reach.is_open(master.host, master.rpc_port))
        )
        gateways.append(dict(facts, **own))
        del found[master]
    behind = sorted({master for _, members in answered.values() for master in members})
    named = {master.service for master in found}
    unread = [master for master in behind if master.service not in named]
    found.update(zip(unread, visits.each(lambda master: _read(client, master), unread)))
    mounts = sorted({pair for each in gateways for pair in each.pop("mounts", [])})
    for master, facts in found.items():
        facts["mounts"] += [{"path": path, "target": own} for path, name, own in mounts if name == master.service]
        facts["is_hidden"] = master in unread
        facts["is_default"] |= any(master.service == each.service for each in behind)
        facts.pop("rpc_port", None)
        facts.pop("is_router", None)
    return list(found.values()), gateways


def _read(client: Client, master: Master) -> Facts:
    facts = visits.master(client, master, _namenode)
    name, is_known = addresses.known_as(client.conf, master), master.service in client.conf.names("dfs.nameservices")
    facts["is_default"], facts["is_ha"] = bool(name), facts.get("is_ha", bool(master.id))
    facts["is_ha"] |= bool(master.id) and is_known
    facts["is_pinned"] = bool(name) and facts["is_ha"] and name.lower() != master.service.lower()
    is_resolved = is_known and addresses.resolves(client.conf, master.service)
    facts["uri"] = "hdfs://" + (name or (master.service if is_resolved else f"{master.host}:{master.rpc_port}"))
    mounts = [(path, urlsplit(uri)) for path, uri in addresses.mounts(client.conf)]
    facts["mounts"] = [{"path": path, "target": uri.path or "/"} for path, uri in mounts if uri.netloc == name]
    return facts


def _namenode(client: Client, url: str) -> Facts:
    beans = {name: daemons.bean(client, url, qry=_BEAN + name) for name in hdfs.BEANS}
    if "federation" in beans["NameNodeInfo"].get("modelerType", ""):
        return {"is_router": True, "problem": f"{url} is a Router's, and its NameNodes could not be listed"}
    with contextlib.suppress(web.WebError):
        beans["ECBlockGroupsState"] = daemons.bean(client, url, qry=_BEAN + "ECBlockGroupsState")
    try:
        conf, conf_problem = daemons.loaded_configuration(client, url), ""
    except web.WebError as problem:
        conf, conf_problem = client.conf, str(problem)
    facts = hdfs.namenode(beans, conf, time.time())
    if facts["cluster_id"] is None:
        facts["problem"] = f"{url} has no NameNodeInfo yet; the NameNode may still be loading its image"
    host, scheme = str(urlsplit(url).hostname), urlsplit(url).scheme
    is_active = facts["state"] == "active"
    facts["controller_up"] = facts["controller_port"] and reach.listens(host, facts["controller_port"])
    facts["is_counting_blocks"] = is_active and _is_counting(client, url, beans["FSNamesystem"])
    is_behind = not is_active and (facts["edits_age"] or 0) > facts["edits_due"]
    facts["is_checkpointing"] = is_behind and _is_checkpointing(client, url)
    uptime = None
    with contextlib.suppress(web.WebError, KeyError):
        uptime = daemons.bean(client, url, get=_UPTIME)["Uptime"] / 1000

    def listed(info: Facts) -> Optional[List[Facts]]:
        return hdfs.datanodes(info, scheme, scheme == "https" or bool(client.principal), uptime)

    datanodes = listed(beans["NameNodeInfo"])
    for _ in range(_HEARTBEAT_READINGS if is_active else 0):
        if not any(_may_be_late(node, facts["silence_limit"]) for node in datanodes or []):
            break
        time.sleep(_HEARTBEAT_SECONDS)
        datanodes = listed(daemons.bean(client, url, qry=_BEAN + "NameNodeInfo"))
    return dict(facts, datanodes=datanodes, journalnodes=addresses.journalnodes(conf), conf_problem=conf_problem)


def _may_be_late(node: Facts, limit: int) -> bool:
    """Whether a silent DataNode may only have paused, as for its garbage collector."""
    return node["live"] and limit < (node["last_contact"] or 0) <= 3 * limit and reach.is_open_address(node["address"])


def _is_checkpointing(client: Client, url: str) -> bool:
    """Whether it is saving its image, during which it loads no edits. Only its threads' names tell."""
    with contextlib.suppress(web.WebError):
        return "FSImageSaver for " in web.get(client, url + "/stacks", accept="text/plain")
    return False


def _is_counting(client: Client, url: str, system: Facts) -> bool:
    """Whether the NameNode is still checking its blocks.

    The share stays below 1 for good if blocks were deleted meanwhile, so only a share that moves says so.
    """
    share = hdfs.counted_share(system)
    if share is None:
        return False
    time.sleep(_METRICS_SECONDS)
    return hdfs.counted_share(daemons.bean(client, url, qry=_BEAN + "FSNamesystem")) != share


def _journalnode(client: Client, url: str) -> Facts:
    version = daemons.bean(client, url, qry="Hadoop:service=JournalNode,name=JournalNodeInfo").get("Version")
    return {"version": version and version.partition(",")[0]}


def _secondary(client: Client, url: str) -> Facts:
    info = daemons.bean(client, url, qry="Hadoop:service=SecondaryNameNode,name=SecondaryNameNodeInfo")
    return {"version": info.get("SoftwareVersion")}


def _takes_names(client: Client, webhdfs_url: str) -> bool:
    """Whether WebHDFS believes a user name that comes without a ticket."""
    with contextlib.suppress(web.WebError):
        return bool(web.get(client._replace(principal=""), webhdfs_url + "/", op="GETFILESTATUS"))
    return False


def _shared_folders(client: Client, webhdfs_url: str) -> Optional[List[Facts]]:
    staging = client.conf.get("yarn.app.mapreduce.am.staging-dir")
    folders: List[Facts] = []
    for path in ["/tmp"] + ([staging] if staging.startswith("/tmp/") else []):
        try:
            status = web.get_json(client, webhdfs_url + quote(path), op="GETFILESTATUS")
            folders.append({"name": path, "mode": web.dig(status, "FileStatus", "permission")})
        except web.WebError as problem:
            if problem.status != 404:
                return folders or None
    return folders
