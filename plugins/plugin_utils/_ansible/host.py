"""What a stage can ask of Ansible: variables, inventory patterns, and commands on the task's host."""

import contextlib
import json
import os
import time
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from .._model.errors import Refusal
from .._model.text import one_line
from . import console
from .inventory import Inventory
from .watch import Overdue, watched

SHELL_SECONDS, MODULE_SECONDS = 60, 300


class HostError(Exception):
    pass


class Unreachable(HostError):
    pass


class Host:
    def __init__(self, action: Any, variables: dict[str, Any]) -> None:
        self._action = action
        self.variables = variables
        self.name = str(action._task.delegate_to or variables["inventory_hostname"])
        self.activity = f"waiting for {self.name}"  # shown when nothing else has been for a while
        console.show([])  # the task's own heading has just appeared
        self._controller = os.getppid()
        self.check_mode = bool(action._task.check_mode)
        self.ansible_facts: dict[str, Any] = {}  # so that Ansible discovers the interpreter only once

    @property
    def is_abandoned(self) -> bool:
        """Ansible's worker outlives a controller that was killed, and would carry on unseen."""
        return os.getppid() != self._controller

    def variable(self, name: str) -> Any:
        """Gives plain built-ins, without Ansible's subclasses."""
        try:
            return json.loads(json.dumps(self._action._templar.template(self.variables.get(name)), default=str))
        except AnsibleError as problem:
            raise Refusal(f"{name}: {problem}") from None

    @property
    def inventory(self) -> Inventory:
        return Inventory(self._action._task.get_variable_manager()._inventory)

    def module(self, name: str, **arguments: Any) -> dict[str, Any]:
        module = f"clustersmoke.hadoop.{name}"
        try:
            result = self._call(MODULE_SECONDS, self._action._execute_module, module, arguments, None, self.variables)
        finally:
            self._remove_module()
        facts = result.get("ansible_facts", {})
        self.ansible_facts.update({key: facts[key] for key in facts if key.startswith("discovered_interpreter")})
        if result.get("failed"):
            detail = (result.get("module_stderr") or result.get("module_stdout") or "").strip().splitlines()[-1:]
            raise HostError(one_line(": ".join([str(result.get("msg", "")).split("\n")[0], *detail]), 400))
        return dict(json.loads(json.dumps(result, default=str)))

    def shell(self, command: str, seconds: float = SHELL_SECONDS) -> str:
        result = self._call(seconds, self._action._low_level_execute_command, command)
        if result["rc"] != 0:
            lines = (result["stdout"] + result["stderr"]).strip().splitlines()
            causes = [line for line in lines if not line.startswith(("Shared connection to", "Connection to"))]
            raise HostError(one_line(causes[-1] if causes else f"exit code {result['rc']}", 300))
        return str(result["stdout"])

    def wait(self, seconds: float) -> None:
        self._call(seconds + SHELL_SECONDS, time.sleep, seconds)

    def _remove_module(self) -> None:
        """At once, because Ansible's copy of a module holds its arguments, and would outlast an interruption."""
        with contextlib.suppress(HostError):
            self._call(SHELL_SECONDS, self._action._remove_tmp_path, self._action._connection._shell.tmpdir)

    def _call(self, seconds: float, method: Any, *arguments: Any) -> Any:
        try:
            with watched(seconds, lambda: console.sign_of_life(self.activity)):
                return method(*arguments)
        except Overdue:
            raise Unreachable(f"the host did not answer within {seconds:g} s") from None
        except AnsibleConnectionFailure as problem:
            raise Unreachable(one_line(str(problem), 300)) from None
        except AnsibleError as problem:
            raise HostError(one_line(str(problem), 300)) from None
