"""Runs command-sets to their end within one Ansible task."""

import os
import select
import signal
import sys
from typing import Any, Dict, List, Tuple

from .._steps.records import CommandSet, Order, Outcome
from .executor import Executor
from .workspace import Workspace, WorkspaceError


def run_all(workspace: Workspace, command_sets: List[CommandSet], parallel: int) -> Tuple[List[Outcome], List[str]]:
    """Returns the outcomes in order, and the leftovers. It stops early when Ansible goes away."""
    outcomes: Dict[int, Outcome] = {}
    signals: List[int] = []

    def collect(kind: str, detail: Any) -> None:
        if kind == "ended":
            outcomes[detail.number] = detail

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    # A pipelined module gets no signal when the connection drops, but its output is closed.
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    parent = os.getppid()

    executor = Executor(workspace, command_sets, parallel, collect)
    try:
        _require_services(workspace, command_sets)
        executor.submit([Order(number, 1, False) for number in range(len(command_sets))])
        while not executor.wait_until_idle(0.2):
            if signals or output.poll(0) or os.getppid() != parent:
                raise WorkspaceError("interrupted")
    finally:
        executor.stop()
        leftovers = workspace.close()
    return [outcomes[number] for number in sorted(outcomes)], leftovers


def _require_services(workspace: Workspace, command_sets: List[CommandSet]) -> None:
    if (workspace.client is None or workspace.access_problems) and any(each.requires for each in command_sets):
        raise WorkspaceError(workspace.no_client or workspace.access_problems[0])
    prepared = workspace.prepare(command_sets)
    for problem in filter(None, (prepared.yarn, prepared.queue, prepared.staging)):
        raise WorkspaceError(problem)
    if prepared.hdfs and prepared.hdfs.rc != 0:
        raise WorkspaceError(f"could not make {prepared.hdfs_folder}: {prepared.hdfs.stderr.strip() or 'no answer'}")
