# GNU General Public License v3.0 or later (see LICENSE)
"""Documented in modules/run_stage.py."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils._running import conclusion, discovery, execution, health, planning
from ..plugin_utils._running.host import Host
from ..plugin_utils._running.state import PURPOSES, State

STAGES: dict[str, Callable[[Host, State], dict[str, Any]]] = {
    "discover": discovery.discover,
    "assign": discovery.assign,
    "read": health.read_cluster,
    "survey": health.survey,
    "rules": health.judge_rules,
    "execute": execution.execute,
    "report": conclusion.write_reports,
    "verdict": conclusion.give_verdict,
}


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        _, arguments = self.validate_argument_spec(
            {
                "stage": {"choices": ["plan", *STAGES], "required": True},
                "state": {"type": "str"},
                "purpose": {"choices": list(PURPOSES)},
            }
        )
        host = Host(self, task_vars or {})
        try:
            if arguments["stage"] == "plan":
                result = planning.plan(host, str(arguments["purpose"]))
            else:
                result = STAGES[arguments["stage"]](host, State(Path(str(arguments["state"]))))
        finally:
            host.tidy()
        return ({"ansible_facts": host.ansible_facts} if host.ansible_facts else {}) | {"changed": False} | result
