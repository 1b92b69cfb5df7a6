# GNU General Public License v3.0 or later (see LICENSE)
"""Documented in modules/run_stage.py."""

from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils._ansible import console
from ..plugin_utils._engine import modes, running

# Ansible's main process imports an action before it forks the worker that runs it.
console.outlast_a_closed_pipe()


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        _, arguments = self.validate_argument_spec(
            {
                "stage": {"choices": list(running.STAGES), "required": True},
                "state": {"type": "str", "default": ""},
                "mode": {"choices": list(modes.NAMES), "default": "smoke"},
            }
        )
        return running.run(self, task_vars or {}, *(str(arguments[name]) for name in ("stage", "mode", "state")))
