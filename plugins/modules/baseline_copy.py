#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: baseline_copy
short_description: Read, write or remove the copy of a baseline in this account's home
description:
  - For the smoke role. A copy is readable by its owner only, and is never replaced.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It is skipped.
    support: none
options:
  action:
    description: What to do. V(read) takes the first name.
    type: str
    required: true
    choices: [read, write, remove]
  names:
    description: The copy's names, as M(clustersmoke.hadoop.client_info) gives them.
    type: list
    elements: str
    required: true
  content:
    description: The baseline to write, compressed with zlib and in base64.
    type: str
  taken:
    description: When it was taken, in seconds since 1970.
    type: float
"""

EXAMPLES = r"""
- name: Remove the copy
  clustersmoke.hadoop.baseline_copy:
    action: remove
    names: "{{ client.baseline_copy.names }}"
"""

RETURN = r"""
path:
  description: The file of the first name.
  returned: success
  type: str
content:
  description: The baseline, compressed with zlib and in base64.
  returned: when it was read
  type: str
"""

import base64
import zlib

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._hadoop import baseline_copy


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "action": {"required": True, "choices": ["read", "write", "remove"]},
            "names": {"type": "list", "elements": "str", "required": True},
            "content": {},
            "taken": {"type": "float"},
        },
        required_if=[("action", "write", ("content", "taken"))],
    )
    action, names, content = module.params["action"], module.params["names"], module.params.pop("content")
    path = baseline_copy.paths(names)[0]
    try:
        if action == "read":
            with open(path, "rb") as file:
                module.exit_json(path=path, content=base64.b64encode(zlib.compress(file.read())).decode())
        elif action == "write":
            baseline_copy.write(names, zlib.decompress(base64.b64decode(content)), module.params["taken"])
        else:
            baseline_copy.remove(names)
    except OSError as problem:
        module.fail_json(msg=f"cannot {action} {path}: {problem.strerror}")
    module.exit_json(changed=True, path=path)


if __name__ == "__main__":
    main()
