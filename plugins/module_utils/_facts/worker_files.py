"""The workers that the cluster's own files name: `workers`, and the masters' include files less their exclude files."""

import contextlib
import json
import os
import re
from typing import Any, Dict, List, Set, Tuple

from .._hadoop.discovery import Client
from .._system.process import to_text

Facts = Dict[str, Any]
# The properties that name each role's include file and exclude file.
_FILES = {
    "DataNode": ("dfs.hosts", "dfs.hosts.exclude"),
    "NodeManager": ("yarn.resourcemanager.nodes.include-path", "yarn.resourcemanager.nodes.exclude-path"),
}
_STOCK = re.compile(r"localhost(\..*)?|127\..*")


def read(client: Client) -> Tuple[List[str], List[Facts]]:
    """Returns the files on this host that name a worker, and each worker's `name`, `role` and `file`."""
    folder = client.exports["HADOOP_CONF_DIR"]
    common = client.environment.get("HADOOP_WORKERS") or os.path.join(folder, "workers")
    common = common if os.path.exists(common) else os.path.join(folder, "slaves")
    excluded = {role: _hosts_in(client.conf.get(keys[1])) for role, keys in _FILES.items()}
    listed = []
    for role, (include, _) in _FILES.items():
        for path, left_out in ((client.conf.get(include), excluded[role]), (common, set().union(*excluded.values()))):
            gone = set(map(short_name, left_out))
            hosts = sorted(host for host in _hosts_in(path) if short_name(host) not in gone)
            listed += [{"name": host, "role": role, "file": path} for host in hosts]
    return sorted({each["file"] for each in listed}), listed


def short_name(host: str) -> str:
    return host if re.fullmatch(r"[\d.]+", host) else host.partition(".")[0].lower()


def _hosts_in(path: str) -> Set[str]:
    """The hosts in a hosts file, which may hold words, JSON with each node's state, or XML."""
    text = ""
    with contextlib.suppress(OSError), open(path, "rb") as file:
        text = to_text(file.read()).lstrip("\ufeff").strip()
    if text.startswith("<"):
        text = " ".join(re.findall(r"<name>([^<]*)</name>", re.sub(r"(?s)<!--.*?-->", "", text))).replace(",", " ")
    elif text.startswith(("[", "{")):
        text = " ".join(filter(None, map(_host_in_service, re.findall(r"\{[^{}]*\}", text))))
    hosts = {word.partition(":")[0] for word in re.sub("#.*", "", text).split()}
    return {host for host in hosts if host and not _STOCK.fullmatch(host)}


def _host_in_service(entry: str) -> str:
    with contextlib.suppress(ValueError):
        node = json.loads(entry)
        return str(node.get("hostName", "")) if node.get("adminState", "NORMAL") == "NORMAL" else ""
    return ""
