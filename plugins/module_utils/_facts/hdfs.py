"""Turns a NameNode's JMX beans into facts. A field that a release lacks is None."""

import json
import re
from typing import Any, Dict, List, Optional, Tuple

from .._hadoop.configuration import Configuration

Facts = Dict[str, Any]
BEANS = ("NameNodeInfo", "FSNamesystem", "NameNodeStatus")


def namenode(beans: Dict[str, Facts], conf: Configuration, now: float) -> Facts:
    """The facts of one NameNode, from its beans and its own configuration."""
    info, system, status = (beans.get(name, {}) for name in BEANS)
    folders, journals = _embedded(info, "NameDirStatuses"), _embedded(info, "NameJournalStatus")
    port = str(status.get("HostAndPort")).rpartition(":")[2]
    used, free = info.get("Used"), info.get("Free")
    # A NameNode that has only just started cannot have been checkpointed yet.
    last_checkpoint = system.get("LastCheckpointTime")
    since = None if last_checkpoint is None else max(last_checkpoint, info.get("NNStartedTimeInMillis", 0))
    period = conf.seconds("dfs.namenode.checkpoint.period", 3600)
    check_period = conf.seconds("dfs.namenode.checkpoint.check.period", 60)
    return {
        "state": status.get("State") or system.get("tag.HAState"),
        "rpc_port": int(port) if port.isdigit() else None,
        "version": info.get("SoftwareVersion"),
        "cluster_id": info.get("ClusterId"),
        "nameservices": conf.names("dfs.internal.nameservices") or conf.names("dfs.nameservices"),
        "block_pool": info.get("BlockPoolId"),
        "safe_mode": info.get("Safemode"),
        "safe_mode_reason": re.sub(r'^Safe mode is ON\. | ?Use "hdfs dfsadmin.*', "", info.get("Safemode") or ""),
        "rollback_possible": _rollback_possible(info),
        "lacks_rollback_image": _lacks_rollback_image(info),
        "include_file": conf.get("dfs.hosts"),
        "files": system.get("FilesTotal"),
        "blocks": system.get("BlocksTotal"),
        "striped_blocks": beans.get("ECBlockGroupsState", {}).get("TotalECBlockGroups") or 0,
        "missing_blocks": system.get("MissingBlocks"),
        "corrupt_blocks": system.get("CorruptBlocks"),
        "under_replicated_blocks": system.get("UnderReplicatedBlocks"),
        "damaged_files": (_embedded(info, "CorruptFiles") or [])[:3],
        "capacity": info.get("Total"),
        "used_percent": None if used is None or free is None else round(100 * used / max(1, used + free), 1),
        "failed_name_folders": None if folders is None else sorted(folders.get("failed", {})),
        "disabled_journals": journals and [each["manager"] for each in journals if each.get("disabled") == "true"],
        "checkpoint_age": None if since is None else max(0, round(now - since / 1000)),
        "checkpoint_due": round(period + check_period),
        "transactions_since_checkpoint": system.get("TransactionsSinceLastCheckpoint"),
        "transactions_due": conf.number("dfs.namenode.checkpoint.txns", 1000000),
        "is_ha": bool(conf.get("dfs.ha.namenode.id")),
        "transaction": _number((_embedded(info, "JournalTransactionInfo") or {}).get("LastAppliedOrWrittenTxId")),
        "edits_age": _number(system.get("MillisSinceLastLoadedEdits"), 1000),
        "edits_due": round(conf.seconds("dfs.ha.log-roll.period", 120) + conf.seconds("dfs.ha.tail-edits.period", 60)),
        "live_datanodes": None if "LiveNodes" not in info else len(_embedded(info, "LiveNodes") or {}),
        "controller_port": None if status.get("State") == "observer" else _controller_port(conf),
        "silence_limit": max(30, round(10 * conf.seconds("dfs.heartbeat.interval", 3))),
    }


def datanodes_to_append(conf: Configuration) -> int:
    """How many DataNodes the client insists on when it appends, by its policy for replacing one that is lacking."""
    prefix = "dfs.client.block.write.replace-datanode-on-failure."
    replication, policy = conf.number("dfs.replication", 3), conf.get(prefix + "policy", "DEFAULT").upper()
    is_lenient = conf.get(prefix + "enable").lower() == "false" or conf.enabled(prefix + "best-effort")
    if is_lenient or not (policy == "ALWAYS" or (policy == "DEFAULT" and replication >= 3)):
        return 1
    return min(replication, conf.number(prefix + "min-replication", 0) or replication)


def of_one_cluster(namenodes: List[Facts], default: List[Facts]) -> List[Facts]:
    """Leaves out the NameNodes of other clusters.

    A client often knows other clusters too, for copying. `default` are the default file system's NameNodes.
    """
    own = next((each for each in default if each.get("cluster_id")), None)
    if own is None:
        return namenodes
    foreign = {each["service"] for each in namenodes if each.get("cluster_id") not in (None, own["cluster_id"])}
    federated = {each["service"] for each in namenodes if each.get("cluster_id") == own["cluster_id"]}
    services = {*(each["service"] for each in default), *federated, *(set(own["nameservices"]) - foreign)}
    return [each for each in namenodes if each["service"] in services]


