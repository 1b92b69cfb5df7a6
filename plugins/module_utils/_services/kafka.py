"""Kafka: where its brokers are, from a client's file or else from a broker's own."""

import os
import re
from typing import List, Optional, Tuple

from . import calls
from .installation import Installation, Variables, elsewhere, own_host

_CLIENT_FILES = ("client.properties", "kafka-client.conf", "producer.properties", "consumer.properties")
_EASIEST_FIRST = ("PLAINTEXT", "SASL_PLAINTEXT", "SSL", "SASL_SSL")
_NO_SETTINGS = "/dev/null"


def find(found: Installation) -> Optional[Variables]:
    files = {name: found.settings(name) for name in _CLIENT_FILES}
    login = next((found.path(name) for name, settings in files.items() if "security.protocol" in settings), "")
    for name, settings in files.items():
        servers = elsewhere(settings.get("bootstrap.servers", "").split(","))
        if servers:
            listed = ",".join(each.rpartition("//")[2] for each in servers)
            own = found.path(name) if "security.protocol" in settings else login or found.path(name)
            return {"SMOKE_KAFKA_SERVERS": listed, "SMOKE_KAFKA_CONFIG": own}
    broker = found.settings("server.properties")
    if _is_in_use(broker):
        return _from_broker(broker, files[os.path.basename(login)] if login else {}, login)
    if found.environment.get("SMOKE_KAFKA_SERVERS"):
        # Beside a Hadoop with Kerberos, a broker that ignores a plain client is not at fault.
        may_log_in = found.hadoop.get("hadoop.security.authentication").lower() == "kerberos"
        return {"SMOKE_KAFKA_SERVERS": "", "SMOKE_KAFKA_CONFIG": login or ("" if may_log_in else _NO_SETTINGS)}
    if any(elsewhere(each.get("zookeeper.connect", "").split(",")) for each in files.values()):
        return {"SMOKE_KAFKA_SERVERS": ""}
    return None


def _is_in_use(broker: Variables) -> bool:
    """Apache's stock files name no host but localhost, have no `port`, and have no data until a broker has run."""
    names = ("listeners", "advertised.listeners", "host.name", "zookeeper.connect", "controller.quorum.voters")
    addresses = [each.rpartition("@")[2] for name in names for each in broker.get(name, "").split(",")]
    folders = (broker.get("log.dirs") or broker.get("log.dir", "")).split(",")
    has_run = any(os.path.exists(os.path.join(each.strip(), "meta.properties")) for each in folders if each)
    return bool(elsewhere(addresses)) or "port" in broker or has_run


def _from_broker(broker: Variables, client: Variables, client_file: str) -> Variables:
    listeners = _listeners(broker)
    if not listeners:  # this host is only a controller
        return {"SMOKE_KAFKA_SERVERS": "", "SMOKE_KAFKA_CONFIG": client_file or _NO_SETTINGS}
    for protocol, address in listeners:
        if protocol == client.get("security.protocol"):
            return {"SMOKE_KAFKA_SERVERS": address, "SMOKE_KAFKA_CONFIG": client_file}
    protocol, address = listeners[0]
    has_kerberos = "GSSAPI" in broker.get("sasl.enabled.mechanisms", "GSSAPI")
    # A broker's file has neither a client's password nor its trust store.
    needs_no_file = protocol == "PLAINTEXT" or (protocol == "SASL_PLAINTEXT" and has_kerberos)
    return {
        "SMOKE_KAFKA_SERVERS": address,
        "SMOKE_KAFKA_CONFIG": _NO_SETTINGS if needs_no_file else "",
        "SMOKE_KAFKA_PROTOCOL": protocol,
        "SMOKE_KAFKA_SERVICE_NAME": broker.get("sasl.kerberos.service.name") or "kafka",
    }


def _listeners(broker: Variables) -> List[Tuple[str, str]]:
    """Each one's protocol and address. Those for clients come first, and of them the easiest."""
    host = broker.get("advertised.host.name") or broker.get("host.name", "")
    plain = f"PLAINTEXT://{host}:{broker.get('advertised.port') or broker.get('port') or 9092}"
    listed = broker.get("advertised.listeners") or broker.get("listeners") or plain
    protocols = dict(re.findall(r"(\w+)\s*:\s*(\w+)", broker.get("listener.security.protocol.map", "")))
    of_controllers = re.findall(
        r"\w+", broker.get("controller.listener.names", "") + " " + broker.get("control.plane.listener.name", "")
    )
    found = []
    for name, host, port in re.findall(r"(\w+)://([^,]*):(\d+)", listed):
        protocol = protocols.get(name, name).replace("PLAINTEXTSASL", "SASL_PLAINTEXT")
        if name not in of_controllers and protocol in _EASIEST_FIRST:
            rank = name == broker.get("inter.broker.listener.name"), _EASIEST_FIRST.index(protocol)
            found.append((rank, protocol, f"{own_host() if host in ('', '0.0.0.0') else host}:{port}"))
    return [(protocol, address) for _, protocol, address in sorted(found)]


def call(caller: calls.Caller, words: List[str]) -> List[calls.Row]:
    launcher = "run-class".join(caller.environment["SMOKE_KAFKA_TOPICS"].rsplit("topics", 1))
    classpath = ":".join(filter(None, [caller.environment.get("CLASSPATH"), caller.jar]))
    # A broker's account exports the broker's own JMX port, which is taken.
    variables = {"CLASSPATH": classpath, "JMX_PORT": ""}
    return calls.rows_of(caller.run([launcher, "clustersmoke.Services", "--", "kafka", *words], variables))
