#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: run_stage
short_description: Carry out one stage of a smoke run
description:
  - The tasks of the role C(clustersmoke.hadoop.smoke) call this action. Use that role, not this action.
author: The clustersmoke.hadoop maintainers
options:
  stage:
    description: The stage.
    type: str
    required: true
  mode:
    description: For the stage V(plan). It names the playbook whose work is done.
    type: str
    choices: [smoke, record, baseline, forget_baseline]
    default: smoke
  state:
    description: The controller's folder through which stages share their results. The stage V(plan) returns it.
    type: str
    default: ""
"""

EXAMPLES = r"""
- name: Smoke-test the cluster
  ansible.builtin.import_role:
    name: clustersmoke.hadoop.smoke
"""

RETURN = r"""
state:
  description: The value for the option O(state) of later stages. It is empty in check mode.
  returned: from the stage V(plan)
  type: str
"""
