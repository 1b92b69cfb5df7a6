"""Hive's JDBC URLs: reading one, and making one from the settings of a client or of a server."""

import re
from typing import NamedTuple, Optional

from .._hadoop.configuration import Configuration
from .installation import Variables

DISCOVERY = ("serviceDiscoveryMode", "zooKeeperNamespace")


class Url(NamedTuple):
    hosts: str
    database: str
    options: Variables
    rest: str = ""  # from the ? or the #

    def __str__(self) -> str:
        options = "".join(f";{name}={value}" for name, value in self.options.items())
        return f"jdbc:hive2://{self.hosts}/{self.database}{options}{self.rest}"


def parse(text: str) -> Optional[Url]:
    found = re.fullmatch(r"jdbc:hive2://([^/;?#]+)/?([^;?#]*)([^?#]*)(.*)", text.strip(), re.DOTALL)
    if not found:
        return None
    return Url(found.group(1), found.group(2), pairs(found.group(3)), found.group(4))


def pairs(text: str) -> Variables:
    return dict(re.findall(r"([^;=]+)=([^;]*)", text))


def authentication(settings: Configuration) -> str:
    return settings.get("hive.server2.authentication").upper()


def port_of(settings: Configuration) -> str:
    if _is_http(settings):
        return settings.get("hive.server2.thrift.http.port") or "10001"
    return settings.get("hive.server2.thrift.port") or "10000"


def options_for(settings: Configuration) -> Variables:
    """What a URL needs for a server that has these settings."""
    options: Variables = {}
    if _is_http(settings):
        options.update(transportMode="http", httpPath=settings.get("hive.server2.thrift.http.path") or "cliservice")
    if settings.enabled("hive.server2.use.SSL"):
        options["ssl"] = "true"
    if "KERBEROS" in authentication(settings):
        options["principal"] = settings.get("hive.server2.authentication.kerberos.principal")
    if authentication(settings) == "NOSASL":
        options["auth"] = "noSasl"
    return options


def _is_http(settings: Configuration) -> bool:
    return settings.get("hive.server2.transport.mode").lower() == "http"
