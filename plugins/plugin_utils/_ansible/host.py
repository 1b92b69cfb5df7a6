"""The host of the running task: its variables, and modules and commands on it."""

import contextlib
import contextvars
import json
import os
import threading
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleConnectionFailure, AnsibleError

from .._model.errors import HostError, Refusal, Unreachable
from .._model.settings import Settings
from .._model.text import one_line
from . import console, private, settings
from .inventory import Inventory
from .watch import Overdue, watched

SHELL_SECONDS, MODULE_SECONDS = 60, 300


def controller_folder() -> Path:
    """A folder that is private to this run of ansible-playbook, which removes it."""
    return Path(constants.DEFAULT_LOCAL_TMP)


class Host:
    def __init__(self, action: Any, variables: dict[str, Any]) -> None:
        self._action = private.Action(action)
        self._task_variables = self.variables = variables
        self.name = str(self._action.task.delegate_to or variables["inventory_hostname"])
        self._templar = self._action.templar
        if self.name != variables["inventory_hostname"]:
            self.variables = variables["ansible_delegated_vars"][self.name].copy()
            self.variables["inventory_hostname"] = self.name
            self._templar = self._templar.copy_with_new_env(available_variables=self.variables)
        self.activity = f"waiting for {self.name}"  # shown when nothing else has been for a while
        console.show([])  # the task's own heading has just appeared
        self._controller = os.getppid()
        self.check_mode = bool(self._action.task.check_mode)
        self.ansible_facts: dict[str, Any] = {}  # so that Ansible discovers the interpreter only once
        self.warnings: list[Any] = []  # of the modules that it ran
        self._become = self._action.connection.become
        self.run_as("")

    def run_as(self, user: str) -> None:
        """Chooses the account for later calls.

        Without a user, commands run as the login user, even where the inventory sets ansible_become.
        """
        if user and self._become:
            self._become.set_option("become_user", user)
        self._action.connection.set_become_plugin(self._become if user else None)

    @property
    def is_abandoned(self) -> bool:
        """Whether ansible-playbook is gone.

        Ansible's worker outlives a controller that was killed, and would carry on unseen.
        """
        return os.getppid() != self._controller

    @property
    def is_in_batch(self) -> bool:
        return self.variables is self._task_variables or self.name in self._task_variables["ansible_play_batch"]

    def variable(self, name: str) -> Any:
        """A variable's value, as plain built-ins without Ansible's subclasses."""
        try:
            return json.loads(json.dumps(self._templar.template(self.variables.get(name)), default=str))
        except AnsibleError as problem:
            raise Refusal(f"{name}: {problem}") from None

    def address_of(self, name: str) -> list[str]:
        """Another host's `ansible_host`, if it has one."""
        try:
            return [str(address) for address in [self.variables["hostvars"][name].get("ansible_host")] if address]
        except AnsibleError:  # it may depend on what only that host's own tasks define
            return []

    @cached_property
    def settings(self) -> Settings:
        """This host's settings.

        Each stage reads them anew, because secrets must not be in the files that the stages share.
        """
        return settings.read(self.variable)

    @property
    def inventory(self) -> Inventory:
        return Inventory(self._action.inventory)

    @property
    def strategy(self) -> str:
        return self._action.strategy

    @property
    def is_conditional(self) -> bool:
        """Whether something around the task could keep some of the play's hosts out of the role."""
        return any(each.when or each.run_once or each.delegate_to for each in self._action.enclosing())

    def module(self, name: str, **arguments: Any) -> dict[str, Any]:
        module = f"clustersmoke.hadoop.{name}"
        try:
            with console.unlogged():
                result = self._call(
                    MODULE_SECONDS, self._action.execute_module, module, arguments, None, self._task_variables
                )
        finally:
            # At once, because Ansible's copy of a module holds its arguments, and would outlast an interruption.
            with contextlib.suppress(HostError):
                self._call(SHELL_SECONDS, self._action.remove_module)
        self.warnings += result.pop("warnings", None) or []
        facts = result.get("ansible_facts", {})
        self.ansible_facts.update({key: facts[key] for key in facts if key.startswith("discovered_interpreter")})
        if result.get("failed"):
            detail = (result.get("module_stderr") or result.get("module_stdout") or "").strip().splitlines()[-1:]
            raise HostError(one_line(": ".join([str(result.get("msg", "")).split("\n")[0], *detail]), 400))
        return dict(json.loads(json.dumps(result, default=str)))

    def shell(self, command: str, seconds: float = SHELL_SECONDS) -> str:
        result = self._call(seconds, self._action.execute_command, command)
        if result["rc"] != 0:
            lines = (result["stdout"] + result["stderr"]).strip().splitlines()
            causes = [line for line in lines if not line.startswith(("Shared connection to", "Connection to"))]
            raise HostError(one_line(causes[-1] if causes else f"exit code {result['rc']}", 300))
        return str(result["stdout"])

    @contextlib.contextmanager
    def repeating(self, command: str, seconds: float) -> Iterator[None]:
        """Runs a command this often in the background. The body must not use the host."""
        ended = threading.Event()

        def repeat() -> None:
            while not ended.wait(seconds) and not self.is_abandoned:
                with contextlib.suppress(AnsibleError), console.unlogged():  # the next call meets it again
                    self._action.execute_command(command)

        thread = threading.Thread(target=contextvars.copy_context().run, args=(repeat,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
        self._call(MODULE_SECONDS, thread.join)

    def wait(self, seconds: float) -> None:
        self._call(seconds + SHELL_SECONDS, time.sleep, seconds)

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
