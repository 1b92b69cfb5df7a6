"""Gives a stage its result sink, with the policy brought up to date, and stores what the stage observed."""

import contextlib
from collections.abc import Iterator

from .._ansible import console
from .._ansible.host import Host
from .._policy.decision import Policy
from .progress import Progress
from .result_sink import ResultSink
from .state import EarlyResults, State


@contextlib.contextmanager
def early(host: Host, state: State) -> Iterator[ResultSink]:
    """Gives the result sink for preflight checks and rules."""
    with _sink(host, state, with_rules=False) as sink:
        try:
            yield sink
        finally:
            state.add(EarlyResults(sink.observed))


@contextlib.contextmanager
def late(host: Host, state: State) -> Iterator[ResultSink]:
    """Gives the result sink for a host's tests of commands."""
    with _sink(host, state, with_rules=True) as sink:
        try:
            yield sink
        finally:
            state.add(*sink.observed)


@contextlib.contextmanager
def _sink(host: Host, state: State, with_rules: bool) -> Iterator[ResultSink]:
    plan, progress = state.plan, Progress(state)
    policy = Policy(plan.terms)
    rules = [(suite, test, state.client) for suite in plan.suites for test in suite.tests if test.is_rule]
    policy.account_for(state.early_results, rules if with_rules else [])
    yield ResultSink(host.name, policy, console.secrets(), progress.show)
    progress.show_large_suites()
