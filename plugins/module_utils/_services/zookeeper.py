"""ZooKeeper: where its members are. Hadoop's own classpath has its client."""

import re
from typing import Optional

from .installation import NONE, Installation, Variables, with_port

_QUORUMS = ("ha.zookeeper.quorum", "hadoop.zk.address", "yarn.resourcemanager.zk-address")
_TLS_SWITCHES = ("ha.zookeeper.ssl.enabled", "hadoop.zk.ssl.enabled", "yarn.resourcemanager.zk-client-ssl.enabled")


def find(found: Installation) -> Optional[Variables]:
    settings, hadoop = found.settings("zoo.cfg"), found.hadoop
    dynamic = settings.get("dynamicConfigFile")
    settings.update(found.settings(dynamic) if dynamic else {})
    servers = [value for name, value in sorted(settings.items()) if re.fullmatch(r"server\.\d+", name)]
    has_plain_port = "clientPort" in settings or any(";" in each for each in servers)
    secure_port = settings.get("secureClientPort", "")
    uses_tls = any(map(hadoop.enabled, _TLS_SWITCHES))
    if servers:
        uses_tls = bool(secure_port) and (uses_tls or not has_plain_port)
    members = [_member(each, secure_port if uses_tls else "", settings.get("clientPort", "2181")) for each in servers]
    for key in (key for key in _QUORUMS if hadoop.site.get(key)):
        members = members or [with_port(each, "2181") for each in hadoop.names(key)]
    if not (members or found.environment.get("SMOKE_ZOOKEEPER")):
        return None
    return {
        "SMOKE_ZOOKEEPER": ",".join(members),
        "SMOKE_ZOOKEEPER_TLS": str(uses_tls).lower(),
        "SMOKE_ZOOKEEPER_CONFIG": found.path("zoo.cfg") or NONE,
    }


def _member(server: str, secure_port: str, usual_port: str) -> str:
    """A line's value is HOST:PORT:PORT[:ROLE][|another such address][;[ADDRESS:]PORT]."""
    own_port = re.split("[;:]", server)[-1] if ";" in server else usual_port
    return re.split(r":\d+:\d+", server)[0] + ":" + (secure_port or own_port)
