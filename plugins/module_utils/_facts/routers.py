"""Routers, which a client takes for NameNodes. Each lists the real ones."""

import json
from typing import Any, Dict, List, Optional, Tuple

from .._hadoop import addresses, web
from .._hadoop.addresses import Master
from .._hadoop.discovery import Client
from . import daemons

Facts = Dict[str, Any]


def read(client: Client, master: Master, is_at_its_url: bool) -> Optional[Tuple[Facts, List[Master]]]:
    """The facts of the Router at this address, and the NameNodes behind it. None if no Router is there."""
    url = master.url if is_at_its_url else addresses.router_url(client.conf, master)
    try:
        own = daemons.bean(client, url, qry="Hadoop:service=Router,name=Router")
        # Another Router may share the host with the NameNode that was meant.
        if not own or not (is_at_its_url or str(own.get("RouterId")).endswith(f":{master.rpc_port}")):
            return None
        listed = daemons.bean(client, url, get="Hadoop:service=Router,name=FederationState::Namenodes")
        table = daemons.bean(client, url, get="Hadoop:service=Router,name=FederationState::MountTable")
    except web.WebError:
        return None
    facts: Facts = {"url": url, "up": True, "problem": None, "safe_mode": own.get("Safemode")}
    mounts = json.loads(table.get("MountTable") or "[]")
    facts["mounts"] = [pair for each in mounts for pair in _destinations(each)]
    members = json.loads(listed.get("Namenodes") or "{}").values()
    return dict(facts, version=str(own.get("Version")).partition(",")[0]), sorted(set(map(_namenode, members)))


def _destinations(mount: Facts) -> List[Tuple[str, str, str]]:
    """An entry's path, with each nameservice and folder that it leads to."""
    paths = str(mount.get("path", "")).split(",")
    services = str(mount.get("nameserviceId", "")).split(",")
    return [(mount["sourcePath"], service, path) for service in services for path in paths]


def _namenode(member: Facts) -> Master:
    master = addresses.master(member["rpcAddress"], member.get("webScheme") or "http", member["webAddress"])
    name = member.get("namenodeId")
    return master._replace(service=member["nameserviceId"], id="" if name in (None, "null") else name)
