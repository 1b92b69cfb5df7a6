#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: path_info
short_description: Read the metadata of HDFS files and folders
description:
  - Gives the owner, mode, ACL, quotas, policies and snapshots of everything at and below some paths.
  - It changes nothing. The values of extended attributes are hashed.
  - It fails if the paths hold more than 50,000 files and folders.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It only reads.
    support: full
options:
  paths:
    description: The files and folders.
    type: list
    elements: str
    required: true
extends_documentation_fragment: [clustersmoke.hadoop.environment, clustersmoke.hadoop.environment.site]
"""

EXAMPLES = r"""
- name: Read a folder
  clustersmoke.hadoop.path_info:
    paths: [/data/reference]
"""

RETURN = r"""
entries:
  description: Each file and folder. The page on the facts lists the fields.
  returned: success
  type: list
  elements: dict
"""

import os

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._hadoop import access, client_settings, helper
from ..module_utils._hadoop.discovery import DiscoveryError
from ..module_utils._system.login import LoginError, login_environment
from ..module_utils._system.process import private_folder

_SECONDS = 240


def main() -> None:
    paths = {"paths": {"type": "list", "elements": "str", "required": True}}
    module = AnsibleModule({**paths, **access.ARGUMENTS, **client_settings.ARGUMENT}, supports_check_mode=True)
    given = module.params["environment"]
    try:
        client = client_settings.client_of(login_environment(given), given, module.params["site"])
        with access.for_a_while(client, module.params) as gained, private_folder("clustersmoke-paths-") as folder:
            jar, command = os.path.join(folder, "helper.jar"), ["metadata", *module.params["paths"]]
            entries = helper.ask_once(gained.client.environment, jar, command, _SECONDS)
    except (LoginError, DiscoveryError, OSError, helper.HelperError) as problem:
        module.fail_json(msg=str(problem))
    module.exit_json(entries=entries)


if __name__ == "__main__":
    main()
