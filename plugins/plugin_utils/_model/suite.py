"""What a suite is, whichever file format it came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...module_utils._services import declared
from .results import Status

OTHER_SERVICES = frozenset(declared.SERVICES)
SERVICES = ("hdfs", "yarn", *declared.SERVICES)
ON_CLIENT = "client"
MOST_FILE_BYTES = 64 * 1024 * 1024
MOST_COMMAND_BYTES = 100_000
_SUBMITS = re.compile(r"\b(?:(?:hadoop|yarn) +jar|mapred +streaming)\b")


@dataclass(frozen=True)
class ReadOptions:
    comparators: dict[str, str] = field(default_factory=dict)  # a site's Java classes, and their filters
    has_disposable_cluster: bool = False


@dataclass(frozen=True)
class Expectation:
    comparator: str
    text: str | None = None
    reference: str | None = None  # the command that prints the expected text
    options: dict[str, Any] = field(default_factory=dict)
    stream: str = "stdout"
    negate: bool = False
    allow_empty: bool = False
    each: str | None = None  # a query of each item of a JSON output
    where: str | None = None
    unknown: Status = Status.ERROR
    severity: Status = Status.FAILED
    say: str = ""
    next: str = ""
    recorded: Path | None = None  # the file of its text, which is None until record.yml has run
    output: str = ""  # the named output that is compared in place of stdout
    counter: str = ""  # the counter that is compared in place of the output
    is_verbatim: bool = False  # as in Hadoop's CLI tests: it has placeholders, and a final newline counts
    id: str = ""  # by default, its position in the test
    is_partial: bool = False  # whether what it skips makes a GO partial
    about: str | None = None  # a query of each item: what its problem belongs to, in place of its host
    unset: Status | None = None  # what a fact that is not set is, if not the same as an unknown one
    may_be_vacuous: bool = False  # as in Bigtop's itest, where a reference may print what any output satisfies


@dataclass(frozen=True)
class Step:
    run: str  # the script; for other kinds, only what is shown
    rc: tuple[int, ...] | None = (0,)
    retries: int = 0
    delay: float = 1.0
    expect: tuple[Expectation, ...] = ()
    right: str = ""  # what the account lacks if the command is denied
    kind: str = "run"
    spec: Mapping[str, Any] = field(default_factory=dict)  # for the host's file of that kind
    arguments: tuple[str, ...] = ()  # in which the host fills in $NAME
    jars: tuple[str | bytes, ...] = ()  # a path on the host, or content to ship
    files: Mapping[str, bytes] = field(default_factory=dict)  # that it adds to the test's
    requires: frozenset[str] = frozenset()  # whatever its text says
    scripts: tuple[str, ...] = ()  # other text that it runs, which may show what else it requires
    uses_helper: bool = False
    is_yarn_job: bool = False
    is_local_job: bool = False
    expected: Any = None  # what the kind's own keys expect

    @property
    def is_job_command(self) -> bool:
        return self.kind == "run" and bool(_SUBMITS.search(self.run))

    @property
    def can_fail(self) -> bool:
        return bool(self.expect or self.expected) or (self.rc is not None and len(set(self.rc)) < 256)

    @property
    def references(self) -> list[str]:
        return [each.reference for each in self.expect if each.reference is not None]


@dataclass(frozen=True)
class FactsQuery:
    """Stands for values that come from the facts."""

    query: str


@dataclass(frozen=True)
class Account:
    """Who runs a suite's commands. With no field set, it is the run's own account."""

    user: str = ""
    principal: str = ""
    keytab: str = ""

    def __str__(self) -> str:
        return " as ".join(filter(None, [self.user, self.principal]))


@dataclass(frozen=True)
class Test:
    name: str
    steps: tuple[Step, ...]
    setup: tuple[Step, ...] = ()
    cleanup: tuple[Step, ...] = ()
    is_rule: bool = False  # its steps are queries of the cluster's facts, not commands
    requires: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    needs: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()
    when: str | None = None
    otherwise: str = ""
    files: Mapping[str, bytes | FactsQuery] = field(default_factory=dict)
    severity: Status = Status.FAILED
    strict: bool = False
    timeout: float | None = None
    cleanup_timeout: float = 0
    retries: int = 0
    delay: float = 1.0
    jobs: int | None = None
    next: str = ""
    style: str = ""  # one of records.STYLES
    shared: str = ""  # tests with the same one have the same folders
    has_hdfs_folder: bool = True  # if it requires HDFS
    skip: str = ""  # why it must not run
    on_disposable_cluster: "Test | None" = None  # what runs there in its place
    during: str = ""  # the playbook that runs it, if not smoke.yml
    keeps_output: bool = False  # whole, for a purpose other than a report
    id: str = ""  # what baselines and reruns know it by, if not its name
    environment: Mapping[str, str] = field(default_factory=dict)
    for_each: Mapping[str, tuple[str, ...] | FactsQuery] = field(default_factory=dict)  # until it is expanded
    values: Mapping[str, str] = field(default_factory=dict)  # those of `for_each` that it was expanded with
    aliases: tuple[str, ...] = ()  # its name and id before it was expanded

    @property
    def names(self) -> set[str]:
        """What `needs` and a waiver may call it."""
        return {self.name, self.id or self.name, *self.aliases}

    @property
    def submits(self) -> bool:
        """Whether it may start a YARN application, even if it does not say so."""
        return self.jobs != 0 and ("yarn" in self.requires or any(s.is_job_command for s in self.setup + self.steps))


@dataclass(frozen=True)
class Suite:
    name: str
    source: str
    tests: tuple[Test, ...]
    hosts: str = ON_CLIENT
    parallel: bool = False
    account: Account = Account()
    is_built_in: bool = False

    def key_of(self, test: Test) -> tuple[str, str]:
        """Identifies a test from one run to the next."""
        return self.name, test.id or test.name

    def account_of(self, test: Test) -> Account:
        """The account that runs a test. The run's own account reads the facts that rules judge."""
        return Account() if test.is_rule else self.account


Work = list[tuple[Suite, Test]]  # one host's tests, in order
