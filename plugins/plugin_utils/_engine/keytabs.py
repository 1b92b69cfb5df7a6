"""Lets hosts use a keytab one at a time, and none after the KDC has refused it: more tries could lock the account."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from ...module_utils._hadoop.kerberos import is_refusal
from .._ansible.host import Host
from .._model.settings import Settings
from .state import State


@dataclass
class Login:
    problem: str = ""  # on entry, an earlier host's refusal; the caller then sets its own


@contextlib.contextmanager
def turn(host: Host, state: State, settings: Settings) -> Iterator[Login]:
    if not settings.keytab or "_HOST" in settings.principal:
        yield Login()
        return
    with state.turn(f"login {settings.principal}", lambda: host.wait(0.1)):
        refused = state.get(Login, settings.principal)
        login = Login(refused.problem if refused else "")
        yield login
        if not refused and is_refusal(login.problem):
            message = f"no login was tried here, lest the account be locked, since on {host.name} {login.problem}"
            state.add(Login(message), key=settings.principal)
