"""The command that the user typed: checks of it, and the commands that a run suggests."""

import json
import re
import shlex
import sys
from collections.abc import Collection
from pathlib import Path

from ansible import context
from ansible.parsing.splitter import parse_kv

from ...module_utils._hadoop import masking
from .._model.errors import Refusal
from .._model.secrets import Secrets
from .._model.suite import Account
from .settings import ASK_FOR_A_CHECK

_OWN_PLAYBOOKS = [Path(__file__).resolve().parents[3] / name for name in ("smoke.yml", "playbooks/smoke.yml")]
_OUR_NAME = re.compile(r"\bsmoke[-_][\w-]+", re.IGNORECASE)
_NAME_AND_VALUE = re.compile(r"""([\w.-]+)["']?\s*[:=](?=\s*["']?([^\s"',}]*))""")
_ATTACHED_OPTION = re.compile(r"--[\w-]+=|-[a-zA-Z](?=.)")


def require_the_verdict() -> None:
    """Refuses the options with which Ansible would skip the role's tasks, and exit 0."""
    if {"always", "tagged"} & set(context.CLIARGS.get("skip_tags") or ()):
        raise Refusal("--skip-tags would skip the verdict. Use smoke_skip_tags to skip tests.")
    if context.CLIARGS.get("start_at_task") or context.CLIARGS.get("step"):
        raise Refusal("--start-at-task and --step could skip the verdict.")


def has_limit() -> bool:
    return bool(context.CLIARGS.get("subset"))


def require_whole_values() -> None:
    """Refuses an extra variable that Ansible has cut short.

    In `-e name=value`, Ansible ends the value at a space, and silently drops each word that has no `=`.
    """
    for option in context.CLIARGS.get("extra_vars") or ():
        given = {} if option.startswith(("@", "[", "{")) else parse_kv(option)
        names = [name for name in given if name.startswith("smoke_")]
        if bare := _OUR_NAME.search(given.get("_raw_params", "")):
            raise Refusal(f"{bare.group()} has no value in its -e; write -e {bare.group()}=VALUE")
        if names and "_raw_params" in given:
            raise Refusal(
                f"Ansible drops what follows a blank in the -e that sets {' and '.join(names)};"
                f" quote such a value twice, as in -e '{names[-1]}=\"a b\"'"
            )
        for name in ASK_FOR_A_CHECK:
            if name in given and not given[name].strip():
                raise Refusal(f"""{name} has no value in its -e; to unset it, write -e '{{"{name}": ""}}'""")


def inventory_options() -> str:
    sources = context.CLIARGS.get("inventory") or ()
    return shlex.join(
        word for source in sources for word in ("-i", short(Path(source)) if "," not in source else source)
    )


def inventories() -> str:
    return ", ".join(context.CLIARGS.get("inventory") or ())


def short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def secret_arguments(secrets: Secrets) -> set[int]:
    """The positions of the arguments that hold a secret, or seem to."""
    values = [_ATTACHED_OPTION.sub("", word, 1) if word.startswith("-") else word for word in sys.argv[1:]]
    return {
        position
        for position, value in enumerate(values)
        if secrets.shown(value) != value or any(masking.is_secret(*pair) for pair in _NAME_AND_VALUE.findall(value))
    }


def typed(secret: Collection[int]) -> str:
    return shlex.join(["ansible-playbook", *_typed(secret, with_rerun=True)])


def again(earlier_folder: Path | None, secret: Collection[int]) -> str:
    """The command that repeats this run, or only what did not pass in the one whose reports are in that folder."""
    words = _typed(secret)
    if earlier_folder:
        path = short(earlier_folder)
        words += ["-e", f"smoke_rerun={path}" if shlex.quote(path) == path else json.dumps({"smoke_rerun": path})]
    return shlex.join(["ansible-playbook", *words])


def cleanup(hosts: list[str], account: Account, secret: Collection[int]) -> str:
    """The command that removes what dead runs left. It keeps the options, since they choose the account."""
    playbooks = context.CLIARGS.get("args") or ()
    beside = [str(Path(each).with_name("cleanup.yml")) for each in playbooks if Path(each).resolve() in _OWN_PLAYBOOKS]
    words = [word for word in _typed(secret) if word not in playbooks]
    if account != Account():
        user = {"smoke_user": account.user} if account.user else {}
        words += ["-e", json.dumps(user | {"smoke_principal": account.principal, "smoke_keytab": account.keytab})]
    playbook = beside[0] if beside else "clustersmoke.hadoop.cleanup"
    return shlex.join(["ansible-playbook", playbook, *words, "--limit", ",".join(hosts)])


def ends_with_smoke_playbook() -> bool:
    last = (context.CLIARGS.get("args") or [""])[-1]
    return last == "clustersmoke.hadoop.smoke" or Path(last).resolve() in _OWN_PLAYBOOKS


def _typed(secret: Collection[int], with_rerun: bool = False) -> list[str]:
    words: list[str] = []
    for position, word in enumerate(sys.argv[1:]):
        if position in secret:
            option = _ATTACHED_OPTION.match(word)
            words += [option.group().rstrip("="), "SECRETS"] if option else ["SECRETS"]
        elif (
            not with_rerun
            and words[-1:] == ["-e"]
            and re.fullmatch(r"""smoke_rerun=\S*|\{"smoke_rerun": "[^"]*"\}""", word)
        ):
            words.pop()
        else:
            words.append(word)
    return words
