"""Ansible's inventory: the hosts of a pattern, and whether all of its files were read."""

import codecs
import os
import re
from collections.abc import Iterator
from typing import Any

from ansible.errors import AnsibleError
from ansible.inventory.manager import split_host_pattern
from ansible.utils.path import unfrackpath

from .._model.errors import Refusal
from . import private

_SUFFIXES = ("", ".ini", ".yml", ".yaml", ".json", ".toml")
_DEFAULT_SOURCE = "/etc/ansible/hosts"  # it need not exist
_SCRIPT_OR_GROUP = re.compile(rb"\A#!|^\[[\w:.-]+\]\s*$|^\s*hosts:", re.MULTILINE)


class Inventory:
    def __init__(self, manager: Any) -> None:
        self._manager = manager

    def matching(self, pattern: str) -> list[str]:
        """The hosts of a pattern, including those that --limit leaves out."""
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
        """Refuses a file that Ansible could not read. It only warns, and carries on with the hosts that it has."""
        named = private.named_sources(self._manager)
        paths = [path for each in named if each and "," not in each for path in _files(unfrackpath(each, follow=False))]
        parsed = {*private.parsed_sources(self._manager), _DEFAULT_SOURCE}
        misread = [host.vars["inventory_file"] for name, host in self._manager.hosts.items() if name[0] == "\ufeff"]
        for path in misread + [path for path in paths if path not in parsed or self._is_script_read_as_ini(path)]:
            raise Refusal(f"the inventory {path} could not be read: {_cause(path)}")

    def _is_script_read_as_ini(self, path: str) -> bool:
        """Whether a script failed, and was read as text.

        After a script fails, Ansible tries it as an INI file, and may take its commands for hosts.
        """
        start = _start_of(path)
        commands = re.findall(r"^\s*([^#\s]\S*)", os.fsdecode(start), re.MULTILINE)
        return start.startswith(b"#!") and all(command in self._manager.hosts for command in commands)


def _start_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(65536)
    except OSError:
        return b""


def _cause(path: str) -> str:
    start = _start_of(path)
    if not os.access(path, os.R_OK):
        return "Permission denied" if os.path.exists(path) else "No such file or directory"
    if start.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "save it as UTF-8 without a byte-order mark"
    if start.startswith(b"#!"):
        return "the script failed; run it with --list" if os.access(path, os.X_OK) else "the script is not executable"
    return "Ansible's warning above says why"


def _files(source: str) -> Iterator[str]:
    """The files of an inventory source that Ansible should have read.

    A folder may also hold files that were never meant as inventories.
    """
    if not os.path.isdir(source):
        yield source
        return
    for name in sorted(os.listdir(source)):
        path = os.path.join(source, name)
        is_meant = os.path.splitext(name)[1] in _SUFFIXES or os.access(path, os.X_OK)
        if not private.is_ignored_in_a_folder(os.fsencode(name)) and (
            is_meant or _SCRIPT_OR_GROUP.search(_start_of(path))
        ):
            yield from _files(path)
