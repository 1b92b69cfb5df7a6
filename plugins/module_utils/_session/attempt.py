"""One attempt at one command-set: its setup, steps, reference commands and cleanup."""

import json
import os
import shutil
import threading
import time
import traceback
from typing import List, Optional

from .._hadoop.applications import Application
from .._hadoop.configuration import ConfigurationError
from .._hadoop.helper import HelperError
from .._steps.records import Command, CommandSet, Executed, Order, Outcome
from .._steps.registry import KINDS
from .._steps.runner import Limit, Runner
from .._system.process import Output, Processes
from .workspace import Workspace, WorkspaceError

CLEANUP_SECONDS = 60
_CLEANUP_SECONDS_WHEN_STOPPED = 15
_QUICKEST_SUBMISSION = 0.3


def attempt(
    workspace: Workspace, order: Order, command_set: CommandSet, stop: threading.Event, epoch: float
) -> Outcome:
    """Runs a command-set once.

    Whatever goes wrong in one part, even in this code, the output so far is kept and the cleanup runs.
    """
    started = time.monotonic()
    executed: List[Executed] = []
    applications: Optional[List[Application]] = []
    problem = unconfirmed = ""
    try:
        context = workspace.context_of(order, command_set)
    except (OSError, WorkspaceError, ConfigurationError) as error:
        return Outcome(order.number, started - epoch, 0.0, [], [], f"the test could not be set up: {error}")

    with Processes(context.environment, context.folder) as processes:
        runner = Runner(context, command_set.style, processes, workspace.client, workspace.helper, workspace.jar)
        deadline = time.monotonic() + command_set.timeout
        commands = [(phase, *each) for phase in ("setup", "steps") for each in enumerate(getattr(command_set, phase))]
        try:
            for phase, position, command in commands:
                _execute(runner, phase, position, command, Limit(deadline, stop), executed)
                if not command.accepts(executed[-1].output) or any(r.rc is None for r in executed[-1].references):
                    break
        except Exception as error:
            problem = f"the test could not be run: {explain(error)}"

        interrupted = [o for each in executed for o in (each.output, *each.references) if o.rc is None]
        if workspace.in_cluster and ("yarn" in command_set.requires or runner.seconds_in_bash > _QUICKEST_SUBMISSION):
            try:
                applications = workspace.in_cluster.end_applications(context.tag, command_set.submits, interrupted)
                if not stop.is_set():
                    applications = list(map(workspace.in_cluster.diagnose, applications))
            except HelperError as error:
                applications, unconfirmed = None, str(error)
            except Exception as error:
                problem = problem or f"the test's jobs could not be examined: {explain(error)}"

        usual = _CLEANUP_SECONDS_WHEN_STOPPED if stop.is_set() else CLEANUP_SECONDS
        deadline = time.monotonic() + (command_set.cleanup_timeout or usual)
        runner.is_cleaning = True
        for position, command in enumerate(command_set.cleanup):
            try:
                _execute(runner, "cleanup", position, command, Limit(deadline, threading.Event()), executed)
            except Exception as error:
                problem = problem or f"the cleanup could not be run: {explain(error)}"
        if command_set.cleanup and runner.unfinished_services:
            workspace.has_leftovers_in_services = True
        if workspace.in_cluster:
            workspace.in_cluster.note_test(could_start_java=runner.seconds_in_bash > _QUICKEST_SUBMISSION)

    shutil.rmtree(context.root, ignore_errors=True)  # the workspace deals with what resists
    outcome = Outcome(order.number, started - epoch, time.monotonic() - started, executed, applications, problem)
    own_names = {
        name: context.environment[name] for name in ("SMOKE_HDFS_DIR", "SMOKE_LOCAL_DIR", "TMPDIR", "SMOKE_NAME")
    }
    printed = json.dumps(outcome) if workspace.passwords else ""
    passwords = [each for each in workspace.passwords if json.dumps(each)[1:-1] in printed]
    return outcome._replace(unconfirmed=unconfirmed, values=runner.values, own_names=own_names, passwords=passwords)


def explain(error: Exception) -> str:
    if isinstance(error, (HelperError, OSError)):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{os.path.basename(place.filename)}:{place.lineno}"
    return f"clustersmoke's own code broke at {where} ({error}); please report that"


def _execute(
    runner: Runner, phase: str, position: int, command: Command, limit: Limit, executed: List[Executed]
) -> None:
    """Runs the parts in order.

    Adds to `executed` as soon as there is output, so that a later exception cannot lose it.
    """
    run = KINDS[command.kind]
    output, tries = run(runner, command, limit), 1
    references: List[Output] = []
    executed.append(Executed(phase, position, command.run, output, tries, references))
    while output.rc is not None and not command.accepts(output) and tries <= command.retries:
        if time.monotonic() + command.delay >= limit.deadline or limit.stop.wait(command.delay):
            break
        output, tries = run(runner, command, limit), tries + 1
        executed[-1] = executed[-1]._replace(output=output, tries=tries)
    for reference in command.references if command.accepts(output) else ():
        references.append(runner.bash(reference, limit))
