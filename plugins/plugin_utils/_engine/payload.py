"""Turns tests into what their host is sent: command-sets, and each distinct file once."""

import base64

from ...module_utils._session.nameservices import Nameservice
from ...module_utils._steps.records import QUEUE, Command, CommandSet
from .._compare import queries
from .._model.facts import Facts
from .._model.suite import FactsQuery, Step, Test

NAMESERVICES = "$SMOKE_NAMESERVICES"


class HostPayload:
    def __init__(self, tests: list[Test], timeout: float, facts: Facts | None) -> None:
        self._facts = facts
        self._keys: dict[bytes, str] = {}
        self.command_sets = [self._command_set(test, timeout) for test in tests]
        is_asked = any(NAMESERVICES in step.run for test in tests for step in test.steps)
        active = facts["hdfs"]["active"] if facts and is_asked else []
        self.nameservices = {
            each["service"]: {key: value for key, value in each.items() if key in Nameservice._fields}
            for each in active
        }
        self.contents = {key: base64.b64encode(content).decode() for content, key in self._keys.items()}

    def _command_set(self, test: Test, timeout: float) -> CommandSet:
        services = {"hdfs", "yarn", QUEUE} if test.has_hdfs_folder else {"yarn", QUEUE}
        return CommandSet(
            test.name,
            self._commands(test.setup),
            self._commands(test.steps),
            self._commands(test.cleanup),
            test.timeout or timeout,
            test.cleanup_timeout,
            sorted(services & test.requires),
            {name: self._key(source) for name, source in test.files.items()},
            test.style,
            test.shared,
            test.submits,
            {**self._canaries(test), **test.environment, **test.values},
        )

    def _canaries(self, test: Test) -> dict[str, str]:
        services = self._facts["services"] if self._facts else {}
        return {
            f"SMOKE_{name.upper()}_CANARY": each["canary"] for name in test.requires if (each := services.get(name))
        }

    def _commands(self, steps: tuple[Step, ...]) -> list[Command]:
        return [
            Command(
                step.run,
                None if step.rc is None else list(step.rc),
                step.retries,
                step.delay,
                step.references,
                step.kind,
                list(step.arguments),
                [jar if isinstance(jar, str) else self._key(jar) for jar in step.jars],
                dict(step.spec),
            )
            for step in steps
        ]

    def _key(self, source: bytes | FactsQuery) -> str:
        if isinstance(source, FactsQuery):
            value = queries.search(source.query, self._facts)
            lines = value if isinstance(value, list) else [value]
            source = "".join(queries.as_text(line) + "\n" for line in lines).encode()
        return self._keys.setdefault(source, f"@{len(self._keys)}")
