"""The stage in which a host surveys its daemons, if its first visit did not know them all."""

from typing import Any

from ..._ansible.host import Host
from .. import surveys
from ..state import State


def run(host: Host, state: State) -> dict[str, Any]:
    surveys.catch_up(host, state)
    return {}
