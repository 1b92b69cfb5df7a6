"""Joins what the daemons said with the inventory, and works out the state of each."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from . import roster
from .names import Names, is_loopback

Record = dict[str, Any]
WORKERS = ("DataNode", "NodeManager")
USUAL_UNDER_REPLICATED = 10  # a running job asks for ten replicas of its files, which a small cluster cannot give
_LONGEST_CHECKPOINT = 3600


@dataclass
class Expected:
    """What the inventory and the variables say that the cluster should be."""

    client: str
    aliases: dict[str, list[str]]
    datanodes: list[str] = field(default_factory=list)
    nodemanagers: list[str] = field(default_factory=list)
    declared_down: list[str] = field(default_factory=list)
    version: str = ""
    per_host_properties: list[str] = field(default_factory=list)
    nodes: list[str] = field(default_factory=list)  # the only hosts whose workers are to be proved
    has_yarn: bool = True  # whether that includes their NodeManagers


def join_inventory(cluster: Record, expected: Expected) -> Record:
    hdfs, yarn = dict(cluster["hdfs"]), dict(cluster["yarn"])
    masters = hdfs["namenodes"] or yarn["resourcemanagers"]
    on_one_machine = all(is_loopback(address) for master in masters for address in master["addresses"] or [""])
    aliases = {
        host: [name for name in names if not is_loopback(name)]
        + (["localhost", "127.0.0.1"] if on_one_machine and host == expected.client else [])
        for host, names in expected.aliases.items()
    }
    chosen = set(expected.nodes)
    known = roster.Roster(Names(aliases), expected.declared_down, on_one_machine, chosen)

    def master(daemon: Record | None, role: str) -> Any:
        return daemon and {k: v for k, v in known.label(daemon).items() if k != "is_denied"} | {"role": role}

    hdfs["namenodes"] = [master(each, "NameNode") for each in hdfs["namenodes"]]
    hdfs["routers"] = [master(each, "Router") for each in hdfs["routers"]]
    hdfs["journalnodes"] = [master(each, "JournalNode") for each in hdfs["journalnodes"]]
    hdfs["secondary"] = master(hdfs["secondary"], "SecondaryNameNode")
    hdfs["active"] = [each for each in hdfs["namenodes"] if each.get("state") == "active"]
    hdfs["standbys"] = [
        _standby(each, active)
        for each in hdfs["namenodes"]
        for active in hdfs["active"]
        if each["service"] == active["service"] and each["up"] and each.get("state") != "active"
    ]
    hdfs["default_pair"] = _default_pair(hdfs)
    services = dict.fromkeys(each["service"] for each in hdfs["namenodes"])
    hdfs["nameservices"] = [_service([each for each in hdfs["namenodes"] if each["service"] == s]) for s in services]
    limit = max((each["silence_limit"] for each in hdfs["active"]), default=30)
    hdfs["datanodes"] = known.workers(
        "DataNode", hdfs["datanodes"], expected.datanodes, lambda node: roster.datanode_condition(node, limit)
    )
    _mark_block_takers(hdfs["datanodes"] or [])
    _mark_unserved(hdfs["datanodes"] or [])
    for each in hdfs["active"]:
        each["checkpoint_is_late"] = _checkpoint_is_late(each)
        each["usual_under_replicated"] = max(USUAL_UNDER_REPLICATED, (each["blocks"] or 0) // 100)

    yarn["resourcemanagers"] = [master(each, "ResourceManager") for each in yarn["resourcemanagers"]]
    yarn["service"] = _service(yarn["resourcemanagers"])
    yarn["nodemanagers"] = known.workers(
        "NodeManager", yarn["nodemanagers"], expected.nodemanagers, roster.nodemanager_condition
    )
    for node in (hdfs["datanodes"] or []) + (yarn["nodemanagers"] or []):
        is_left_out = node["role"] == "NodeManager" and not expected.has_yarn
        node["is_chosen"] = not chosen or (node["host"] in chosen and not is_left_out)
    facts = {"hdfs": hdfs, "yarn": yarn, "history": master(cluster["history"], "JobHistoryServer")}
    facts["timeline"] = master(cluster["timeline"], "timeline server")
    facts["certificates"] = list(map(known.label, cluster["certificates"]))
    absent = cluster["absent_workers"] + [
        {"name": node["name"], "role": role, "file": "the include file", "addresses": node.get("addresses", [])}
        for role, nodes in (
            ("DataNode", cluster["hdfs"]["datanodes"]),
            ("NodeManager", cluster["yarn"]["nodemanagers"]),
        )
        for node in nodes or []
        if roster.is_only_listed(node)
    ]
    return facts | {
        "daemons": _daemons(facts, expected.version, chosen),
        "worker_files": cluster["worker_files"],
        "absent_workers": known.unexpected(absent, (hdfs["datanodes"] or []) + (yarn["nodemanagers"] or [])),
    }


def is_all_in_inventory(joined: Record) -> bool:
    """Whether the inventory has the host of everything that a reading names, whether it runs or not."""
    hdfs, yarn = joined["hdfs"], joined["yarn"]
    named = [hdfs["secondary"], joined["history"], joined["timeline"], *yarn["resourcemanagers"]]
    named += [each for key in ("namenodes", "routers", "journalnodes", "datanodes") for each in hdfs[key] or []]
    named += yarn["nodemanagers"] or []
    return all(each["in_inventory"] for each in named if each) and not joined["absent_workers"]


def to_survey(joined: Record) -> list[Record]:
    """The running daemons, less the workers that are not to be proved."""
    workers = (joined["hdfs"]["datanodes"] or []) + (joined["yarn"]["nodemanagers"] or [])
    others = {(each["host"], each["role"]) for each in workers if not each["is_chosen"]}
    return [each for each in joined["daemons"] if (each["host"], each["role"]) not in others]


def _service(members: list[Record]) -> Record:
    """How many masters are active. That is unknown while none is seen to be, and one that is up cannot be read."""
    active = sum(each.get("state") == "active" for each in members)
    unreadable = [each for each in members if each["up"] and each.get("state") is None]
    states = [
        f"the {each['role']} on {each['host']} " + (f"is {each.get('state')}" if each["up"] else "does not answer")
        for each in members
    ]
    return {
        "name": members[0]["service"],
        "host": members[0]["host"] if len(members) == 1 else "",
        "active": None if unreadable and not active else active,
        "detail": "; ".join(states),
        "problem": next((each["problem"] for each in members if each["problem"]), None),
    }


def _standby(standby: Record, active: Record) -> Record:
    """Adds `unready`, which says why it could not take over now. That is empty if it could, and absent if unknown."""
    wanted = ("state", "safe_mode", "transaction", "edits_age", "live_datanodes")
    if any(each.get(key) is None for each in (standby, active) for key in wanted):
        return standby
    lag = active["transaction"] - standby["transaction"]
    reasons = []
    if standby["state"] not in ("standby", "observer"):
        reasons.append(f"is {standby['state']}")
    if standby["safe_mode"]:
        reasons.append(f"is in safe mode: {standby['safe_mode_reason']}")
    # It reads only finished segments of the journal, so it is always a little behind. While it saves a checkpoint, and
    # until its next turn after that, it reads none.
    is_excused = standby.get("is_checkpointing") or _has_just_checkpointed(standby)
    if lag > 0 and standby["edits_age"] > 3 * standby["edits_due"] + (_LONGEST_CHECKPOINT if is_excused else 0):
        reasons.append(f"is {lag} transactions behind, and has loaded none for {standby['edits_age']} s")
    if standby["live_datanodes"] < active["live_datanodes"]:
        reasons.append(f"knows {standby['live_datanodes']} of the {active['live_datanodes']} live DataNodes")
    return standby | {"unready": "; ".join(reasons)}


def _has_just_checkpointed(standby: Record) -> bool:
    return standby["checkpoint_age"] is not None and standby["checkpoint_age"] <= standby["edits_due"]


def _default_pair(hdfs: Record) -> Record:
    """The ids of the default file system's active NameNode, and of a standby that could take over."""
    service = urlsplit(hdfs["default_fs"]).netloc
    active = [each["id"] for each in hdfs["active"] if each["service"] == service]
    ready = [each for each in hdfs["standbys"] if each.get("unready") == "" and each["state"] == "standby"]
    standbys = [each["id"] for each in ready if each["service"] == service]
    return {"service": service, "active": next(iter(active), None), "standby": next(iter(standbys), None)}


