"""Gives a run a Kerberos ticket in a cache of its own."""

import os
import re
import shutil
import socket
import threading

from .._system.login import account
from .._system.process import run_once
from .discovery import Client

_SECONDS = 30
_RENEWAL_SECONDS = 30


class NoTicket(Exception):
    pass


def is_required(client: Client) -> bool:
    return client.conf.get("hadoop.security.authentication").lower() == "kerberos"


def log_in(client: Client, principal: str, keytab: str, cache: str) -> Client:
    """Gets a ticket into `cache`. With a keytab the login is fresh, because a cached ticket hides a broken one."""
    if keytab:
        principal = principal.replace("_HOST", socket.getfqdn().lower())
        _kinit(client, principal, keytab, cache)
    else:
        listed = run_once(["sh", "-c", "klist -s && klist"], dict(client.environment, LC_ALL="C"), _SECONDS)
        found = re.search(r"cache: (\S.*)\n.*rincipal: (\S+)", listed.stdout)
        if listed.rc != 0 or found is None:
            why = f" ({listed.stderr.strip()})" if listed.stderr.strip() else ""
            raise NoTicket(f"{account()} has no valid Kerberos ticket{why}; run kinit, or set smoke_keytab")
        own, principal = found.groups()
        # Clients add to a cache, and renew its ticket. They get a copy where that can be made.
        cache = shutil.copyfile(own[len("FILE:") :], cache) if own.startswith("FILE:") else own
    environment = dict(client.environment, KRB5CCNAME=cache, SMOKE_PRINCIPAL=principal)
    return client._replace(environment=environment, principal=principal, user=re.split("[/@]", principal)[0])


def keep_valid(client: Client, keytab: str, stop: threading.Event) -> None:
    """Renews the login at intervals, for as long as the run lasts. The ticket in hand may outlast a failure."""
    while not stop.wait(_RENEWAL_SECONDS):
        try:
            _kinit(client, client.principal, keytab, client.environment["KRB5CCNAME"])
        except (NoTicket, OSError) as problem:
            if is_refusal(str(problem)):
                return


def is_refusal(problem: str) -> bool:
    """Whether the KDC turned a keytab down. More tries could then lock the account."""
    return "cannot log in with" in problem and not re.search("did not answer|Cannot contact any KDC", problem)


def require_keytab(keytab: str) -> None:
    if not os.access(keytab, os.R_OK):
        raise NoTicket(f"{account()} cannot read the keytab {keytab}")


def _kinit(client: Client, principal: str, keytab: str, cache: str) -> None:
    require_keytab(keytab)
    command = ["kinit", "-k", "-t", keytab, "-c", cache + ".new", "--", principal]
    output = run_once(command, dict(client.environment, LC_ALL="C"), _SECONDS)
    if output.rc != 0:
        raise NoTicket(f"{principal} cannot log in with {keytab}: {output.stderr.strip() or 'the KDC did not answer'}")
    os.replace(cache + ".new", cache)
