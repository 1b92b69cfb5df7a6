"""Where the client's configuration says that the masters are."""

import re
from typing import List, NamedTuple, Optional, Tuple
from urllib.parse import urlsplit

from .._system.reach import resolve
from .configuration import Configuration


class Master(NamedTuple):
    host: str
    rpc_port: Optional[int]
    url: str
    service: str = ""  # a NameNode's nameservice
    id: str = ""  # within a highly available pair


def namenodes(conf: Configuration) -> List[Master]:
    services = conf.names("dfs.internal.nameservices") or conf.names("dfs.nameservices")
    scheme = _scheme(conf, "dfs.http.policy")
    web_key = f"dfs.namenode.{scheme}-address"
    found = []
    for service in services:
        members = [f".{service}.{name}" for name in conf.names("dfs.ha.namenodes." + service)]
        for suffix in members or ["." + service]:
            rpc = conf.get("dfs.namenode.rpc-address" + suffix)
            if rpc:
                own = master(rpc, scheme, conf.get(web_key + suffix) or conf.get(web_key))
                found.append(own._replace(service=service, id=suffix[len(service) + 2 :]))
    behind = file_systems(conf)
    for name in reversed(behind):
        if not any(_is_named(conf, name, each) for each in found):
            own = master(name if ":" in name else name + ":8020", scheme, conf.get(web_key))
            found.insert(0, own._replace(service=name if len(behind) > 1 else ""))
    return found


def file_systems(conf: Configuration) -> List[str]:
    """The nameservices, or NameNodes' addresses, that the default file system leads to.

    If that is an object store, it is the HDFS that stands beside it.
    """
    default_fs = urlsplit(conf.get("fs.defaultFS"))
    if default_fs.scheme in ("hdfs", "viewfs"):
        names = [urlsplit(target).netloc for _, target in mounts(conf)]
        names = names or ([default_fs.netloc] if default_fs.scheme == "hdfs" else [])
    else:
        services = conf.names("dfs.internal.nameservices") or conf.names("dfs.nameservices")
        own = [
            (not resolves(conf, name) and conf.get("dfs.namenode.rpc-address." + name)) or name for name in services[:1]
        ]
        names = [] if default_fs.scheme in ("", "file") else own or [conf.get("dfs.namenode.rpc-address")]
    return list(dict.fromkeys(filter(None, names)))


def resolves(conf: Configuration, nameservice: str) -> bool:
    """Whether the client can reach a nameservice by its name. Without a proxy provider, it takes that for a host's."""
    return bool(conf.get("dfs.client.failover.proxy.provider." + nameservice))


def mounts(conf: Configuration) -> List[Tuple[str, str]]:
    """Each path of the default file system's mount table that leads to HDFS, with its URI there."""
    prefix = f"fs.viewfs.mounttable.{urlsplit(conf.get('fs.defaultFS')).netloc or 'default'}.link"
    links = [(name[len(prefix) :], name) for name in sorted(conf.site) if name.startswith(prefix)]
    pairs = [(link[1:] if link.startswith("./") else "/", uri) for link, name in links for uri in conf.names(name)]
    return [pair for pair in pairs if pair[1].startswith("hdfs://")]


def is_default(conf: Configuration, namenode: Master) -> bool:
    """Whether it serves the default file system, or a part of that."""
    return bool(known_as(conf, namenode))


def known_as(conf: Configuration, namenode: Master) -> str:
    """The name under which the default file system leads to it, or nothing."""
    return next((name for name in file_systems(conf) if _is_named(conf, name, namenode)), "")


def router_url(conf: Configuration, rpc: Master) -> str:
    """Where a Router on this host has its web port."""
    scheme = _scheme(conf, "dfs.http.policy")
    port = conf.get(f"dfs.federation.router.{scheme}-address").rpartition(":")[2]
    return f"{scheme}://{rpc.host}:{port or (50072 if scheme == 'https' else 50071)}"


def _is_named(conf: Configuration, name: str, namenode: Master) -> bool:
    """Whether `name` is its nameservice, or one of its host's names with its port."""
    address = urlsplit("//" + name)
    host = address.hostname or ""
    if host in map(str.lower, conf.names("dfs.nameservices")):
        return host == namenode.service.lower()
    is_its_host = host == namenode.host.lower() or bool(set(resolve(host)) & set(resolve(namenode.host)))
    return is_its_host and (address.port or 8020) == namenode.rpc_port


