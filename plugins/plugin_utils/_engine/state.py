"""What the stages of a run hand to each other. Ansible runs each in a process of its own, so they use files.

No secret may be in them, because a run that is killed leaves them on the controller's disk.
"""

import contextlib
import fcntl
import pickle
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from .._facts.baseline import Baseline
from .._model.facts import Facts
from .._model.results import TestResult
from .._model.suite import Account
from .._reports.screen import Line
from .plan import Plan

T = TypeVar("T")


@dataclass
class Discovery:
    """What one account found on one host."""

    host: str
    account: Account = field(default_factory=Account)
    is_usable: bool = False
    user: str = ""  # to become, if any
    exports: dict[str, str] = field(default_factory=dict)
    services: dict[str, str] = field(default_factory=dict)  # as client_info gives them
    site: dict[str, str] | None = None  # as client_info gives it
    baseline_copy: dict[str, Any] = field(default_factory=lambda: {"names": [], "path": "", "taken": 0})  # likewise
    keytab_works: bool | None = True  # None until it was tried
    checks: list[TestResult] = field(default_factory=list)

    @property
    def unmet(self) -> set[str]:
        """The requirements whose checks failed."""
        return {requirement for check in self.checks for requirement in check.guards}


@dataclass
class Visit:
    """What the run learnt of one host by logging in to it."""

    host: str
    names: list[str] = field(default_factory=list)
    clock: dict[str, Any] | None = None
    login_seconds: float = 0.0
    secret_arguments: set[int] = field(default_factory=set)
    accounts: dict[Account, Discovery] = field(default_factory=dict)
    surveyed: set[tuple[str, str | None]] = field(default_factory=set)  # each daemon's role and address
    is_in_batch: bool = True
    has_other_nodes: bool = False  # in its smoke_nodes than the run

    @property
    def usable(self) -> Discovery | None:
        return next((each for each in self.accounts.values() if each.is_usable), None)


@dataclass
class Scouting:
    """What the first reading of the cluster means for the visits."""

    knows_all_names: bool  # whether the inventory's names lead to every daemon
    is_secured: bool


@dataclass
class Wait:
    """How the wait for a healthy cluster went."""

    seconds: float
    reason: str  # the last one
    is_over: bool


@dataclass
class Assignment:
    client: str


@dataclass
class Reading:
    """What the daemons said, as the module cluster_facts gives it."""

    cluster: dict[str, Any]
    host: str  # that asked them
    taken: float = field(default_factory=time.time)


@dataclass
class Daemons:
    """One host's daemons: before its survey their roles and addresses, and after it their configuration."""

    items: list[dict[str, Any]]
    surveyed: bool = False


@dataclass
class Defaults:
    """The defaults that many daemons share."""

    key: str
    properties: dict[str, str]


@dataclass
class Listing:
    """The metadata of the listed paths, as the module path_info gives it."""

    entries: list[dict[str, Any]] | None
    problem: str = ""


@dataclass
class ServiceSurveys:
    """What the other services said, as the module service_info gives it."""

    by_service: dict[str, dict[str, Any]]


@dataclass
class BaselineCopy:
    """A client's copy of a baseline, as the module baseline_copy gives it."""

    source: str
    taken: float
    content: str


@dataclass
class LatestFacts:
    document: Facts


@dataclass
class EarlyResults:
    """Preflight checks and rules, as observed. Every host's tests may depend on them."""

    results: list[TestResult]


@dataclass
class ClosingResults:
    """The rules to which the closing reading added findings. They replace their early results."""

    results: list[TestResult]


@dataclass
class Leftovers:
    """What one session could not remove."""

    host: str
    account: Account
    items: list[str]
    of_dead_runs: list[str]
    hdfs_dir: str = ""  # in which it made its scratch folder


@dataclass
class Evidence:
    """What is to be read of one host's daemons, by their roles, and what was."""

    host: str
    down: list[str]
    files: dict[str, str]  # an empty one is searched for
    other_files: list[str]  # which show where to search
    folders: list[str]  # of the daemons' configuration, whose secrets are masked
    urls: dict[str, str]
    is_saved: bool  # in the report folder
    logs: dict[str, dict[str, Any]] = field(default_factory=dict)  # as the module daemon_evidence gives them
    stacks: dict[str, str] = field(default_factory=dict)
    problem: str = "the run did not log in to this host"


@dataclass
class Ending:
    """What the last stage shows, and how its task ends."""

    lines: list[Line]
    message: str
    failed: bool
    changed: bool = False
    is_last_screen: bool = False
    result: dict[str, Any] | None = None  # for smoke_result
    keepers: list[str] = field(default_factory=list)  # the hosts whose copy of the baseline is to be written or removed


class State:
    def __init__(self, folder: Path) -> None:
        """`folder` is private to this user, and Ansible removes it."""
        self.folder = folder

    @cached_property
    def plan(self) -> Plan:
        return self.all(Plan)[0]

    @cached_property
    def client(self) -> str:
        return next((each.client for each in self.all(Assignment)), "")

    @cached_property
    def baseline(self) -> Baseline | None:
        return self.get(Baseline, "baseline")

    @property
    def facts(self) -> Facts | None:
        return next((each.document for each in self.all(LatestFacts)), None)

    @property
    def early_results(self) -> list[TestResult]:
        batches = [each.results for each in self.all(EarlyResults) if each.results]
        return [result for batch in sorted(batches, key=lambda batch: batch[0].started) for result in batch]

    @property
    def results(self) -> list[TestResult]:
        """All that were observed. A later one of a test replaces an earlier one."""
        closing = [result for each in self.all(ClosingResults) for result in each.results]
        return self.early_results + closing + self.all(TestResult)

    def discovery(self, host: str) -> Discovery | None:
        """What the run's own account found on a host."""
        visit = self.get(Visit, host)
        return visit.accounts.get(Account()) if visit else None

    def add(self, *records: Any, key: str = "") -> None:
        """Stores records. Records with a `key` replace those of their kind that had it."""
        for kind in {type(record) for record in records}:
            (self.folder / kind.__name__).mkdir(exist_ok=True)
            path = self.folder / kind.__name__ / _file_name(key or uuid.uuid4().hex)
            draft = self.folder / uuid.uuid4().hex  # another host's stage may be reading the key
            draft.write_bytes(pickle.dumps([record for record in records if type(record) is kind]))
            draft.replace(path)

    def remove(self, kind: type) -> None:
        for path in (self.folder / kind.__name__).glob("*"):
            path.unlink()

    def get(self, kind: type[T], key: str) -> T | None:
        path = self.folder / kind.__name__ / _file_name(key)
        return pickle.loads(path.read_bytes())[0] if path.exists() else None

    def all(self, kind: type[T]) -> list[T]:
        return list(self.each(kind))

    def each(self, kind: type[T]) -> Iterator[T]:
        for path in (self.folder / kind.__name__).glob("*"):
            yield from pickle.loads(path.read_bytes())

    @contextlib.contextmanager
    def turn(self, name: str, wait: Callable[[], None]) -> Iterator[None]:
        """Lets one host at a time do what has this name."""
        with (self.folder / f"turn-{_file_name(name)}").open("wb") as file:
            while True:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    wait()
            yield

    def count_one(self) -> int:
        """Counts a test that has ended, and returns how many have, on all hosts."""
        with (self.folder / "ended").open("ab", buffering=0) as file:
            file.write(b".")
            return file.tell()


def _file_name(key: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_DNS, key).hex
