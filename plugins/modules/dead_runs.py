#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: dead_runs
short_description: Remove what this account's dead smoke runs left behind
description:
  - Removes their local and HDFS scratch folders, and kills their YARN applications.
  - In the other services that the host has configured, it removes the tables, topics and znodes that carry their names.
  - A run is dead when its process on this host is gone, or when its HDFS folder has not changed for an hour. A live
    run changes its folder every three minutes.
  - A run that could not remove something leaves a record on its host, and counts as dead there at once.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: Lists what it would remove.
    support: full
options:
  hdfs_dir:
    description: The HDFS folder in which the runs made their scratch folders.
    type: str
    default: /tmp
extends_documentation_fragment: clustersmoke.hadoop.environment
"""

EXAMPLES = r"""
- name: Clean up after runs whose host died
  clustersmoke.hadoop.dead_runs:
"""

RETURN = r"""
removed:
  description: The folders, tables, topics and znodes.
  returned: success
  type: list
  elements: str
names:
  description: The dead runs.
  returned: success
  type: list
  elements: str
"""

import contextlib
import os
import tempfile
from typing import List, Optional, Tuple

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._hadoop import access, client_settings, helper, overlay, scratch
from ..module_utils._hadoop.discovery import Client, DiscoveryError
from ..module_utils._services import calls, commands, finding
from ..module_utils._services.declared import SERVICES
from ..module_utils._session import dead_runs, removal
from ..module_utils._system.login import LoginError, login_environment
from ..module_utils._system.process import private_folder


def _in_the_cluster(module: AnsibleModule, client: Client) -> Tuple[dead_runs.DeadRuns, List[str], List[str]]:
    """Returns the runs, what they had in other services, and what is left."""
    with access.for_a_while(client, module.params) as gained, private_folder("clustersmoke-helper-") as folder:
        for problem in filter(None, gained.problems.values()):
            module.fail_json(msg=problem)
        client, jar = gained.client, os.path.join(folder, "helper.jar")
        helper.install(jar)
        own = helper.Helper(dict(client.environment, **overlay.java_options(client.environment, folder)), jar, "run")
        with contextlib.closing(own):
            parent = scratch.in_hdfs(client, module.params["hdfs_dir"])
            with contextlib.suppress(helper.HelperError):  # the search says why
                parent = scratch.parent_for(own, parent)
            remains, client = dead_runs.everywhere(client, own, parent), client._replace(user=own.user or client.user)
            removed, left = _in_services(client, folder, remains.names, module.check_mode)
            folders = [] if left else remains.hdfs  # on another host, only they tell of a dead run
            left += [] if module.check_mode else removal.from_cluster(client, own, remains.names, folders)
            return remains, removed, left


def _in_services(client: Client, folder: str, runs: List[str], only_lists: bool) -> Tuple[List[str], List[str]]:
    """Returns what there was, and what may be left."""
    found = finding.find(client.environment, client.conf)
    client = client._replace(environment=dict(client.environment, **found.variables))
    clients = commands.Clients(client, tempfile.mkdtemp(dir=folder))
    unasked = {name: problem for name, problem in found.problems.items() if problem and "makes" in SERVICES[name]}
    left = [f"whatever they have in {name} ({problem})" for name, problem in unasked.items() if runs]

    def remove(service: str) -> List[str]:
        try:
            return clients.remove(service, runs, only_lists)
        except calls.Failed as problem:
            said = clients.shown(calls.last_words(problem.output)).strip().splitlines() or [""]
            why = next((line for line in reversed(said) if line.startswith("Error: ")), said[-1])
            left.append(f"whatever they have in {service} ({why})")
            return []

    removed = clients.each([name for name, problem in found.problems.items() if not problem], remove)
    return [each for items in removed.values() for each in items], left


def main() -> None:
    module = AnsibleModule(
        argument_spec={"hdfs_dir": {"default": "/tmp"}, **access.ARGUMENTS}, supports_check_mode=True
    )
    given = module.params["environment"]
    try:
        login = login_environment(given)
    except LoginError as problem:
        module.fail_json(msg=str(problem))
    try:
        client: Optional[Client] = client_settings.client_of(login, given)
        why = "the client's default file system is the local disk"
    except DiscoveryError as problem:  # suites can run on a host without Hadoop
        client, why = None, str(problem)
    if client and not scratch.is_local(client):
        remains, in_services, left = _in_the_cluster(module, client)
    else:
        remains, in_services = dead_runs.on_this_host(client), []
        left = [f"HDFS folder {folder}, because {why}" for folder in remains.hdfs]
    # The local folders go last, because they show which HDFS folders are dead.
    for folder in [] if module.check_mode or left else remains.local:
        left += removal.from_host(folder, login)
    for folder in remains.recent:
        module.warn(
            f"The HDFS folder {folder} changed within the last hour, so it may be a live run's. Until an hour has"
            " passed, only cleanup.yml on that run's own host removes it."
        )
    if left or remains.problem:
        module.fail_json(msg="Not removed: " + "; ".join(left) if left else remains.problem)
    module.exit_json(changed=bool(remains.described), removed=remains.described + in_services, names=remains.names)


if __name__ == "__main__":
    main()
