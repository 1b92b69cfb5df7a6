#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: daemon_evidence
short_description: Read Hadoop daemons' logs and stacks
description:
  - Gives the entries of WARN and above from the last 8 MiB of each daemon's log on this host,
    and how its last start ended.
  - Also gives the threads' stacks of daemons on any host. It changes nothing.
  - It never reads audit or request logs.
  - URLs' queries, and what looks like a token or a password, do not leave the host.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It only reads.
    support: full
options:
  logs:
    description: The role of each daemon, such as V(DataNode), with its log's path. An empty path is searched for.
    type: dict
    default: {}
  other_logs:
    description: The paths of other daemons' logs, which show where to search.
    type: list
    elements: str
    default: []
  conf_folders:
    description: The daemons' configuration folders. Their secrets are masked, like those of the client.
    type: list
    elements: str
    default: []
  urls:
    description: The web addresses of the daemons whose stacks are wanted.
    type: list
    elements: str
    default: []
extends_documentation_fragment: [clustersmoke.hadoop.environment, clustersmoke.hadoop.environment.site]
"""

EXAMPLES = r"""
- name: See why the DataNode is down
  clustersmoke.hadoop.daemon_evidence:
    logs: {DataNode: ""}
"""

RETURN = r"""
logs:
  description: For each role its C(file), its C(entries) as text and its C(ending), or else the C(problem).
  returned: success
  type: dict
stacks:
  description: For each address its stacks, or why they could not be read.
  returned: success
  type: dict
"""

import contextlib
import glob
import os
import re
from typing import Any, Dict, List

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._facts import log_entries, log_files, visits
from ..module_utils._hadoop import access, client_settings, masking, web
from ..module_utils._hadoop.configuration import Configuration, ConfigurationError, site_properties
from ..module_utils._hadoop.discovery import Client, DiscoveryError, discover, from_files
from ..module_utils._system.login import LoginError, account, login_environment

_MOST_ENTRIES = 1000
_MOST_CHARACTERS = 1024 * 1024


def main() -> None:
    texts = {"type": "list", "elements": "str", "default": []}
    own = {"logs": {"type": "dict", "default": {}}, "other_logs": texts, "conf_folders": texts, "urls": texts}
    module = AnsibleModule({**own, **access.ARGUMENTS, **client_settings.ARGUMENT}, supports_check_mode=True)
    params = module.params
    for role in params["logs"].keys() - log_files.NAMES.keys():
        module.fail_json(msg=f"logs: {role} is none of {', '.join(log_files.NAMES)}")
    try:
        login = login_environment(params["environment"])
    except LoginError as problem:
        module.fail_json(msg=str(problem))
    try:
        client = discover(
            login, params["environment"], from_files if params["site"] is None else lambda _: params["site"]
        )
    except DiscoveryError:  # a worker need not have a client
        client = Client({}, login, Configuration({}, {}, {}), account())
    folders = [login.get("HADOOP_LOG_DIR"), client.exports and os.path.join(client.exports["HADOOP_HOME"], "logs")]
    others = params["other_logs"] + [os.path.join(each, "") for each in folders if each]
    secrets = masking.secret_values(client.conf.site)
    for path in (path for each in params["conf_folders"] for path in glob.glob(glob.escape(each) + "/*.xml")):
        with contextlib.suppress(ConfigurationError):  # this account may not read it
            secrets += masking.secret_values(site_properties(path))
    logs = {role: _read(role, path, others, secrets) for role, path in params["logs"].items()}
    stacks = {}
    if params["urls"]:
        with access.for_a_while(client, params) as gained:
            dumps = visits.each(lambda url: _stacks(gained.client, url), params["urls"])
        stacks = {url: masking.without(secrets, text) for url, text in zip(params["urls"], dumps)}
    module.exit_json(logs=logs, stacks=stacks)


def _read(role: str, given: str, others: List[str], secrets: List[str]) -> Dict[str, Any]:
    path = given or log_files.find(role, others)
    if not path:
        return {"problem": "this account finds no such file in the usual folders"}
    try:
        log = log_files.tail(path)
    except OSError as error:
        return {"file": path, "problem": log_files.problem(path, error)}
    output = ""
    with contextlib.suppress(OSError):
        output = log_files.tail(re.sub(r"\.log$", ".out", path), 8192) if path.endswith(".log") else ""
    log, output = (masking.without(secrets, each) for each in (log, output))
    entries = [f"{each.time} {each.level} {each.text}\n" for each in log_entries.entries(log)[-_MOST_ENTRIES:]]
    while sum(map(len, entries)) > _MOST_CHARACTERS:
        del entries[: 1 + len(entries) // 10]
    return {"file": path, "entries": log_entries.shown("".join(entries)), "ending": log_entries.ending(log, output)}


def _stacks(client: Client, url: str) -> str:
    try:
        return log_entries.shown(web.get(client, url + "/stacks", 10, "text/plain")[: 4 * _MOST_CHARACTERS])
    except web.WebError as problem:
        return f"The stacks could not be read: {problem}\n"


if __name__ == "__main__":
    main()
