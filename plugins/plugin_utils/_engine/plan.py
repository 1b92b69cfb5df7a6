"""The plan of a run: what is to be tested, on which hosts, and against what."""

import secrets
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from .._facts.cluster import Expected
from .._model.results import Problem
from .._model.settings import Settings
from .._model.suite import ON_CLIENT, Account, Suite, Work
from .._policy.decision import Planned, Terms
from .._steps.requirements import FACTS
from .rerun import EarlierRun


@dataclass
class Request:
    """What a mode is given to choose its work from."""

    settings: Settings
    baseline_path: Path
    earlier: EarlierRun | None  # of a rerun


class BaselineUse(Enum):
    COMPARE = "compare"
    TAKE = "take"
    FORGET = "forget"


@dataclass
class BaselineOutline:
    """What every host's stages need of the baseline. The whole is too large to load for each."""

    taken: float
    problems: list[Problem]
    services: list[str]
    copy: str  # where it was found, if not on the controller


@dataclass
class Choice:
    """The work that a mode has chosen."""

    suites: list[Suite]
    baseline_use: BaselineUse | None = None
    reads_paths: bool = False  # whether the metadata of the listed paths is read
    named_suites: list[str] = field(default_factory=list)  # each must run
    limits: list[str] = field(default_factory=list)  # what the suites cover only, or leave out
    files_not_taken: list[Path] = field(default_factory=list)
    needs_baseline: bool = False
    reads_again: bool = False  # whether the rules are also judged at the end
    nodes: list[str] = field(default_factory=list)  # the only workers to prove, as the user has named them
    wait: float = 0  # seconds that the cluster may take to become healthy

    @property
    def uses_facts(self) -> bool:
        return any(FACTS in test.requires for suite in self.suites for test in suite.tests)


@dataclass
class Hosts:
    """Who takes part."""

    of_suites: dict[str, list[str]]  # for the suites that do not run on the client
    clients: list[str]  # declared as such
    candidates: list[str]  # for the client's work, best first
    scouts: list[str]  # the first candidates, which are visited in turn before the other hosts
    involved: list[str]
    left_out: list[str]  # by --limit or serial
    lists_workers: bool
    advice: str  # on groups that have a usual name
    expected: Expected


@dataclass
class Plan:
    run: str
    started: float
    mode: str
    folder: Path  # of the reports
    seed: str
    settings: Settings  # of the first host, without secrets
    choice: Choice
    hosts: Hosts
    baseline_path: Path
    earlier: EarlierRun | None
    is_conditional: bool  # whether `when` or the like could keep a host out of the role
    salt: str = field(default_factory=secrets.token_hex)  # for comparing secrets between hosts
    baseline: BaselineOutline | None = None
    canary_folder: str = ""  # that a baseline names, even a damaged one
    canary_names: dict[str, str] = field(default_factory=dict)  # in the other services, likewise
    leaves_copy: bool = False  # whether the client's copy is of another baseline than the one to forget
    roles_to_prove: dict[str, list[str]] = field(default_factory=dict)  # of the named nodes, once the facts are read

    @property
    def suites(self) -> list[Suite]:
        return self.choice.suites

    @property
    def terms(self) -> Terms:
        return Terms(
            self.settings.waivers,
            self.baseline.problems if self.baseline else [],
            self.hosts.expected.declared_down,
            self.choice.named_suites,
            self.earlier.keys if self.earlier else set(),
            {name: self.roles_to_prove.get(name, []) for name in self.hosts.expected.nodes},
        )

    def hosts_of(self, suite: Suite, client: str) -> list[str]:
        return [client] if suite.hosts == ON_CLIENT else self.hosts.of_suites[suite.name]

    def work_of(self, host: str, client: str) -> Work:
        return [(suite, test) for suite in self.suites if host in self.hosts_of(suite, client) for test in suite.tests]

    def accounts_on(self, host: str) -> dict[Account, set[str]]:
        """The accounts that may run tests on a host, each with what those tests require."""
        is_candidate = host in self.hosts.candidates
        required: dict[Account, set[str]] = {Account(): set()} if is_candidate and self.choice.uses_facts else {}
        for suite, test in self.work_of(host, host if is_candidate else ""):
            required.setdefault(suite.account_of(test), set()).update(test.requires)
        return required

    def planned(self, client: str) -> list[Planned]:
        return [
            (suite, test, host)
            for suite in self.suites
            for test in suite.tests
            for host in self.hosts_of(suite, client) or [""]
        ]