def of_all_nameservices(listings: List[Tuple[Facts, Optional[List[Facts]]]]) -> Optional[List[Facts]]:
    """Joins the DataNodes that each NameNode lists. One that any active NameNode has lost is down."""
    active = [(namenode, nodes) for namenode, nodes in listings if namenode.get("state") == "active"]
    if not active or any(nodes is None for _, nodes in active):
        return None
    entries = [(namenode, node) for namenode, nodes in active for node in nodes or []]
    # A shared include file lists a DataNode in every nameservice, whichever it serves.
    live = {node["address"] for _, node in entries if node["live"]}
    entries = [pair for pair in entries if not (pair[1].get("is_only_listed") and pair[1]["address"] in live)]
    joined: Dict[str, Facts] = {}
    for namenode, node in sorted(entries, key=lambda pair: (not pair[1]["live"], pair[1]["last_contact"] or 0)):
        served = joined.get(node["address"] or node["name"], {}).get("nameservices", [])
        joined[node["address"] or node["name"]] = dict(node, nameservices=sorted([*served, namenode["service"]]))
    return sorted(joined.values(), key=lambda node: (not node["live"], node["name"]))


def counted_share(system: Facts) -> Optional[float]:
    """How far the NameNode is in checking its blocks. It gives 0 if it had none to check."""
    share = system.get("ReconstructionQueuesInitProgress")
    return share if isinstance(share, float) and 0 < share < 0.999 else None


def datanodes(info: Facts, scheme: str, by_name: bool, uptime: Optional[float]) -> Optional[List[Facts]]:
    """The facts of each DataNode that a NameNode lists.

    Certificates and Kerberos principals have names and not addresses, so their URLs must be `by_name`. The NameNode
    dates what has never happened from its host's boot, which is longer ago than its `uptime`.
    """
    live, dead = _embedded(info, "LiveNodes"), _embedded(info, "DeadNodes")
    if live is None or dead is None:
        return None
    nodes = []
    for name, node in sorted(live.items()):
        minutes = node.get("lastBlockReport")
        has_reported = None if uptime is None or minutes is None else minutes * 60 <= uptime
        nodes.append(dict(_datanode(name, node, True, scheme, by_name), has_reported=has_reported))
    for name, node in sorted(dead.items()):
        is_only_listed = uptime is not None and node.get("lastContact", 0) > uptime
        nodes.append(dict(_datanode(name, node, False, scheme, by_name), is_only_listed=is_only_listed))
    return nodes


def storage_types(datanode_info: Facts) -> Optional[List[str]]:
    kinds = {volume.get("storageType") for volume in (_embedded(datanode_info, "VolumeInfo") or {}).values()}
    return sorted(kinds) if kinds and None not in kinds else None


def _datanode(name: str, node: Facts, live: bool, scheme: str, by_name: bool) -> Facts:
    web = node.get("infoSecureAddr" if scheme == "https" else "infoAddr")
    name = name.rpartition(":")[0] or name
    web = f"{name}:{web.rpartition(':')[2]}" if web and by_name else web
    return {
        "name": name,
        "address": node.get("xferaddr"),
        "url": web and f"{scheme}://{web}",
        "live": live,
        "admin_state": node.get("adminState") or ("Decommissioned" if node.get("decommissioned") else "In Service"),
        "last_contact": node.get("lastContact"),
        "version": node.get("version"),
        "rack": node.get("location"),
        "capacity": node.get("capacity"),
        "remaining": node.get("remaining"),
        "failed_volumes": node.get("volfails"),
        "failed_folders": node.get("failedStorageIDs", []),
    }


def _controller_port(conf: Configuration) -> Optional[int]:
    is_automatic = conf.get("dfs.ha.namenode.id") and conf.enabled("dfs.ha.automatic-failover.enabled")
    return conf.number("dfs.ha.zkfc.port", 8019) if is_automatic else None


def _number(value: Any, unit: int = 1) -> Optional[int]:
    return None if value is None else int(value) // unit


def _rolling_upgrade(info: Facts) -> Facts:
    rolling = info.get("RollingUpgradeStatus")
    return rolling if isinstance(rolling, dict) and not rolling.get("finalizeTime") else {}


def _lacks_rollback_image(info: Facts) -> bool:
    return _rolling_upgrade(info).get("createdRollbackImages") is False


def _rollback_possible(info: Facts) -> Optional[bool]:
    if _rolling_upgrade(info):
        return not _lacks_rollback_image(info)
    return None if "UpgradeFinalized" not in info else not info["UpgradeFinalized"]


def _embedded(bean: Facts, key: str) -> Any:
    """Parses an attribute that is JSON inside a string."""
    try:
        return json.loads(bean[key])
    except (KeyError, TypeError, ValueError):
        return None
