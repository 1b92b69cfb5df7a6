"""The one stage of cleanup.yml: each host removes what its account's dead runs left behind."""

from typing import Any

from ..._ansible import command_line, settings
from ..._ansible.host import Host
from ..._model.errors import HostError, Unreachable
from .. import keytabs
from ..state import State


def run(host: Host, state: State) -> dict[str, Any]:
    command_line.require_whole_values()
    settings.check_names(host.variables)
    own = host.settings
    host.run_as(own.user)
    with keytabs.turn(host, state, own) as login:
        if not login.problem:
            try:
                result = host.module("dead_runs", hdfs_dir=own.hdfs_dir, **own.for_modules)
                return {key: result[key] for key in ("changed", "removed", "names")}
            except Unreachable as problem:
                return {"unreachable": True, "msg": str(problem)}
            except HostError as problem:
                login.problem = own.hidden.shown(str(problem))
    return {"failed": True, "msg": login.problem}
