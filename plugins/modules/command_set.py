#!/usr/bin/python
# GNU General Public License v3.0 or later (see LICENSE)

DOCUMENTATION = r"""
module: command_set
short_description: Run sets of commands in scratch folders, and capture what they print
description:
  - Runs each command-set in a scratch folder of its own, in bash with C(pipefail), with no standard input and the
    account's login environment. It judges only exit codes. Judge the output with this collection's filters.
  - A script stops at its first failing command, unless it says C(set +e) or is a cleanup command. One that stopped
    before its last command fails, whatever C(rc) says. So does one with a command that bash cannot find, unless C(rc)
    names 127 or C(||) follows that command.
  - Commands get C(SMOKE_LOCAL_DIR), C(SMOKE_HDFS_DIR), and the variables that M(clustersmoke.hadoop.client_info) finds.
  - At a deadline it kills the command's processes and the YARN applications that they submitted. It runs the cleanup
    commands and removes the scratch folders on every outcome, also when the connection drops.
  - It keeps the first 16 MiB of each stream. Bytes that are not UTF-8 appear as C(\xNN).
author: The clustersmoke.hadoop maintainers
attributes:
  check_mode:
    description: Validates the command-sets and runs nothing.
    support: partial
options:
  command_sets:
    description:
      - Each has C(steps), and may have C(name), C(setup), C(cleanup), C(timeout), C(cleanup_timeout), C(requires) and
        C(files).
      - C(setup), C(steps) and C(cleanup) are lists of commands. A wrong exit code ends a command-set, and its
        C(cleanup) still runs.
      - A command is text, or a mapping with C(run) and optionally C(rc) (a code, a list or C(any)), C(retries),
        C(delay) and C(references). References are commands that run after it and print what it should have printed.
      - C(requires) lists C(hdfs), which makes C(SMOKE_HDFS_DIR) exist, and C(yarn).
      - C(files) maps names in the scratch folder to base64 content.
    type: list
    elements: dict
    required: true
  timeout:
    description: Seconds that a command-set may take, unless it says otherwise. Its cleanup gets 60 more.
    type: float
    default: 300
  parallel:
    description: How many command-sets run at once. V(0) chooses from the host's processors.
    type: int
    default: 1
  hdfs_dir:
    description: The HDFS folder, as a path or a URI, in which the scratch folder is made. Without /tmp, it is the home.
    type: str
    default: /tmp
  queue:
    description: The YARN queue of MapReduce jobs. Empty means the cluster's default.
    type: str
    default: ""
  contents:
    description: Base64 content under keys that start with C(@). Several command-sets can name a key in C(files).
    type: dict
    default: {}
  secrets:
    description:
      - More variables for the commands. Their values are kept out of logs and process lists.
      - What a command prints is returned as it is, so set C(no_log) on a task whose commands print a secret.
    type: dict
    default: {}
  session:
    description: For the C(smoke) role only. Names the run, and leaves a process that waits for its orders.
    type: str
  nameservices:
    description: For the C(smoke) role only. The nameservices in which the run needs a folder.
    type: dict
    default: {}
  patience:
    description: For the C(smoke) role only. Seconds that the process waits for its first orders.
    type: float
    default: 40
extends_documentation_fragment: [clustersmoke.hadoop.environment, clustersmoke.hadoop.environment.site]
"""

EXAMPLES = r"""
- name: Sort random numbers in two ways
  clustersmoke.hadoop.command_set:
    command_sets:
      - setup:
          - shuf -i 1-100 > numbers
        steps:
          - run: sort -n numbers
            references: [seq 100]
  register: sorting

- name: Compare the two
  ansible.builtin.assert:
    that: step.stdout | clustersmoke.hadoop.exact(step.references[0].stdout)
  vars:
    step: "{{ sorting.command_sets[0].steps[0] }}"
"""

RETURN = r"""
command_sets:
  description: One entry for each command-set, in order.
  returned: when the commands ran
  type: list
  elements: dict
  contains:
    name:
      description: The name that was given.
      type: str
    problem:
      description: The first command that timed out or gave a wrong exit code. Empty when there was none.
      type: str
    steps:
      description:
        - The steps that ran, each with C(run), C(rc) (null after a time-out), C(stdout), C(stderr), C(truncated)
          (the streams that passed the limit), C(duration), C(tries) and C(references).
        - C(stopped_at) is the command that ended a script early, and C(missing) one that bash could not find.
        - The keys C(setup) and C(cleanup) have the same form.
      type: list
    applications:
      description: The YARN applications that it submitted, with C(id) and C(status). Null when that is unknown.
      type: list
leftovers:
  description: What could not be removed.
  returned: when the commands ran
  type: list
  elements: str
"""

