#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: client_info
short_description: Find a host's Hadoop client
description:
  - Finds the launchers, configuration, Java, version and job jars from the account's login environment and
    C(hadoop classpath). It changes nothing.
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: It only reads.
    support: full
options:
  use_keytab:
    description: Whether to log in with O(keytab). Otherwise it only checks that the file can be read.
    type: bool
    default: true
  ask_hadoop:
    description: Whether Hadoop's own classes read the configuration. Otherwise only the site files are read.
    type: bool
    default: true
  read_cluster:
    description: Whether to read the cluster as well, which spares a call of M(clustersmoke.hadoop.cluster_facts).
    type: bool
    default: false
extends_documentation_fragment: clustersmoke.hadoop.environment
"""

EXAMPLES = r"""
- name: Find Hadoop
  clustersmoke.hadoop.client_info:
  register: client

- name: Show the examples jar
  ansible.builtin.debug:
    var: client.exports.HADOOP_EXAMPLES_JAR
"""

RETURN = r"""
account:
  description: The account that the module ran under.
  returned: success
  type: str
names:
  description: The host's own names and addresses.
  returned: success
  type: list
  elements: str
problem:
  description: Why no usable client was found. Empty when one was.
  returned: success
  type: str
exports:
  description: Those of C(HADOOP_HOME), C(HADOOP_CONF_DIR), C(HADOOP_VERSION), C(JAVA_HOME), C(HADOOP_EXAMPLES_JAR),
    C(HADOOP_STREAMING_JAR) and C(HADOOP_TESTS_JAR) that were found.
  returned: success
  type: dict
access:
  description: Has C(kerberos) and C(tls) where the cluster uses them. Each says why this account has no ticket or no
    trust store, or is empty.
  returned: when a client was found
  type: dict
services:
  description: Those of C(zookeeper), C(spark), C(hive), C(hbase) and C(kafka) that are configured. Each says why it
    cannot be tested, or is empty.
  returned: when a client was found
  type: dict
site:
  description: The properties that the site sets, less its secrets. Null if they are not to be passed on.
  returned: when a client was found
  type: dict
cluster:
  description: What M(clustersmoke.hadoop.cluster_facts) gives. Null unless it was asked for and can be read.
  returned: when a client was found
  type: dict
baseline_copy:
  description: The C(names) that this account's copy of a baseline has or would have. If there is one, its C(path) and
    when it was C(taken).
  returned: when a client was found
  type: dict
default_fs:
  description: The value of C(fs.defaultFS).
  returned: when a client was found
  type: str
default_fs_is_local:
  description: Whether that is the local disk.
  returned: when a client was found
  type: bool
framework:
  description: The value of C(mapreduce.framework.name).
  returned: when a client was found
  type: str
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._facts.collect import collect
from ..module_utils._hadoop import access, baseline_copy, client_settings, scratch
from ..module_utils._hadoop.discovery import DiscoveryError, discover
from ..module_utils._services import finding
from ..module_utils._system.login import LoginError, account, login_environment
from ..module_utils._system.reach import own_names


def main() -> None:
    defaults = {"use_keytab": True, "ask_hadoop": True, "read_cluster": False}
    switches = {name: {"type": "bool", "default": default} for name, default in defaults.items()}
    module = AnsibleModule(argument_spec={**switches, **access.ARGUMENTS}, supports_check_mode=True)
    given, asks = module.params["environment"], module.params["ask_hadoop"]
    host = {"account": account(), "names": own_names()}
    try:
        client = (client_settings.client_of if asks else discover)(login_environment(given), given)
    except LoginError as problem:
        module.fail_json(msg=str(problem))
    except DiscoveryError as problem:
        module.exit_json(problem=str(problem), exports={}, **host)
    with access.for_a_while(client, module.params) as gained:
        problems = gained.problems
        cluster = collect(gained.client) if module.params["read_cluster"] and not any(problems.values()) else None
    module.exit_json(
        access=problems,
        cluster=cluster,
        services=finding.find(client.environment, client.conf).problems,
        problem="",
        exports=client.exports,
        site=client_settings.shareable(client) if asks else None,
        baseline_copy=baseline_copy.find(client.conf),
        default_fs=client.default_fs,
        default_fs_is_local=scratch.is_local(client),
        framework=client.conf.get("mapreduce.framework.name", "local"),
        **host,
    )


if __name__ == "__main__":
    main()
