#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: cluster_facts
short_description: Read the state of a running Hadoop cluster
description:
  - Asks the daemons' JMX and REST endpoints, at the addresses in this host's client configuration.
  - It needs no superuser, and changes nothing.
  - What cannot be read is null or absent, never zero. The C(problem) of a master says why.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It only reads.
    support: full
extends_documentation_fragment: [clustersmoke.hadoop.environment, clustersmoke.hadoop.environment.site]
"""

EXAMPLES = r"""
- name: Read the cluster
  clustersmoke.hadoop.cluster_facts:

- name: List the DataNodes
  ansible.builtin.debug:
    msg: "{{ ansible_facts.hadoop_cluster.hdfs.datanodes | map(attribute='name') }}"
"""

RETURN = r"""
ansible_facts:
  description: The facts.
  returned: success
  type: dict
  contains:
    hadoop_cluster:
      description: Has C(hdfs), C(yarn), C(history), C(timeline) and C(certificates).
        The page on the facts lists the fields.
      type: dict
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._facts.collect import collect
from ..module_utils._hadoop import access, client_settings
from ..module_utils._hadoop.discovery import DiscoveryError
from ..module_utils._system.login import LoginError, login_environment


def main() -> None:
    module = AnsibleModule(argument_spec={**access.ARGUMENTS, **client_settings.ARGUMENT}, supports_check_mode=True)
    given = module.params["environment"]
    try:
        client = client_settings.client_of(login_environment(given), given, module.params["site"])
    except (LoginError, DiscoveryError) as problem:
        module.fail_json(msg=str(problem))
    with access.for_a_while(client, module.params) as gained:
        for problem_text in filter(None, gained.problems.values()):
            module.fail_json(msg=problem_text)
        facts = collect(gained.client)
    module.exit_json(ansible_facts={"hadoop_cluster": facts})


if __name__ == "__main__":
    main()
