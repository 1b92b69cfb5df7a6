#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: service_info
short_description: Ask the servers of ZooKeeper, Hive, HBase, Kafka and the like how they are
description:
  - Asks each server of these services by itself, through the service's own client on this host.
  - It changes nothing. A service that is not configured on the host is left out.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It only reads.
    support: full
options:
  services:
    description: The services' names.
    type: list
    elements: str
    required: true
  objects:
    description: Those whose databases, tables or topics are also listed.
    type: list
    elements: str
    default: []
  canary:
    description: A name that starts with C(clustersmoke-). The answer says how each service would spell it.
    type: str
    default: clustersmoke-baseline
extends_documentation_fragment: [clustersmoke.hadoop.environment, clustersmoke.hadoop.environment.site]
"""

EXAMPLES = r"""
- name: Ask Kafka's brokers
  clustersmoke.hadoop.service_info:
    services: [kafka]
"""

RETURN = r"""
services:
  description: For each service, its C(rows) and its C(canary), and in C(said) the last words of a client that failed.
  returned: success
  type: dict
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._hadoop import access, client_settings
from ..module_utils._hadoop.discovery import DiscoveryError
from ..module_utils._services import commands, finding
from ..module_utils._system.login import LoginError, login_environment
from ..module_utils._system.process import private_folder


def main() -> None:
    own = {
        "services": {"type": "list", "elements": "str", "required": True},
        "objects": {"type": "list", "elements": "str", "default": []},
        "canary": {"default": "clustersmoke-baseline"},
    }
    module = AnsibleModule({**own, **access.ARGUMENTS, **client_settings.ARGUMENT}, supports_check_mode=True)
    given, objects, canary = (module.params[name] for name in ("environment", "objects", "canary"))
    try:
        client = client_settings.client_of(login_environment(given), given, module.params["site"])
        found = finding.find(client.environment, client.conf)
        client.environment.update(found.variables)
        names = [name for name in module.params["services"] if found.problems.get(name) == ""]
        with access.for_a_while(client, module.params) as gained, private_folder("clustersmoke-services-") as folder:
            clients = commands.Clients(gained.client, folder)
            surveys = clients.each(names, lambda name: clients.survey(name, name in objects, canary))
    except (LoginError, DiscoveryError, OSError) as problem:
        module.fail_json(msg=str(problem))
    module.exit_json(services=surveys)


if __name__ == "__main__":
    main()
