"""Runs a `service` step: a command of another service's client, whose answer is a JSON list."""

import json
import time

from ..._services import calls, commands
from ..._system.process import Output
from ..records import Command
from ..runner import Limit, Runner


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    """A command that ends well leaves nothing of the test's, so a cleanup follows only one that did not."""
    service, verb, name, *rest = map(runner.expand, command.arguments)
    if runner.is_cleaning and service not in runner.unfinished_services:
        return Output(0, "[]", "", [], 0.0)
    context, started = runner.context, time.monotonic()
    caller = calls.Caller(
        context.environment,
        runner.helper.jar,
        context.folder,
        lambda argv, variables: runner.processes.run(argv, limit.deadline, limit.stop, variables),
    )
    runner.unfinished_services.add(service)
    try:
        rows = commands.call(service, caller, [verb, commands.qualified(service, context.environment, name), *rest])
    except calls.Failed as problem:
        return problem.output._replace(duration=round(time.monotonic() - started, 3))
    runner.unfinished_services.discard(service)
    return Output(0, json.dumps(rows, sort_keys=True), "", [], round(time.monotonic() - started, 3))
