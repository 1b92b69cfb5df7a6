# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
name: play_hosts
short_description: A host pattern with which the smoke play cannot be skipped
description:
  - Ansible exits 0 when a play matches no host, or when the command line skips its tasks. That would read as GO.
  - This gives V(all), or V(localhost) for an empty inventory so that the role can report it. It fails when the
    command line would skip the role's tasks.
  - When the collection's own playbook is the one that was typed, it also moves the last screen below Ansible's recap.
author: The clustersmoke.hadoop maintainers
"""

EXAMPLES = r"""
- name: Smoke-test the cluster
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  roles: [clustersmoke.hadoop.smoke]
"""

RETURN = r"""
_raw:
  description: The pattern.
  type: list
  elements: str
"""

from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

from ..plugin_utils._ansible import command_line, console
from ..plugin_utils._model.errors import Refusal


class LookupModule(LookupBase):
    def run(self, terms: list[Any], variables: dict[str, Any] | None = None, **_: Any) -> list[str]:
        try:
            command_line.require_the_verdict()
        except Refusal as problem:
            raise AnsibleLookupError(str(problem)) from None
        if command_line.ends_with_smoke_playbook():
            console.keep_last_screen_last()
        if (variables or {})["groups"]["all"]:
            return ["all"]
        if command_line.has_limit():
            raise AnsibleLookupError("The inventory has no host for --limit to match.")
        return ["localhost"]