import os
import sys
from typing import Any, Dict

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._hadoop import access, client_settings
from ..module_utils._hadoop.configuration import ConfigurationError
from ..module_utils._session import foreground, session
from ..module_utils._session.workspace import HostSettings, Workspace, WorkspaceError
from ..module_utils._steps.records import (
    PHASES,
    CommandSet,
    Outcome,
    decode_command_set,
    encode,
    ended_well,
    lacks_command,
)
from ..module_utils._system.login import LoginError


def _problem(command_set: CommandSet, outcome: Outcome) -> str:
    for each in outcome.executed:
        command, output = getattr(command_set, each.phase)[each.position], each.output
        if lacks_command(output, command.rc):
            return f"bash cannot find the command {output.missing} in `{each.run}`"
        if not command.accepts(output):
            where = f" at `{output.stopped_at}`" if output.stopped_at not in ("", each.run.strip()) else ""
            return f"`{each.run}` " + ("timed out" if output.rc is None else f"exited {output.rc}{where}")
        if not all(ended_well(reference, [0]) for reference in each.references):
            return f"a reference command of `{each.run}` failed"
        if any(output.truncated for output in (each.output, *each.references)):
            return f"`{each.run}` printed more than the limit"
    return outcome.problem or (outcome.unconfirmed if "yarn" in command_set.requires else "")


def _describe(command_set: CommandSet, outcome: Outcome) -> Dict[str, Any]:
    result = {"name": command_set.name, "problem": _problem(command_set, outcome)}
    commands = {
        phase: [
            dict(encode(each.output), run=each.run, tries=each.tries, references=encode(each.references))
            for each in outcome.executed
            if each.phase == phase
        ]
        for phase in PHASES
    }
    return dict(result, applications=encode(outcome.applications), **commands)


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "command_sets": {"type": "list", "elements": "dict", "required": True},
            **access.ARGUMENTS,
            "timeout": {"type": "float", "default": 300},
            "parallel": {"type": "int", "default": 1},
            "hdfs_dir": {"type": "str", "default": "/tmp"},
            "queue": {"type": "str", "default": ""},
            "contents": {"type": "dict", "default": {}},
            "secrets": {"type": "dict", "default": {}, "no_log": True},
            "session": {"type": "str"},
            "nameservices": {"type": "dict", "default": {}},
            **client_settings.ARGUMENT,
            "patience": {"type": "float", "default": session.PATIENCE_SECONDS},
        },
        supports_check_mode=True,
    )
    params = module.params
    # Ansible would otherwise alter any returned text that holds a secret, paths and compared output included.
    secrets = {name: str(value) for name, value in params.pop("secrets").items()}
    module.no_log_values.clear()
    try:
        command_sets = [decode_command_set(each, params["timeout"]) for each in params["command_sets"]]
        if not command_sets:
            raise ValueError("the list is empty")
    except (TypeError, ValueError) as problem:
        module.fail_json(msg=f"command_sets: {problem}")
    if module.check_mode:
        module.exit_json(skipped=True, msg="Commands do not run in check mode.")

    try:
        run = params["session"] or os.urandom(4).hex()
        settings = HostSettings(
            secrets=secrets, **{name: params[name] for name in HostSettings._fields if name != "secrets"}
        )
        workspace = Workspace(run, settings, params["contents"], any(s.requires or s.submits for s in command_sets))
        if params["session"]:
            session.detach(workspace, command_sets, params["parallel"], params["patience"])
            module.exit_json(folder=workspace.folder, hdfs_folder=workspace.hdfs_root, python=sys.executable)
        outcomes, leftovers = foreground.run_all(workspace, command_sets, params["parallel"])
    except (LoginError, WorkspaceError, ConfigurationError, OSError) as problem:
        module.fail_json(msg=str(problem))

    results = [_describe(*pair) for pair in zip(command_sets, outcomes)]
    problems = [result["problem"] for result in results if result["problem"]]
    if problems:
        module.fail_json(msg="; ".join(problems), command_sets=results, leftovers=leftovers)
    module.exit_json(command_sets=results, leftovers=leftovers)


if __name__ == "__main__":
    main()