def secondary_namenode(conf: Configuration) -> Optional[Master]:
    scheme = _scheme(conf, "dfs.http.policy")
    address = conf.get(f"dfs.namenode.secondary.{scheme}-address")
    return None if _host(address) in ("", "0.0.0.0") else Master(_host(address), None, f"{scheme}://{address}")


def journalnodes(conf: Configuration) -> List[Master]:
    """The JournalNodes that a configuration names.

    `conf` is a NameNode's, since clients seldom have these settings. The `service` of each is its journal.
    """
    shared, scheme = urlsplit(conf.get("dfs.namenode.shared.edits.dir")), _scheme(conf, "dfs.http.policy")
    port = conf.get(f"dfs.journalnode.{scheme}-address").rpartition(":")[2]
    members = re.split("[;,]", shared.netloc) if shared.scheme == "qjournal" else []
    return [master(each, scheme, ":" + port)._replace(service=shared.path.strip("/")) for each in members]


def has_yarn(conf: Configuration) -> bool:
    names_one = any(name.startswith("yarn.resourcemanager.") for name in conf.site)
    return names_one or conf.get("mapreduce.framework.name").startswith("yarn")


def resourcemanagers(conf: Configuration) -> List[Master]:
    scheme = _scheme(conf, "yarn.http.policy")
    web_key = "yarn.resourcemanager.webapp" + (".https.address" if scheme == "https" else ".address")
    ids = conf.names("yarn.resourcemanager.ha.rm-ids") if conf.enabled("yarn.resourcemanager.ha.enabled") else []
    found = []
    for suffix in ["." + name for name in ids] or [""]:
        host = conf.get("yarn.resourcemanager.hostname" + suffix)
        rpc = conf.get("yarn.resourcemanager.address" + suffix) or host + ":8032"
        web = conf.get(web_key + suffix) or host + (":8090" if scheme == "https" else ":8088")
        found.append(master(rpc, scheme, web)._replace(id=suffix[1:]))
    return found


def history_server(conf: Configuration) -> Optional[Master]:
    if "mapreduce.jobhistory.address" not in conf.site:
        return None
    scheme = _scheme(conf, "mapreduce.jobhistory.http.policy")
    web = conf.get("mapreduce.jobhistory.webapp" + (".https.address" if scheme == "https" else ".address"))
    return master(conf.get("mapreduce.jobhistory.address"), scheme, web)


def timeline_server(conf: Configuration) -> Optional[Master]:
    """Of version 2 it is the reader. The `service` is the path of its API."""
    if not conf.enabled("yarn.timeline-service.enabled"):
        return None
    versions = conf.names("yarn.timeline-service.versions") or [conf.get("yarn.timeline-service.version", "1")]
    is_first = any(version.startswith("1") for version in versions)
    scheme = _scheme(conf, "yarn.http.policy")
    key = "webapp.https.address" if scheme == "https" else "webapp.address"
    web = ("" if is_first else conf.get(f"yarn.timeline-service.reader.{key}")) or conf.get(
        f"yarn.timeline-service.{key}"
    )
    return master(web, scheme, web)._replace(service=f"/ws/v{1 if is_first else 2}/timeline")


def _scheme(conf: Configuration, policy: str) -> str:
    return "https" if conf.get(policy).upper() == "HTTPS_ONLY" else "http"


def _host(address: str) -> str:
    return address.rpartition(":")[0] if ":" in address else address


def master(rpc: str, scheme: str, web: str) -> Master:
    """A daemon's addresses, without wildcards.

    A wildcard web address means the RPC address's host. A wildcard RPC address means this host.
    """
    host = "localhost" if _host(rpc) in ("", "0.0.0.0") else _host(rpc)
    web_host = host if _host(web) in ("", "0.0.0.0") else _host(web)
    port = rpc.rpartition(":")[2]
    return Master(host, int(port) if port.isdigit() else None, f"{scheme}://{web_host}:{web.rpartition(':')[2]}")
