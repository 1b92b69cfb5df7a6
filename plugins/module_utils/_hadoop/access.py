"""What a client needs on a secured cluster: a ticket, and the certificates that it trusts."""

import contextlib
import os
from typing import Any, Dict, Iterator, NamedTuple

from .._system.process import private_folder
from . import kerberos, trust
from .discovery import Client

# The arguments of every module that uses a Hadoop client.
ARGUMENTS = {
    "environment": {"type": "dict", "default": {}},
    "principal": {"type": "str", "default": ""},
    "keytab": {"type": "path", "default": "", "no_log": False},
    "trust_store": {"type": "path", "default": ""},
}


class Access(NamedTuple):
    client: Client
    problems: Dict[str, str]  # under `kerberos` and `tls`, where they apply; empty text is no problem


def gain(client: Client, arguments: Dict[str, Any], folder: str) -> Access:
    """Logs in and loads the trust store. It keeps their files in `folder`, which must be private."""
    problems = {}
    if kerberos.is_required(client):
        cache = os.path.join(folder, "ticket")
        try:
            if arguments["keytab"] and not arguments.get("use_keytab", True):
                kerberos.require_keytab(arguments["keytab"])
            else:
                client = kerberos.log_in(client, arguments["principal"], arguments["keytab"], cache)
            problems["kerberos"] = ""
        except (kerberos.NoTicket, OSError) as problem:
            client = client._replace(environment=dict(client.environment, KRB5CCNAME=cache))
            problems["kerberos"] = str(problem)
    if trust.is_required(client):
        try:
            client = trust.load(client, arguments["trust_store"], os.path.join(folder, "trusted.pem"))
            problems["tls"] = ""
        except trust.NoTrust as problem:
            problems["tls"] = str(problem)
    return Access(client, problems)


@contextlib.contextmanager
def for_a_while(client: Client, arguments: Dict[str, Any]) -> Iterator[Access]:
    if not (kerberos.is_required(client) or trust.is_required(client)):
        yield Access(client, {})
        return
    with private_folder("clustersmoke-access-") as folder:
        yield gain(client, arguments, folder)
