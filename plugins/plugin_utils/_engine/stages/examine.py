"""The stage that reads the logs on one of the hosts that the findings name."""

from typing import Any

from ..._ansible.host import Host
from ..._model.errors import HostError
from ..state import Evidence, State, Visit


def run(host: Host, state: State) -> dict[str, Any]:
    evidence, visit = state.get(Evidence, host.name), state.get(Visit, host.name)
    assert evidence and visit and visit.usable
    host.run_as(visit.usable.user)
    host.activity = f"reading the logs on {host.name}"
    arguments = {"logs": evidence.files, "other_logs": evidence.other_files, "conf_folders": evidence.folders}
    arguments["environment"] = host.settings.environment
    try:
        evidence.logs = host.settings.hidden.hide(host.module("daemon_evidence", **arguments)["logs"])
    except HostError as problem:
        evidence.problem = host.settings.hidden.shown(str(problem))
    state.add(evidence, key=host.name)
    return {}
