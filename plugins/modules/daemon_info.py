#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: daemon_info
short_description: Read the configuration of this host's Hadoop daemons
description:
  - Finds each daemon's own configuration files from its classpath, and compares them with what it has loaded.
    It changes nothing.
  - Values that look like secrets do not leave the host.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It only reads.
    support: full
options:
  daemons:
    description: The daemons on this host.
    type: list
    elements: dict
    required: true
    suboptions:
      role:
        description: What the daemon is. V(client) reads the client's files, and needs no URL.
        type: str
        required: true
        choices:
          [client, NameNode, SecondaryNameNode, JournalNode, DataNode, ResourceManager, NodeManager, JobHistoryServer]
      url:
        description: The daemon's web address.
        type: str
      running:
        description: What O(only_ask) gave for this daemon, on a host that can log in to it. It is then not asked again.
        type: dict
      is_remote:
        description: Whether the daemon is on another host, so that its files cannot be read.
        type: bool
        default: false
  only_ask:
    description: Return what each daemon has loaded as its C(running), and read no files. The daemons may be remote.
    type: bool
    default: false
  find_client:
    description: Whether to look for this host's client, which the role V(client) and a login to a secured daemon need.
    type: bool
    default: true
  salt:
    description: Secrets are returned as hashes keyed with this. Give hosts the same one to compare them.
    type: str
extends_documentation_fragment: [clustersmoke.hadoop.environment, clustersmoke.hadoop.environment.site]
"""

EXAMPLES = r"""
- name: See whether the DataNode needs a restart
  clustersmoke.hadoop.daemon_info:
    daemons:
      - role: DataNode
        url: http://localhost:9864
"""

RETURN = r"""
daemons:
  description: For each daemon its C(role), C(folder), C(properties), the names of those C(not_loaded), and the
    C(problem) that left any of these null. Also what it has C(loaded), the key of its C(defaults), its JVM's facts, its
    C(scripts) and C(queue_file), and the C(other_edits) that it has not loaded. Also the space on its C(disks), and its
    C(log_errors) or C(log_problem).
  returned: success
  type: list
  elements: dict
defaults:
  description: The defaults that the daemons run with, by their key.
  returned: success
  type: dict
names:
  description: The host's own names and addresses.
  returned: success
  type: list
  elements: str
clock:
  description: The host's time when the module began and when it ended.
  returned: success
  type: list
  elements: float
"""

import contextlib
import os
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Dict

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._facts import loaded, survey
from ..module_utils._hadoop import access, client_settings
from ..module_utils._hadoop.configuration import Configuration
from ..module_utils._hadoop.discovery import Client, DiscoveryError, discover, from_files
from ..module_utils._system.login import LoginError, account, login_environment
from ..module_utils._system.reach import own_names


def main() -> None:
    began = time.time()
    daemon: Dict[str, Any] = {
        "role": {"required": True, "choices": ["client", *loaded.FILES]},
        "url": {},
        "running": {"type": "dict"},
    }
    daemon["is_remote"] = {"type": "bool", "default": False}
    module = AnsibleModule(
        argument_spec={
            "daemons": {"type": "list", "elements": "dict", "required": True, "options": daemon},
            "only_ask": {"type": "bool", "default": False},
            "find_client": {"type": "bool", "default": True},
            "salt": {"type": "str", "no_log": True},
            "site": {"type": "dict"},
            **access.ARGUMENTS,
        },
        supports_check_mode=True,
    )
    params = module.params
    given, salt = params["environment"], params["salt"] or os.urandom(16).hex()
    try:
        login = login_environment(given)
    except LoginError as problem:
        module.fail_json(msg=str(problem))
    read_site = (
        client_settings.as_written if any(each["role"] == "client" for each in params["daemons"]) else from_files
    )
    client = Client({}, login, Configuration({}, {}, {}), login.get("HADOOP_USER_NAME") or account())
    if params["find_client"]:
        with contextlib.suppress(DiscoveryError):  # a worker need not have a client
            client = discover(login, given, read_site if params["site"] is None else lambda _: params["site"])

    defaults = {}

    def keep(answer: loaded.Answer) -> Dict[str, Any]:
        if answer.defaults:
            defaults[answer.running["defaults"]] = answer.defaults
        return answer.running

    def describe(each: Dict[str, Any]) -> Dict[str, Any]:
        role = each["role"]
        if role == "client":
            return dict(keep(survey.of_client(client, salt)), role=role)
        if params["only_ask"]:
            return {"role": role, "running": each["running"]}
        on_host = {} if each["is_remote"] else survey.of_disks_and_log(role, each["running"])
        return dict(survey.survey(role, each["running"], salt, each["is_remote"]), role=role, **on_host)

    unasked = [each for each in params["daemons"] if each["role"] != "client" and not each["running"]]
    if unasked:
        with access.for_a_while(client, params) as gained, ThreadPoolExecutor(16) as pool:
            answers = pool.map(lambda each: loaded.ask(gained.client, each["url"] or "", each["role"], salt), unasked)
            for each, answer in zip(unasked, answers):
                each["running"] = keep(answer)
    daemons, names = list(map(describe, params.pop("daemons"))), own_names()
    module.exit_json(daemons=daemons, defaults=defaults, names=names, clock=[began, time.time()])


if __name__ == "__main__":
    main()
