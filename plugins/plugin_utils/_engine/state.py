"""What the stages of a run hand to each other. Ansible runs each in a process of its own, so they use files."""

import contextlib
import fcntl
import pickle
import posixpath
import secrets
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from .._facts.baseline import Baseline
from .._facts.document import Expected
from .._model.results import TestResult
from .._model.suite import ON_CLIENT, Suite, Work
from .._steps.requirements import FACTS
from .rerun import Earlier
from .settings import Settings

T = TypeVar("T")
# Each is the purpose of the playbook of its name.
SMOKE, RECORD, BASELINE, FORGET = PURPOSES = ("smoke", "record", "baseline", "forget_baseline")


def uses_facts(suites: list[Suite]) -> bool:
    return any(FACTS in test.requires for suite in suites for test in suite.tests)


@dataclass
class Plan:
    run: str
    started: float
    seed: str
    folder: Path  # of the reports
    settings: Settings
    suites: list[Suite]
    named_suites: list[str]
    suite_hosts: dict[str, list[str]]  # of the suites that do not run on the client
    clients: list[str]  # declared as such
    candidates: list[str]  # for the client's work, best first
    involved: list[str]
    left_out: list[str]  # by --limit or serial
    lists_workers: bool
    purpose: str
    expected: Expected
    baseline_path: Path
    baseline: Baseline | None
    earlier: Earlier | None  # of a rerun
    salt: str = field(default_factory=secrets.token_hex)  # for comparing secrets between hosts

    @property
    def uses_facts(self) -> bool:
        return uses_facts(self.suites)

    @property
    def canary_folder(self) -> str:
        own = posixpath.join(self.settings.hdfs_dir, "clustersmoke-baseline")
        return self.baseline.canary_folder if self.baseline else own

    @property
    def testers(self) -> list[str]:
        """The hosts that may run tests. Only they need to have smoke_user's account."""
        return list(dict.fromkeys(self.candidates + [name for names in self.suite_hosts.values() for name in names]))

    def hosts_of(self, suite: Suite, client: str) -> list[str]:
        return [client] if suite.hosts == ON_CLIENT else self.suite_hosts[suite.name]

    def work_of(self, host: str, client: str) -> Work:
        return [(suite, test) for suite in self.suites if host in self.hosts_of(suite, client) for test in suite.tests]


@dataclass
class Discovery:
    host: str
    settings: Settings | None = None  # None when the host cannot be used
    exports: dict[str, str] = field(default_factory=dict)
    services: dict[str, str] = field(default_factory=dict)  # as client_info gives them
    names: list[str] = field(default_factory=list)
    clock: dict[str, Any] | None = None
    checks: list[TestResult] = field(default_factory=list)
    blocked: dict[str, str] = field(default_factory=dict)  # a requirement, and the check that it failed


@dataclass
class Assignment:
    client: str


@dataclass
class Reading:
    """The answer of the module cluster_facts."""

    cluster: dict[str, Any]


@dataclass
class Daemons:
    """Those of one host: before its survey their roles and addresses, and after it their configuration."""

    items: list[dict[str, Any]]
    surveyed: bool = False


@dataclass
class Facts:
    document: dict[str, Any]


@dataclass
class Health:
    rules: list[TestResult]
    blocked: dict[str, str]  # requirements that no host can meet, and the tests that showed it


@dataclass
class Leftovers:
    items: list[str]
    of_dead_runs: dict[str, list[str]]  # by host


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

    def add(self, *records: Any, key: str = "") -> None:
        for kind in {type(record) for record in records}:
            (self.folder / kind.__name__).mkdir(exist_ok=True)
            path = self.folder / kind.__name__ / _file_name(key or uuid.uuid4().hex)
            path.write_bytes(pickle.dumps([record for record in records if type(record) is kind]))

    def get(self, kind: type[T], key: str) -> T | None:
        path = self.folder / kind.__name__ / _file_name(key)
        return pickle.loads(path.read_bytes())[0] if path.exists() else None

    def all(self, kind: type[T]) -> list[T]:
        return [
            record for path in (self.folder / kind.__name__).glob("*") for record in pickle.loads(path.read_bytes())
        ]

    @contextlib.contextmanager
    def turn(self, wait: Callable[[], None]) -> Iterator[None]:
        """Lets one host in at a time."""
        with (self.folder / "turn").open("wb") as file:
            while True:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    wait()
            yield

    def count_one(self) -> int:
        with (self.folder / "ended").open("ab", buffering=0) as file:
            file.write(b".")
            return file.tell()


def _file_name(key: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_DNS, key).hex
