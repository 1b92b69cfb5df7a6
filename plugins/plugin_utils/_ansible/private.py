"""Every use of Ansible's private API. A release of ansible-core that lacks a part of it is refused by name."""

import importlib
import operator
from collections.abc import Iterator
from typing import Any

from ansible.release import __version__

from .._model.errors import Refusal

_OF_AN_ACTION = (
    "_task",
    "_templar",
    "_connection._shell",
    "_execute_module",
    "_low_level_execute_command",
    "_remove_tmp_path",
)


def _get(owner: Any, path: str) -> Any:
    try:
        return operator.attrgetter(path)(owner)
    except AttributeError:
        name = getattr(owner, "__name__", type(owner).__name__)
        raise Refusal(
            f"ansible-core {__version__} has no {name}.{path}, which this collection needs;"
            " use an earlier ansible-core, or a later release of the collection"
        ) from None


class Action:
    """The parts of a running action plugin that the stages need."""

    def __init__(self, action: Any) -> None:
        parts = [_get(action, path) for path in _OF_AN_ACTION]
        self.task, self.templar, self._shell, self.execute_module, self.execute_command, self._remove_folder = parts
        self.connection = _get(action, "_connection")

    def remove_module(self) -> None:
        self._remove_folder(self._shell.tmpdir)

    @property
    def inventory(self) -> Any:
        return _get(self.task.get_variable_manager(), "_inventory")

    @property
    def strategy(self) -> str:
        return str(self.task.get_play().strategy)

    def enclosing(self) -> Iterator[Any]:
        """The blocks, imports and includes around the task."""
        parent = _get(self.task, "_parent")
        while parent is not None:
            yield parent
            parent = _get(parent, "_parent")


def named_sources(inventory: Any) -> list[str]:
    return list(_get(inventory, "_sources"))


def parsed_sources(inventory: Any) -> list[str]:
    return list(_get(inventory, "_inventory.processed_sources"))


def is_ignored_in_a_folder(name: bytes) -> bool:
    return bool(_get(importlib.import_module("ansible.inventory.manager"), "IGNORED").search(name))