def _mark_block_takers(datanodes: list[Record]) -> None:
    """Marks the DataNodes that can get new blocks.

    New blocks go to disks, unless the cluster has none and so must have another storage policy.
    """
    kinds = {kind for node in datanodes for kind in node.get("storage_types") or []}
    usual = "SSD" if "SSD" in kinds and "DISK" not in kinds else "DISK"
    for node in datanodes:
        node["takes_blocks"] = usual in (node.get("storage_types") or [usual])


def _mark_unserved(datanodes: list[Record]) -> None:
    """Names, for each DataNode, the nameservices that a peer serves beside one of its own, and it does not."""
    working = [node for node in datanodes if node["condition"] == roster.OK]
    kinds = {frozenset(node["nameservices"]) for node in working}
    for node in working:
        own = set(node["nameservices"])
        node["unserved"] = sorted({name for kind in kinds if kind > own for name in kind} - own)


def _checkpoint_is_late(namenode: Record) -> bool | None:
    age, transactions = namenode["checkpoint_age"], namenode["transactions_since_checkpoint"]
    if age is None or transactions is None:
        return None
    due = namenode["checkpoint_due"]
    return bool(age > 3 * due or (age > due and transactions > 3 * namenode["transactions_due"]))


def _daemons(facts: Record, expected_version: str, chosen: set[str]) -> list[Record]:
    """The daemons that are running, each with the version and the Java that it should have.

    Only those on the chosen hosts are held to any. A rolling upgrade moves the masters first, so a chosen worker should
    by default have those of its master.
    """
    hdfs, yarn = facts["hdfs"], facts["yarn"]
    masters = [
        *hdfs["namenodes"],
        hdfs["secondary"],
        *hdfs["journalnodes"],
        *yarn["resourcemanagers"],
        facts["history"],
    ]
    workers = [*(hdfs["datanodes"] or []), *(yarn["nodemanagers"] or [])]
    running = [each for each in masters if each and each["up"]]
    running += [each for each in workers if each["condition"] == roster.OK]
    usual = {key: _commonest([each.get(key) for each in running]) for key in ("version", "java")}
    leaders = {"DataNode": hdfs["active"], "NodeManager": [m for m in yarn["resourcemanagers"] if m["up"]]}

    def wanted(daemon: Record, key: str) -> str | None:
        if chosen and not daemon.get("is_chosen", daemon["host"] in chosen):
            return daemon.get(key)
        if key == "version" and expected_version:
            return expected_version
        if chosen:
            return _commonest([each.get(key) for each in leaders.get(daemon["role"], [])]) or daemon.get(key)
        return usual[key]

    return [
        {
            "host": each["host"],
            "name": each["role"],
            "role": each["role"],
            "url": each["url"],
            "problem": each.get("problem"),
            "version": each.get("version"),
            "wanted_version": (version := wanted(each, "version")),
            "version_is_right": each.get("version") and each["version"] == version,
            "java": each.get("java"),
            "usual_java": (java := wanted(each, "java")),
            "java_is_usual": each.get("java") and each["java"] == java,
        }
        for each in running
    ]


def _commonest(values: list[str | None]) -> str | None:
    """The most frequent value. A tie goes to the first, which is a NameNode's."""
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), None)
