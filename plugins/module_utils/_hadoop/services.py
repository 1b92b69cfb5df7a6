"""Finds the distribution's other services in their own client configuration. A package's stock files do not count."""

import contextlib
import os
import re
import shutil
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

from .._system import reach
from .._system.process import to_text
from . import configuration
from .declared_services import SERVICES

_OWN_HOST = re.compile(r"(\w+://)?(localhost|127\.0\.0\.1|0\.0\.0\.0|)(:\d+)?")
_ROOTS = ("/usr/hdp/current/{}-client", "/usr/bigtop/current/{}-client", "/usr/lib/{}", "/opt/tdp/{}", "/opt/{}")
Variables = Dict[str, str]


class Found(NamedTuple):
    variables: Variables
    problems: Dict[str, str]  # for each configured service, why it cannot be tested, or nothing


class _Installation:
    def __init__(self, name: str, environment: Variables, hadoop: configuration.Configuration) -> None:
        self.environment, self.hadoop = environment, hadoop
        self._homes = list(filter(None, [environment.get(name.upper() + "_HOME")])) + [r.format(name) for r in _ROOTS]
        given = environment.get("ZOOCFGDIR" if name == "zookeeper" else name.upper() + "_CONF_DIR")
        self._folders = [given] if given else [f"/etc/{name}/conf", f"/etc/{name}3/conf", f"/etc/{name}"]
        self.commands = {key: self._command(names) for key, names in SERVICES[name].get("commands", {}).items()}

    def _command(self, names: List[str]) -> str:
        """Finds the first of these commands. The command's own home may hold the configuration."""
        path = ":".join([self.environment["PATH"], *(home + "/bin" for home in self._homes)])
        found = next(filter(None, (shutil.which(name, path=path) for name in names)), "")
        if found:
            self._homes.append(os.path.dirname(os.path.dirname(os.path.realpath(found))))
        return found

    def path(self, name: str) -> str:
        folders = self._folders + [f"{home}/{folder}" for home in self._homes for folder in ("conf", "config")]
        return next(filter(os.path.isfile, (os.path.join(folder, name) for folder in folders)), "")

    def text(self, name: str) -> str:
        with contextlib.suppress(OSError), open(self.path(name), "rb") as file:
            return to_text(file.read())
        return ""

    def settings(self, name: str) -> Variables:
        if name.endswith(".xml"):
            return self.site(name).site
        return dict(re.findall(r"^[ \t]*([\w.-]+)[ \t]*[ \t=][ \t]*(.*?)\s*$", self.text(name), re.MULTILINE))

    def site(self, name: str) -> configuration.Configuration:
        return configuration.Configuration(configuration.site_properties(self.path(name)), {}, {})


def _zookeeper(found: _Installation) -> Tuple[bool, Variables]:
    """Whether ZooKeeper is configured, and its variables. Hadoop's own classpath has ZooKeeper's client."""
    settings = found.settings("zoo.cfg")
    members = [
        value.partition(":")[0]
        + ":"
        + (re.split("[;:]", value)[-1] if ";" in value else settings.get("clientPort", "2181"))
        for name, value in sorted(settings.items())
        if re.fullmatch(r"server\.\d+", name)
    ]
    for key in ("ha.zookeeper.quorum", "hadoop.zk.address", "yarn.resourcemanager.zk-address"):
        members = members or [
            _with_port(each) for each in (found.hadoop.site.get(key) and found.hadoop.names(key)) or []
        ]
    return bool(members), {"SMOKE_ZOOKEEPER": ",".join(members)}


