"""The catalogue of known causes, which puts Hadoop's messages into plain words."""

import functools
import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import yaml

from .._model.results import Finding, Status

CATALOGUE = Path(__file__).resolve().parents[3] / "roles" / "smoke" / "causes.yml"


class Cause(NamedTuple):
    id: str
    pattern: re.Pattern[str]
    whose: str
    say: str
    next: str
    example: str

    def command(self, host: str) -> str:
        return self.next.replace("{host}", shlex.quote(host or "HOST"))


@functools.cache
def catalogue() -> dict[str, Cause]:
    entries = yaml.safe_load(CATALOGUE.read_bytes())
    return {each["id"]: Cause(**each | {"pattern": re.compile(each["pattern"], re.MULTILINE)}) for each in entries}


@functools.lru_cache(maxsize=256)
def find(text: str) -> tuple[Cause, re.Match[str]] | None:
    return next(((each, found) for each in catalogue().values() if (found := each.pattern.search(text))), None)


def whose(text: str) -> str:
    known = find(text)
    return known[0].whose if known else ""


def explained(finding: Finding) -> Finding:
    """The finding with its cause in front, and with that cause's status and command, if its message has a known one."""
    known = find(finding.message) if finding.status is not Status.SKIPPED else None
    if known is None or known[0].whose == "nobody":
        return finding
    cause, found = known
    status = Status.ERROR if cause.whose == "account" and finding.status is Status.FAILED else finding.status
    message = f"{found.expand(cause.say)}: {finding.message}"
    return replace(finding, status=status, message=message, next=cause.command(finding.host))
