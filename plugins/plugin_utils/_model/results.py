"""The one result model from which every report is made."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

FORMAT_VERSION = 1
PREFLIGHT = "preflight"  # the suite of the checks that no suite file declares
DOES_NOT_APPLY = "it does not apply"
_MOST_FINDINGS_IN_A_MESSAGE = 10


class Status(str, Enum):
    """How a test or a finding stands, from worst to best."""

    FAILED = "failed"
    ERROR = "error"
    WARNED = "warned"
    PASSED = "passed"
    SKIPPED = "skipped"


class Verdict(str, Enum):
    GO = "go"
    NO_GO = "no-go"
    INCOMPLETE = "incomplete"


RANKS = {status: rank for rank, status in enumerate(Status)}


def worst(statuses: Iterable[Status]) -> Status:
    return min(statuses, key=RANKS.__getitem__, default=Status.SKIPPED)


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong or was not tested. The first line of its message is the decisive one."""

    status: Status
    message: str
    host: str = ""
    next: str = ""
    item: str = ""  # the name of the item that `each` looked at
    value: str = ""
    is_mismatch: bool = False
    expectation: str = ""  # its id
    about: str = ""  # what the problem belongs to, where that can move from host to host
    less_is_better: bool = False
    subject: str = ""  # what was not tested, where that is neither a host nor just this test
    is_partial: bool = False  # what it skips makes a GO partial
    is_unread: bool = False  # it says that a fact could not be read
    is_said: bool = False  # its message is the suite's words about an item of a command's output
    is_excused: bool = False  # a failure that only warns

    @property
    def text(self) -> str:
        return f"{self.host}: {self.message}" if self.host else self.message


@dataclass
class Comparison:
    comparator: str
    negate: bool
    expected: str
    reference: str | None
    held: bool
    actual: str = ""  # when it did not hold


@dataclass
class CommandRecord:
    phase: str
    run: str
    rc: int | None
    stdout: str
    stderr: str
    duration: float = 0.0
    tries: int = 1
    comparisons: list[Comparison] = field(default_factory=list)


@dataclass
class TestResult:
    suite: str
    name: str
    host: str
    findings: list[Finding] = field(default_factory=list)
    checked: bool = True  # whether anything was checked at all
    is_gap: bool = False  # it was skipped, and a GO would need it
    follows_failure: bool = False  # it was skipped because another test did not pass
    guards: tuple[str, ...] = ()  # the requirements that a failed preflight check leaves unmet
    id: str = ""  # the test's, where that is not its name
    account: str = ""  # the suite's own, if it has one
    started: float = 0.0  # seconds since 1970, on the controller's clock
    duration: float = 0.0
    attempts: int = 1
    proved: list[str] = field(default_factory=list)  # hosts of which every `each` expectation held, or warned
    applications: list[str] = field(default_factory=list)
    commands: list[CommandRecord] = field(default_factory=list)
    recordings: dict[Path, str] = field(default_factory=dict)  # output for the files that record.yml is to write
    summary: dict[str, str] = field(default_factory=dict)  # labelled lines for the last screen
    whole_output: str = ""  # of a test that keeps it

    @property
    def status(self) -> Status:
        return worst([finding.status for finding in self.findings] + ([Status.PASSED] if self.checked else []))

    @property
    def key(self) -> tuple[str, str]:
        """Identifies the test from one run to the next."""
        return self.suite, self.id or self.name

    @property
    def held(self) -> bool:
        """Whether the tests that need this one can run. A warning about its cleanup, say, does not stop them."""
        return self.status in (Status.PASSED, Status.WARNED) and not any(each.is_excused for each in self.findings)

    @property
    def retry_note(self) -> str:
        notes = [f"a step needed {command.tries} tries" for command in self.commands if command.tries > 1]
        notes += [f"the test needed {self.attempts} attempts"] if self.attempts > 1 else []
        return "passed after a retry: " + ", ".join(notes) if notes and self.status is Status.PASSED else ""

    @property
    def message(self) -> str:
        ordered = sorted(self.findings, key=lambda finding: list(Status).index(finding.status))
        lines = [finding.text for finding in ordered[:_MOST_FINDINGS_IN_A_MESSAGE]]
        if len(ordered) > len(lines):
            lines.append(f"and {len(ordered) - len(lines)} more")
        return "\n".join(filter(None, [self.retry_note, *lines]))


def not_run(suite: str, name: str, host: str, status: Status, why: str) -> TestResult:
    return TestResult(suite, name, host, [Finding(status, why)], checked=False)


@dataclass(frozen=True)
class Problem:
    """A finding as a baseline records it, so that a later run can recognise it."""

    suite: str
    test: str  # its id
    expectation: str
    host: str
    item: str
    about: str
    value: str


@dataclass
class Change:
    """A row of the table of changes."""

    kind: str  # version, java, or that of a change in the facts
    name: str
    before: str
    after: str
    status: Status | None = None  # PASSED if it was declared, and None if it is only listed
    note: str = ""
    hosts: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)


@dataclass
class Report:
    run: str
    verdict: Verdict
    reason: str
    started: float
    duration: float = 0.0
    seed: str = ""
    summary: dict[str, str] = field(default_factory=dict)  # labelled lines about the cluster and the run
    leftovers: list[str] = field(default_factory=list)
    tests: list[TestResult] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    declare: str = ""  # the option that declares the changes that warned
    ticket: dict[str, str] = field(default_factory=dict)  # labelled lines that identify the run
    rerun: str = ""  # the command that runs again what did not pass
    partial: bool = False  # it covers less than the default set on the whole cluster, or than was asked for

    @property
    def counts(self) -> dict[str, int]:
        statuses = [test.status for test in self.tests]
        return {status.value: statuses.count(status) for status in Status}
