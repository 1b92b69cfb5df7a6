"""Judges output as it is, and explains the result from a copy without the secrets."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...module_utils._steps.records import PHASES, Outcome
from ...module_utils._system.process import Output
from .._model.results import TestResult
from .._model.secrets import Secrets
from .._model.suite import Step, Test

_OF_AN_APPLICATION = ("diagnostics", "failed_attempts", "failed_masters")
_UNEXPLAINED = "an expectation does not hold; the difference involves a secret, so it is not shown"


def judge_unseen(
    judge: Callable[[Test, Outcome], TestResult], test: Test, outcome: Outcome, secrets: Secrets
) -> TestResult:
    """Judges a test, and keeps secrets out of its result.

    Masking only the result would miss a secret that a message has cut short.
    """
    real = judge(test, outcome)
    if not secrets:
        return real
    phases: dict[str, Any] = {phase: tuple(_step(step, secrets) for step in getattr(test, phase)) for phase in PHASES}
    hidden = replace(test, **phases), without_secrets(outcome, secrets)
    if hidden == (test, outcome):
        return real
    shown = judge(*hidden)
    if [each.status for each in shown.findings] != [each.status for each in real.findings]:
        shown.findings = [replace(each, message=_UNEXPLAINED, next="", value="", item="") for each in real.findings]
    for ours, theirs in zip(shown.commands, real.commands, strict=True):
        for comparison, real_comparison in zip(ours.comparisons, theirs.comparisons, strict=True):
            comparison.held = real_comparison.held
    return replace(shown, checked=real.checked)


def _step(step: Step, secrets: Secrets) -> Step:
    expect = [
        replace(each, text=secrets.hide(each.text), reference=secrets.hide(each.reference)) for each in step.expect
    ]
    return replace(step, run=secrets.hide(step.run), expect=tuple(expect))


def _output(output: Output, secrets: Secrets) -> Output:
    hidden: Output = secrets.hide(output._replace(truncated=[]))
    cut: dict[str, Any] = {name: secrets.hide_in_cut_text(getattr(output, name)) for name in output.truncated}
    return hidden._replace(truncated=output.truncated, **cut)


def without_secrets(outcome: Outcome, secrets: Secrets) -> Outcome:
    executed = [
        each._replace(
            output=_output(each.output, secrets), references=[_output(output, secrets) for output in each.references]
        )
        for each in outcome.executed
    ]
    applications = outcome.applications and [
        app._replace(**{key: secrets.hide(getattr(app, key)) for key in _OF_AN_APPLICATION})
        for app in outcome.applications
    ]
    return outcome._replace(executed=executed, applications=applications, problem=secrets.hide(outcome.problem))