def _hive(found: _Installation) -> Tuple[bool, Variables]:
    if found.site("beeline-site.xml").get("beeline.hs2.jdbc.url.default"):
        return True, {}  # beeline reads it itself, and its URL often holds a password
    site = found.site("hive-site.xml")
    is_http = site.get("hive.server2.transport.mode") == "http"
    if site.enabled("hive.server2.support.dynamic.service.discovery"):
        port = site.get("hive.zookeeper.client.port", "2181")
        address = ",".join(_with_port(each, port) for each in site.names("hive.zookeeper.quorum"))
        namespace = site.get("hive.server2.zookeeper.namespace", "hiveserver2")
        options = ["serviceDiscoveryMode=zooKeeper", "zooKeeperNamespace=" + namespace]
    else:
        port = site.get("hive.server2.thrift.http.port", "10001") if is_http else site.get("hive.server2.thrift.port")
        host = site.get("hive.server2.thrift.bind.host")
        if host and not _elsewhere([host]):  # where it listens, which says nothing of its host
            if not reach.is_open("localhost", int(port) if port.isdigit() else 10000):
                return True, {"SMOKE_HIVE_URL": ""}
            host = "localhost"
        address = host and _with_port(host, port or "10000")
        path = site.get("hive.server2.thrift.http.path", "cliservice")
        options = ["transportMode=http", "httpPath=" + path] if is_http else []
        options += ["ssl=true"] if site.enabled("hive.server2.use.SSL") else []
        if site.get("hive.server2.authentication").upper() == "KERBEROS":
            options.append("principal=" + site.get("hive.server2.authentication.kerberos.principal"))
    url = ";".join([f"jdbc:hive2://{address}/default", *options])
    return bool(address), {"SMOKE_HIVE_URL": url} if address else {}


def _hbase(found: _Installation) -> Tuple[bool, Variables]:
    site = found.site("hbase-site.xml")
    servers = _elsewhere(re.findall(r"^\s*([^#\s]+)", found.text("regionservers"), re.MULTILINE))
    is_real = site.enabled("hbase.cluster.distributed") or _elsewhere(site.names("hbase.zookeeper.quorum"))
    return bool(is_real), {"SMOKE_HBASE_SERVERS": ",".join(servers) or ","}


def _kafka(found: _Installation) -> Tuple[bool, Variables]:
    variables: Variables = {}
    for name in ("client.properties", "kafka-client.conf", "producer.properties", "server.properties"):
        settings = found.settings(name)
        listed = settings.get("bootstrap.servers") or settings.get("advertised.listeners", "").partition(",")[0]
        servers = _elsewhere(listed.split(","))
        if servers:
            variables["SMOKE_KAFKA_SERVERS"] = ",".join(each.strip().rpartition("//")[2] for each in servers)
            # A broker's file says nothing of how a client logs in.
            plain = "/dev/null" if listed.upper().startswith("PLAINTEXT:") else ""
            variables["SMOKE_KAFKA_CONFIG"] = plain if name == "server.properties" else found.path(name)
            return True, variables
    return False, variables


def _with_port(member: str, port: str = "2181") -> str:
    return member.partition("/")[0] if ":" in member else f"{member}:{port}"


def _elsewhere(addresses: List[str]) -> List[str]:
    return [each for each in addresses if not _OWN_HOST.fullmatch(each.strip())]


def _by_its_settings(found: _Installation, declared: Dict[str, Any]) -> Tuple[bool, Variables]:
    """Whether a service has the settings that its suite declares under `service`, and its variables."""
    settings = {name: value for file in declared["files"] for name, value in found.settings(file).items()}
    is_configured = all(re.fullmatch(pattern, settings.get(name, "")) for name, pattern in declared["when"].items())
    return is_configured, {variable: settings.get(name, "") for variable, name in declared.get("variables", {}).items()}


# For the services whose suite has no `when`.
_FINDERS = {"zookeeper": _zookeeper, "hive": _hive, "hbase": _hbase, "kafka": _kafka}


def client_settings(environment: Variables, hadoop: configuration.Configuration) -> Iterator[Variables]:
    """The settings in each file that a service's client reads, any of which can be a password."""
    for name, declared in SERVICES.items():
        found = _Installation(name, environment, hadoop)
        for file in declared.get("files", []):
            with contextlib.suppress(configuration.ConfigurationError):
                yield found.settings(file)


def find(environment: Variables, hadoop: configuration.Configuration) -> Found:
    """Finds each service's client. A variable that `environment` already has is taken as it is."""
    found = Found({}, {})
    for name, declared in SERVICES.items():
        installation = _Installation(name, environment, hadoop)
        try:
            is_configured, variables = (
                _by_its_settings(installation, declared) if "when" in declared else _FINDERS[name](installation)
            )
        except configuration.ConfigurationError as problem:
            found.problems[name] = str(problem)
            continue
        if is_configured or environment.get(declared["address"]):
            variables = dict(installation.commands, **variables)
            variables = {variable: environment.get(variable, value) for variable, value in variables.items()}
            missing: Optional[str] = next((variable for variable, value in variables.items() if not value), None)
            found.problems[name] = (
                f"{name} is configured, but {missing} cannot be worked out; set it in smoke_environment"
                if missing
                else ""
            )
            found.variables.update(variables)
    return found
