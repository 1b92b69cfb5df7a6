"""The command that the user typed, for the commands that a run suggests."""

import json
import re
import shlex
import sys
from pathlib import Path

from ansible import context
from ansible.parsing.splitter import parse_kv

from .._model.errors import Refusal

_OWN_PLAYBOOKS = [Path(__file__).resolve().parents[3] / name for name in ("smoke.yml", "playbooks/smoke.yml")]
_SECRET_VARIABLE = re.compile(r"""(secret|pass|token|pwd)\w*["']?\s*[:=]""", re.IGNORECASE)


def require_whole_values() -> None:
    """In `-e name=value`, Ansible ends the value at a blank, and sets the rest aside without a word."""
    for option in context.CLIARGS.get("extra_vars") or ():
        given = {} if option.startswith(("@", "[", "{")) else parse_kv(option)
        names = [name for name in given if name.startswith("smoke_")]
        if names and "_raw_params" in given:
            raise Refusal(
                f"Ansible drops what follows a blank in the -e that sets {' and '.join(names)};"
                f" quote such a value twice, as in -e '{names[-1]}=\"a b\"'"
            )


def inventory_options() -> str:
    sources = context.CLIARGS.get("inventory") or ()
    return shlex.join(
        word for source in sources for word in ("-i", short(Path(source)) if "," not in source else source)
    )


def short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def again(earlier_folder: str, secrets: list[str]) -> str:
    words = _typed(secrets)
    if earlier_folder:
        path = short(Path(earlier_folder))
        words += ["-e", f"smoke_rerun={path}" if shlex.quote(path) == path else json.dumps({"smoke_rerun": path})]
    return shlex.join(["ansible-playbook", *words])


def cleanup(hosts: list[str], secrets: list[str]) -> str:
    """With the same options, since they choose the account and its keytab."""
    playbooks = context.CLIARGS.get("args") or ()
    beside = [str(Path(each).with_name("cleanup.yml")) for each in playbooks if Path(each).resolve() in _OWN_PLAYBOOKS]
    words = [word for word in _typed(secrets) if word not in playbooks]
    playbook = beside[0] if beside else "clustersmoke.hadoop.cleanup"
    return shlex.join(["ansible-playbook", playbook, *words, "--limit", ",".join(hosts)])


def _typed(secrets: list[str]) -> list[str]:
    words: list[str] = []
    for word in sys.argv[1:]:
        if _SECRET_VARIABLE.search(word) or any(each in word or json.dumps(each)[1:-1] in word for each in secrets):
            words += ["-e", "SECRETS"] if word.startswith("-") else ["SECRETS"]
        elif words[-1:] == ["-e"] and re.fullmatch(r"""smoke_rerun=\S*|\{"smoke_rerun": "[^"]*"\}""", word):
            words.pop()
        else:
            words.append(word)
    return words


def ends_with_smoke_playbook() -> bool:
    last = (context.CLIARGS.get("args") or [""])[-1]
    return last == "clustersmoke.hadoop.smoke" or Path(last).resolve() in _OWN_PLAYBOOKS
