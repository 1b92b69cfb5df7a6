# GNU General Public License v3.0 or later (see LICENSE)
"""Documented in modules/run_stage.py."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils._ansible.host import Host
from ..plugin_utils._engine.stages import assign, discover, execute, plan, read, report, rules, survey, verdict
from ..plugin_utils._engine.state import PURPOSES, State

STAGES: dict[str, Callable[[Host, State], dict[str, Any]]] = {
    "discover": discover.run,
    "assign": assign.run,
    "read": read.run,
    "survey": survey.run,
    "rules": rules.run,
    "execute": execute.run,
    "report": report.run,
    "verdict": verdict.run,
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
        if arguments["stage"] == "plan":
            result = plan.run(host, str(arguments["purpose"]))
        else:
            result = STAGES[arguments["stage"]](host, State(Path(str(arguments["state"]))))
        return ({"ansible_facts": host.ansible_facts} if host.ansible_facts else {}) | {"changed": False} | result
