"""Hive: where its HiveServer2s and metastores are, and the commands that ask them."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from string import Template
from typing import List, Optional

from .._hadoop import configuration
from .._system import reach
from . import beeline, calls, hive_urls
from .installation import NONE, Installation, Variables, elsewhere, own_host, with_port

_CONNECTION = "beeline.hs2.connection."
_ROW = re.compile(r"smoke-row\t(.*)")


def find(found: Installation) -> Optional[Variables]:
    site = found.site("hive-site.xml")
    metastores = [each for each in site.names("hive.metastore.uris") if each.startswith("thrift://")]
    url = found.environment.get("SMOKE_HIVE_URL") or _url(found, site, metastores)
    if url is None:
        return None
    is_the_server_s = any(name.startswith("hive.server2.thrift.") for name in site.site)
    launcher = found.environment.get("SMOKE_HIVE") or found.command(["hive"])
    return {
        "SMOKE_HIVE_URL": url,
        "SMOKE_HIVE_AUTHENTICATION": hive_urls.authentication(site) or ("NONE" if is_the_server_s else "unknown"),
        "SMOKE_HIVE_METASTORES": ",".join(metastores) or NONE,
        "SMOKE_HIVE": launcher or NONE,
    }


def _url(found: Installation, site: configuration.Configuration, metastores: List[str]) -> Optional[str]:
    """None if nothing shows Hive to be in use, and empty if something does but names no HiveServer2."""
    named = _for_beeline(found, "beeline-site.xml")
    default = named.get("beeline.hs2.jdbc.url." + named.get("beeline.hs2.jdbc.url.default", "").strip(), "")
    connection = _for_beeline(found, "beeline-hs2-connection.xml").items()
    own = {name[len(_CONNECTION) :]: value.strip() for name, value in connection if name.startswith(_CONNECTION)}
    url = hive_urls.parse(default) or _from_site(site, own.get("hosts", ""), metastores)
    if url is None:
        is_used = metastores or any(name.startswith("hive.server2.") for name in site.site) or named
        return "" if is_used else None
    options = {name: value for name, value in own.items() if name not in ("hosts", "defaultDB", "hiveconf", "hivevar")}
    return str(url._replace(options=dict(url.options, **options)))


def _for_beeline(found: Installation, name: str) -> Variables:
    own = os.path.join(found.environment.get("HOME", ""), ".beeline", name)
    return configuration.site_properties(own if os.path.isfile(own) else found.path(name))


def _from_site(site: configuration.Configuration, hosts: str, metastores: List[str]) -> Optional[hive_urls.Url]:
    if site.enabled("hive.server2.support.dynamic.service.discovery") and not hosts:
        port = site.get("hive.zookeeper.client.port") or "2181"
        quorum = ",".join(with_port(each, port) for each in site.names("hive.zookeeper.quorum"))
        namespace = site.get("hive.server2.zookeeper.namespace") or "hiveserver2"
        return (
            hive_urls.Url(quorum, "default", dict(zip(hive_urls.DISCOVERY, ("zooKeeper", namespace))))
            if quorum
            else None
        )
    port = hive_urls.port_of(site)
    named = hosts.split(",") if hosts else elsewhere([site.get("hive.server2.thrift.bind.host")])
    if not named and port.isdigit() and (metastores or any(name.startswith("hive.server2.") for name in site.site)):
        # Bigtop's file has the port alone. Its HiveServer2 is beside a metastore, or on this host.
        beside = [each[len("thrift://") :].rpartition(":")[0] for each in elsewhere(metastores)]
        named = [host for host in beside if reach.is_open(host, int(port))]
        named = named or [host for host in (own_host(), "localhost") if reach.is_open(host, int(port))][:1]
    addresses = ",".join(with_port(each, port) for each in named)
    return hive_urls.Url(addresses, "default", hive_urls.options_for(site)) if named else None


def qualified(environment: Variables, name: str) -> str:
    return f"{environment.get('SMOKE_HIVE_DATABASE') or 'default'}.{name.replace('-', '_')}".lower()


def call(caller: calls.Caller, words: List[str]) -> List[calls.Row]:
    """Beside `survey`, `list` and `remove` it has `run NAME FILE [SERVER]`.

    In the file's statements, $TABLE stands for NAME. The rows that start with 'smoke-row' are the answer.
    """
    command, arguments, servers = words[0], words[1:], beeline.servers(caller)
    if command == "survey":
        with ThreadPoolExecutor(4) as pool:
            metastores = pool.submit(_metastores, caller, arguments)
            rows = list(pool.map(lambda server: _hiveserver2(caller, server), servers))
            return rows + _unless_fenced_off(metastores.result(), rows)
    if command != "run":
        return _tables(caller, servers, arguments, removes=command == "remove")
    with open(os.path.join(caller.folder, arguments[1]), encoding="utf-8") as file:
        statements = Template(file.read()).safe_substitute(TABLE=_quoted(arguments[0]))
    chosen = [each for each in servers if arguments[2:] in ([], [each.address])]
    if not chosen:
        raise calls.failure("Error: that HiveServer2 is no longer registered in ZooKeeper")
    return [{"row": row.split("\t")} for row in sorted(_ROW.findall(_on_one_of(caller, chosen, statements)))]


def _hiveserver2(caller: calls.Caller, server: beeline.Server) -> calls.Row:
    output = beeline.run(caller, server, "SHOW DATABASES LIKE 'default'", is_silent=False)
    version = re.search(r"Connected to: .*\(version (.+)\)", output.stderr + output.stdout)
    row = calls.instance("HiveServer2", server.address, version=version and version.group(1))
    return row if output.rc == 0 else dict(row, fault="does not list its databases", said=calls.last_words(output))


def _metastores(caller: calls.Caller, arguments: List[str]) -> List[calls.Row]:
    uris = [each.strip() for each in caller.environment["SMOKE_HIVE_METASTORES"].split(",") if each != NONE]
    rows, open_uris = [], []
    for uri in uris:
        row = calls.instance("metastore", with_port(uri.rpartition("//")[2], "9083"))
        listens = reach.listens(row["name"], row["port"])
        if not listens:
            how = "gives no answer" if listens is None else "is closed"
            rows.append(dict(row, fault=f"is down: port {row['port']} {how}", is_silent=listens is None))
        elif caller.environment["SMOKE_HIVE"] == NONE:
            rows.append(dict(row, fault=None, problem="there is no `hive` command; name it in SMOKE_HIVE"))
        else:
            open_uris.append(f"thrift://{row['name']}:{row['port']}")
    if open_uris:
        argv = [
            caller.environment["SMOKE_HIVE"],
            "--service",
            "jar",
            caller.jar,
            "service",
            "--",
            "metastore",
            "survey",
        ]
        rows += calls.rows_of(caller.run(argv + arguments, {"SMOKE_HIVE_METASTORES": ",".join(open_uris)}))
    return rows


def _unless_fenced_off(metastores: List[calls.Row], hiveserver2s: List[calls.Row]) -> List[calls.Row]:
    """A firewall may let only HiveServer2 reach the metastores. Then none answers the client, and queries work."""
    if all(row.get("is_silent") for row in metastores) and any(not row["fault"] for row in hiveserver2s):
        return [dict(row, fault=None, problem="no metastore answers the client") for row in metastores]
    return metastores


def _tables(caller: calls.Caller, servers: List[beeline.Server], owners: List[str], removes: bool) -> List[calls.Row]:
    """The tables that have these names, or go on from one after an underscore. All are in one database."""
    if not servers:
        return []
    database = owners[0].rpartition(".")[0]
    listed = re.findall(r"\bclustersmoke_\w+", _on_one_of(caller, servers, f"SHOW TABLES IN {_name(database)}"))
    names = [f"{database}.{each}" for each in listed]
    names = [name for name in names if any(f"{name}_".startswith(f"{owner}_") for owner in owners)]
    if names and removes:
        _on_one_of(caller, servers, "; ".join(f"DROP TABLE IF EXISTS {_quoted(name)} PURGE" for name in names))
    return [{"name": name} for name in names]


def _on_one_of(caller: calls.Caller, servers: List[beeline.Server], statements: str) -> str:
    """Runs statements on the first server whose port is open, and returns what they print."""
    server = next((each for each in servers[:-1] if reach.is_open_address(each.address)), servers[-1])
    output = beeline.run(caller, server, statements)
    return calls.checked(output._replace(details={"host": server.address.rpartition(":")[0]})).stdout


def _quoted(table: str) -> str:
    """The table's own name is one of the run's, and stays bare so that a statement can add to it."""
    database, _, name = table.rpartition(".")
    return f"{_name(database)}.{name}"


def _name(text: str) -> str:
    return "`" + text.replace("`", "``") + "`"
