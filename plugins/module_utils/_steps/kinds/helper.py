"""Runs a `helper` step: one of the helper's own commands, in its JVM."""

from ..._system.process import Output
from ..records import Command
from ..runner import Limit, Runner


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    return runner.call("Main", list(map(runner.expand, command.arguments)), limit)
