"""Reads the environment that this account gets at login."""

import os
import pwd
import uuid
from typing import Dict

from .process import run_once

_SECONDS = 30
_SHELL_STATE = ("PWD", "OLDPWD", "SHLVL", "_", "SHELLOPTS", "BASHOPTS")


class LoginError(Exception):
    pass


def account() -> str:
    return pwd.getpwuid(os.geteuid()).pw_name


def login_environment(extra: Dict[str, str]) -> Dict[str, str]:
    """The variables of a login shell. `extra` is visible to the profile, and wins over it."""
    extra = {name: str(value) for name, value in extra.items()}
    shell = pwd.getpwuid(os.geteuid()).pw_shell
    if os.path.basename(shell) not in ("bash", "ksh", "zsh"):
        shell = "/bin/bash"
    marker = uuid.uuid4().hex
    script = f"printf {marker}; /usr/bin/env -0; printf {marker}"
    output = run_once([shell, "-l", "-c", script], dict(os.environ, **extra), _SECONDS)
    parts = output.stdout.split(marker)
    if len(parts) != 3:
        how = f"took more than {_SECONDS} s" if output.rc is None else "ended before it ran a command"
        raise LoginError(f"the login shell of {account()} {how}: {output.stderr.strip()[-200:]}")
    pairs = (entry.partition("=") for entry in parts[1].split("\0") if entry)
    environment = {name: value for name, _, value in pairs if name not in _SHELL_STATE}
    # Debian's /etc/profile starts PATH afresh, which would lose what the connection was given.
    folders = environment.get("PATH", "").split(":") + os.environ.get("PATH", os.defpath).split(":")
    environment["PATH"] = ":".join(dict.fromkeys(filter(None, folders)))
    return dict(environment, **extra)
