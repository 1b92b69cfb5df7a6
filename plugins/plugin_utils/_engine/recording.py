"""Gives a stage its recorder, with the policy brought up to date, and stores what the stage observed."""

import contextlib
from collections.abc import Iterator

from .._ansible import console
from .._ansible.host import Host
from .._policy.decision import Policy
from .progress import Progress
from .recorder import Recorder
from .state import EarlyResults, State


@contextlib.contextmanager
def early(host: Host, state: State) -> Iterator[Recorder]:
    """For preflight checks and rules."""
    with _recorder(host, state, with_rules=False) as recorder:
        try:
            yield recorder
        finally:
            state.add(EarlyResults(recorder.observed))


@contextlib.contextmanager
def late(host: Host, state: State) -> Iterator[Recorder]:
    """For a host's tests of commands."""
    with _recorder(host, state, with_rules=True) as recorder:
        try:
            yield recorder
        finally:
            state.add(*recorder.observed)


@contextlib.contextmanager
def _recorder(host: Host, state: State, with_rules: bool) -> Iterator[Recorder]:
    plan, progress = state.plan, Progress(state)
    policy = Policy(plan.terms)
    rules = [(suite, test, state.client) for suite in plan.suites for test in suite.tests if test.is_rule]
    policy.account_for(state.early_results, rules if with_rules else [])
    yield Recorder(host.name, policy, console.secrets(), progress.show)
    progress.show_large_suites()
