"""What a stage can ask of Ansible's inventory."""

import codecs
import os
from collections.abc import Iterator
from typing import Any

from ansible.errors import AnsibleError
from ansible.inventory.manager import IGNORED, split_host_pattern
from ansible.utils.path import unfrackpath

from .._model.errors import Refusal

_SUFFIXES = ("", ".ini", ".yml", ".yaml", ".json", ".toml")
_DEFAULT_SOURCE = "/etc/ansible/hosts"  # it need not exist


class Inventory:
    def __init__(self, manager: Any) -> None:
        self._manager = manager

    def matching(self, pattern: str) -> list[str]:
        """Whatever --limit says."""
        try:
            hosts = self._manager.get_hosts(pattern, ignore_limits=True, ignore_restrictions=True)
        except AnsibleError as problem:
            raise Refusal(f"hosts: {pattern}: {problem}") from None
        return [str(host.name) for host in hosts if not host.implicit]

    def unknown_part(self, pattern: str) -> str:
        """A part that should select hosts, and is neither a group nor matches a host."""
        parts = [part.removeprefix("&") for part in split_host_pattern(pattern) if not part.startswith("!")]
        return next((part for part in parts if part not in self._manager.groups and not self.matching(part)), "")

    def require_whole(self) -> None:
        """Ansible only warns of a file that it cannot read, and carries on with the hosts that it has by then."""
        sources = [unfrackpath(each, follow=False) for each in self._manager._sources if each and "," not in each]
        read = {*self._manager._inventory.processed_sources, _DEFAULT_SOURCE}
        misread = [host.vars["inventory_file"] for name, host in self._manager.hosts.items() if name[0] == "\ufeff"]
        for path in misread + [path for source in sources for path in _files(source) if path not in read]:
            raise Refusal(f"the inventory {path} could not be read: {_cause(path)}")


def _cause(path: str) -> str:
    try:
        with open(path, "rb") as file:
            has_mark = file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    except OSError as problem:
        return str(problem.strerror)
    return "save it as UTF-8 without a byte-order mark" if has_mark else "Ansible's warning above says why"


def _files(source: str) -> Iterator[str]:
    """A folder may also hold files that were never meant as inventories."""
    if not os.path.isdir(source):
        yield source
        return
    for name in sorted(os.listdir(source)):
        path = os.path.join(source, name)
        if not IGNORED.search(os.fsencode(name)) and (os.path.isdir(path) or os.path.splitext(name)[1] in _SUFFIXES):
            yield from _files(path)
