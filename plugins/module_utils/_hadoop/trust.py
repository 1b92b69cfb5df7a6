"""Turns the client's trust store into the file of certificates that curl wants."""

import os
import re

from .._system.process import run_once, to_text
from . import addresses, configuration
from .discovery import Client

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)


class NoTrust(Exception):
    pass


def is_required(client: Client) -> bool:
    masters = [*addresses.namenodes(client.conf), *addresses.resourcemanagers(client.conf)]
    return any(each and each.url.startswith("https:") for each in [*masters, addresses.history_server(client.conf)])


def load(client: Client, override: str, path: str) -> Client:
    """Writes the trusted certificates to `path`. Without a trust store, the system's certificates apply."""
    file = os.path.join(client.exports["HADOOP_CONF_DIR"], client.conf.get("hadoop.ssl.client.conf", "ssl-client.xml"))
    try:
        settings = client.conf.with_site(configuration.site_properties(file))
        store = override or settings.get("ssl.client.truststore.location")
        if not store:
            return client
        with open(store, "rb") as content:
            text = to_text(content.read())
    except (OSError, configuration.ConfigurationError) as problem:
        raise NoTrust(f"the trust store cannot be read: {problem}") from None
    if not _CERTIFICATE.search(text):
        # A JKS store can be listed without its password.
        password = "" if override else settings.get("ssl.client.truststore.password")
        keytool = [os.path.join(client.exports.get("JAVA_HOME", "/usr"), "bin/keytool"), "-list", "-rfc"]
        keytool += ["-J-XX:-UsePerfData"]  # or its JVM leaves a folder in /tmp
        keytool += ["-keystore", store, *(["-storepass:env", "STORE_PASSWORD"] if password else [])]
        text = run_once(keytool, dict(client.environment, STORE_PASSWORD=password), 30).stdout
    if not _CERTIFICATE.search(text):
        raise NoTrust(f"keytool finds no certificate in {store}; set smoke_trust_store. {text.strip()[:120]}")
    with open(path, "w", encoding="ascii") as certificates:
        certificates.write("\n".join(_CERTIFICATE.findall(text)) + "\n")
    return client._replace(trusted=path)
