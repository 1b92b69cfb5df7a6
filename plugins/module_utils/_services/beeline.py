"""Runs statements through beeline, on one HiveServer2 at a time. Hive's driver fails over, which hides a dead one."""

import os
import re
from typing import List, NamedTuple

from .._hadoop import configuration
from .._system.process import Output
from . import calls, hive_urls
from .installation import NONE, Variables, with_port

_WITHOUT_A_PASSWORD = ("NONE", "NOSASL")
_LOGINS_WITHOUT_A_PASSWORD = ("nosasl", "delegationtoken", "jwt")


class Server(NamedTuple):
    address: str
    url: hive_urls.Url
    authentication: str  # as the server or the client's files say it, or empty


def servers(caller: calls.Caller) -> List[Server]:
    """Those that SMOKE_HIVE_URL names, or that have registered where it points. Raises Failed."""
    given, known = caller.environment["SMOKE_HIVE_URL"], caller.environment["SMOKE_HIVE_AUTHENTICATION"]
    url = hive_urls.parse(given)
    if given == NONE:
        return []
    if url is None:
        raise calls.failure(calls.CANNOT_BE_TESTED + "SMOKE_HIVE_URL must start with jdbc:hive2:// and a host")
    mode, known = url.options.get("serviceDiscoveryMode", "").lower(), "" if known == "unknown" else known.upper()
    if mode == "zookeeper":
        return _registered(caller, url, known)
    if mode:  # such as an active and a passive one, between which only the driver can choose
        return [Server(with_port(url.hosts.split(",")[0], "2181"), url, known)]
    addresses = [with_port(each, "10000") for each in url.hosts.split(",")]
    return [Server(address, url._replace(hosts=address), known) for address in addresses]


def _registered(caller: calls.Caller, url: hive_urls.Url, known: str) -> List[Server]:
    path = "/" + url.options.get("zooKeeperNamespace", "hiveserver2").strip("/")
    ensemble = {
        "SMOKE_ZOOKEEPER": ",".join(with_port(each, "2181") for each in url.hosts.split(",")),
        "SMOKE_ZOOKEEPER_TLS": url.options.get("zooKeeperSSLEnable", "false"),
    }
    own = {name: value for name, value in url.options.items() if name not in hive_urls.DISCOVERY}
    found = {}
    for znode in calls.on_hadoop(caller, ["zookeeper", "children", path], ensemble):
        address = hive_urls.pairs(znode["name"]).get("serverUri")
        published = configuration.Configuration(hive_urls.pairs(znode["data"]), {}, {})
        if address:
            direct = url._replace(hosts=address, options=dict(hive_urls.options_for(published), **own))
            found[address] = Server(address, direct, hive_urls.authentication(published) or known)
    if not found:
        raise calls.failure(f"Error: no HiveServer2 has registered under {path} in ZooKeeper")
    return [found[address] for address in sorted(found)]


def run(caller: calls.Caller, server: Server, statements: str, is_silent: bool = True) -> Output:
    """Runs them in one session, up to the first that fails. Raises Failed if it would have to guess a login."""
    environment = caller.environment
    options, variables = _with_login(server, environment), {}
    if options.get("ssl", "").lower() == "true" and "sslTrustStore" not in options:
        variables = _trust(options, environment)
    url = str(server.url._replace(options=options))
    if re.search("password=", url, re.IGNORECASE):  # every account on the host can list a command's arguments
        variables["BEELINE_URL_SMOKE"], url = url, "smoke"
    queues = [f"{name}={environment.get('SMOKE_QUEUE')}" for name in ("tez.queue.name", "mapreduce.job.queuename")]
    argv = [environment["SMOKE_BEELINE"], "-u", url]
    argv += [word for each in queues if environment.get("SMOKE_QUEUE") for word in ("--hiveconf", each)]
    argv += [f"--silent={str(is_silent).lower()}", "--showHeader=false", "--outputformat=tsv2"]
    return caller.run([*argv, "-e", " ".join(statements.splitlines())], variables)


def _with_login(server: Server, environment: Variables) -> Variables:
    """Without a password the driver sends `anonymous`, and a few of those can lock an account."""
    options = dict(server.url.options)
    if "principal" in options:
        return options
    is_open = server.authentication in _WITHOUT_A_PASSWORD
    if not (is_open or options.get("password") or options.get("auth", "").lower() in _LOGINS_WITHOUT_A_PASSWORD):
        remedy = "give SMOKE_HIVE_URL principal=, or user= and password="
        if server.authentication:
            wanted = "a principal" if server.authentication == "KERBEROS" else "a password"
            raise calls.failure(f"{calls.CANNOT_BE_TESTED}HiveServer2 wants {wanted}; {remedy}")
        unknown = f"HiveServer2 may want a password; {remedy}, or else set SMOKE_HIVE_AUTHENTICATION=NONE"
        raise calls.failure(calls.CANNOT_BE_TESTED + unknown)
    options.setdefault("user", environment["SMOKE_USER"])  # without it, the driver drops the URL's password
    return options


def _trust(options: Variables, environment: Variables) -> Variables:
    """Gives beeline Hadoop's trust store, unless its JVM has been given one. Returns the variables for that."""
    site = configuration.site_properties(os.path.join(environment["HADOOP_CONF_DIR"], "ssl-client.xml"))
    store, password = (site.get("ssl.client.truststore." + name, "").strip() for name in ("location", "password"))
    given = environment.get("HADOOP_CLIENT_OPTS", "")
    if "javax.net.ssl.trustStore" in given or not os.access(store, os.R_OK):
        return {}
    if password and not re.search("[;?#]", password):
        options.update(sslTrustStore=store, trustStorePassword=password)
        return {}
    return {"HADOOP_CLIENT_OPTS": f"{given} -Djavax.net.ssl.trustStore={store}"}
