"""Reads the cluster again and again, for up to `smoke_wait` seconds, until its rules hold. It changes nothing."""

import time
from dataclasses import replace

from .._ansible import console
from .._ansible.host import Host
from .._model.errors import HostError
from .._model.results import Status
from .._model.text import one_line
from .._policy.decision import Policy
from . import reading, rulebook
from .result_sink import ResultSink
from .state import Discovery, Reading, State, Wait

_SECONDS_BETWEEN = 3


def until_healthy(host: Host, state: State, client: Discovery, answer: Reading) -> Reading:
    """Returns the last reading, which is `answer` itself if there was nothing to wait for."""
    started, said = time.monotonic(), ""
    deadline = started + state.plan.choice.wait
    lacking = _lacking(state, client, answer)
    while lacking and time.monotonic() < deadline and not host.is_abandoned:
        if lacking != said:
            console.say(f"waiting {deadline - time.monotonic():4.0f} s at most: {lacking}")
        said, host.activity = lacking, f"waiting: {lacking}"
        host.wait(max(0, min(_SECONDS_BETWEEN, deadline - time.monotonic())))
        try:
            answer = reading.ask(host, client)
            lacking = _lacking(state, client, answer)
        except HostError as problem:
            lacking = console.shown(f"the cluster could not be read: {problem}")
    if said:
        state.add(Wait(time.monotonic() - started, lacking or said, is_over=not lacking))
    return answer


def _lacking(state: State, client: Discovery, answer: Reading) -> str:
    """The first thing that would fail the run, or that `health` cannot tell yet.

    Time mends no change since the baseline, so that suite is not waited for.
    """
    plan = state.plan
    rules = [
        (suite, replace(test, retries=0))
        for suite, test in plan.work_of(state.client, state.client)
        if test.is_rule and not (suite.is_built_in and suite.name.endswith("baseline"))
    ]
    built_in, settled = {suite.name for suite, _ in rules if suite.is_built_in}, []
    sink = ResultSink(client.host, Policy(plan.terms), console.secrets(), lambda result: settled.append(result))
    rulebook.judge(rules, client, reading.facts_of(state, answer, client), sink, lambda _: None)
    for result in settled:
        bad = (Status.FAILED, Status.ERROR) if result.suite in built_in else (Status.FAILED,)
        for finding in (each for each in result.findings if each.status in bad):
            return one_line(finding.text, 160)
    return ""
