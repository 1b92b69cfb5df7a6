"""HBase: whether it is distributed, and which servers its own files list."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from typing import List, Optional

from .._hadoop import web
from . import calls
from .installation import Installation, Variables, elsewhere

_SECONDS, _CURLS = 15, 8


def find(found: Installation) -> Optional[Variables]:
    site = found.site("hbase-site.xml")
    is_real = site.enabled("hbase.cluster.distributed") or elsewhere(site.names("hbase.zookeeper.quorum"))
    if not (is_real or found.environment.get("SMOKE_HBASE")):
        return None
    return {
        "SMOKE_HBASE_SERVERS": ",".join(_hosts(found, "regionservers")) or ",",
        "SMOKE_HBASE_MASTERS": ",".join(_hosts(found, "backup-masters") + elsewhere(site.names("hbase.masters")))
        or ",",
    }


def _hosts(found: Installation, file: str) -> List[str]:
    return elsewhere(re.findall(r"^\s*([^#\s]+)", found.text(file).lstrip("\ufeff"), re.MULTILINE))


def qualified(environment: Variables, name: str) -> str:
    return f"{environment.get('SMOKE_HBASE_NAMESPACE') or 'default'}:{name.replace('-', '_')}"


def call(caller: calls.Caller, words: List[str]) -> List[calls.Row]:
    # Bigtop's hbase-env.sh overwrites HBASE_CLASSPATH.
    before = ":".join(filter(None, [caller.environment.get("HBASE_CLASSPATH_PREFIX"), caller.jar]))
    argv = [caller.environment["SMOKE_HBASE"], "clustersmoke.Services", "--", "hbase", *words]
    rows = calls.rows_of(caller.run(argv, {"HBASE_CLASSPATH_PREFIX": before}))
    if words[0] == "survey":
        _add_versions(caller, [row for row in rows if row.get("url")])
        for role, variable in (("region server", "SMOKE_HBASE_SERVERS"), ("HBase master", "SMOKE_HBASE_MASTERS")):
            hosts = (re.sub(r":\d+$", "", each.strip()) for each in caller.environment[variable].split(","))
            rows += [{"kind": "listed", "role": role, "name": host} for host in hosts if host]
    return rows


def _add_versions(caller: calls.Caller, servers: List[calls.Row]) -> None:
    """A server's release is in the name of a jar on its classpath, which its web port tells."""
    deadline = time.monotonic() + _SECONDS

    def ask(own: List[calls.Row]) -> None:
        assert caller.client
        requests = [(row["url"] + "/jmx", {"get": "java.lang:type=Runtime::ClassPath"}) for row in own]
        for row, answer in zip(own, web.get_each(caller.client, requests, deadline)):
            found = re.search(r"/hbase-server-(\d[^/:]*?)(-tests)?\.jar", str(answer))
            row["release"] = found and found.group(1)

    with ThreadPoolExecutor(_CURLS) as pool:
        list(pool.map(ask, filter(None, (servers[first::_CURLS] for first in range(_CURLS)))))
    # A vendor's jars may spell a release in another way than its master does.
    for row in servers if any(row["release"] for row in servers) else []:
        row["version"] = row["release"]
