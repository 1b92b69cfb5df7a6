"""Runs a `run` step: a bash script."""

from ..._system.process import Output
from ..records import Command
from ..runner import Limit, Runner


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    return runner.bash(command.run, limit, codes=command.rc)
