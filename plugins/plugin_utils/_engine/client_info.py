"""Asks a host, as one account, what Hadoop client it has and whether it can log in."""

from typing import Any

from .._ansible.host import Host
from .._model.errors import HostError
from .._model.settings import Settings
from . import keytabs
from .state import Discovery, State


def ask(
    host: Host, state: State, settings: Settings, found: Discovery, use_keytab: bool, **switches: bool
) -> dict[str, Any]:
    """Returns the answer of the module client_info, and notes in `found` how the login went. Raises HostError."""
    found.user = settings.user
    host.run_as(settings.user)
    arguments = settings.for_modules | switches
    if use_keytab:
        with keytabs.turn(host, state, settings) as login:
            info = host.module("client_info", **arguments, use_keytab=not login.problem)
            if "kerberos" in info.get("access", {}):
                login.problem = info["access"]["kerberos"] = info["access"]["kerberos"] or login.problem
    else:
        info = host.module("client_info", **arguments, use_keytab=False)
    if settings.user and info["account"] != settings.user:
        raise HostError(f"commands would run as {info['account']}, not as {settings.user}; check ansible_become")
    if site := info.get("site"):
        found.site = site if settings.hidden.hide(site) == site else None  # the state's files hold no secret
    if settings.keytab and "kerberos" in info.get("access", {}):
        found.keytab_works = False if info["access"]["kerberos"] else use_keytab or None
        if found.keytab_works is None:
            del info["access"]["kerberos"]
    return info
