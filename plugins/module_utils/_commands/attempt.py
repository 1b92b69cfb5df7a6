"""One attempt at one command-set: its setup, steps, reference commands and cleanup."""

import shutil
import threading
import time
from typing import List, Optional

from .._hadoop.applications import Application
from .._hadoop.configuration import ConfigurationError
from .._hadoop.diagnosis import diagnose
from .._hadoop.web import WebError
from .process import Output, Processes
from .records import Command, CommandSet, Executed, Order, Outcome
from .workspace import Workspace, WorkspaceError

CLEANUP_SECONDS = 60
_CLEANUP_SECONDS_WHEN_STOPPED = 15
_QUICKEST_SUBMISSION = 0.3


def attempt(
    workspace: Workspace, order: Order, command_set: CommandSet, stop: threading.Event, epoch: float
) -> Outcome:
    started = time.monotonic()
    executed: List[Executed] = []
    applications: Optional[List[Application]] = []
    problem = ""
    try:
        place = workspace.place(order, command_set)
    except (OSError, WorkspaceError, ConfigurationError) as error:
        return Outcome(order.number, started - epoch, 0.0, [], [], f"the test could not be set up: {error}")

    with Processes(place.environment, place.folder) as processes:
        deadline = time.monotonic() + command_set.timeout
        commands = [(phase, *each) for phase in ("setup", "steps") for each in enumerate(getattr(command_set, phase))]
        for phase, position, command in commands:
            executed.append(_execute(processes, phase, position, command, deadline, stop))
            if not command.accepts(executed[-1].output.rc) or any(r.rc is None for r in executed[-1].references):
                break

        interrupted = [o for each in executed for o in (each.output, *each.references) if o.rc is None]
        if "yarn" in command_set.requires or time.monotonic() - started > _QUICKEST_SUBMISSION:
            try:
                applications = workspace.end_applications(place.tag, interrupted)
                if workspace.client and not stop.is_set():
                    applications = [diagnose(workspace.client, each) for each in applications]
            except WebError as error:
                applications, problem = None, str(error)

        deadline = time.monotonic() + (_CLEANUP_SECONDS_WHEN_STOPPED if stop.is_set() else CLEANUP_SECONDS)
        for position, command in enumerate(command_set.cleanup):
            executed.append(_execute(processes, "cleanup", position, command, deadline, threading.Event()))

    shutil.rmtree(place.root, ignore_errors=True)  # the workspace deals with what resists
    return Outcome(order.number, started - epoch, time.monotonic() - started, executed, applications, problem)


def _execute(
    processes: Processes, phase: str, position: int, command: Command, deadline: float, stop: threading.Event
) -> Executed:
    def bash(script: str) -> Output:
        return processes.run(["bash", "-o", "pipefail", "-c", "--", script], deadline, stop)

    output, tries = bash(command.run), 1
    while output.rc is not None and not command.accepts(output.rc) and tries <= command.retries:
        if time.monotonic() + command.delay >= deadline or stop.wait(command.delay):
            break
        output, tries = bash(command.run), tries + 1
    references = [bash(reference) for reference in command.references] if command.accepts(output.rc) else []
    return Executed(phase, position, command.run, output, tries, references)
