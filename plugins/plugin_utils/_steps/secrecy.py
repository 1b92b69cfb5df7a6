"""Keeps secrets out of results. Output is compared as it is, and explained from a copy without them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ...module_utils._hadoop.masking import MASK, SHORTEST
from ...module_utils._steps.records import Outcome
from ...module_utils._system.process import Output
from .._model.results import TestResult
from .._model.suite import Step, Test


class Secrets:
    def __init__(self, values: Iterable[str]) -> None:
        pieces = {piece.strip() for value in values for piece in (value, *value.splitlines())}
        ordered = sorted((piece for piece in pieces if len(piece) >= SHORTEST), key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, ordered))) if ordered else None

    def hide(self, value: Any) -> Any:
        if isinstance(value, str) and self._pattern:
            return self._pattern.sub(MASK, value)
        if isinstance(value, dict):
            return {key: self.hide(item) for key, item in value.items()}
        return list(map(self.hide, value)) if isinstance(value, list) else value

    def judge(self, judge: Callable[[Test, Outcome], TestResult], test: Test, outcome: Outcome) -> TestResult:
        """Hiding afterwards would miss a secret that a message has cut short or escaped."""
        real = judge(test, outcome)
        if self._pattern is None:
            return real
        phases: dict[str, Any] = {p: tuple(map(self._step, getattr(test, p))) for p in ("setup", "steps", "cleanup")}
        hidden = replace(test, **phases), self._outcome(outcome)
        if hidden == (test, outcome):
            return real
        shown = judge(*hidden)
        if [each.status for each in shown.findings] != [each.status for each in real.findings]:
            why = "an expectation does not hold; the difference involves a secret, so it is not shown"
            shown.findings = [replace(each, message=why, next="", value="", check="") for each in real.findings]
        for ours, theirs in zip(shown.commands, real.commands, strict=True):
            for comparison, source_comparison in zip(ours.comparisons, theirs.comparisons, strict=True):
                comparison.held = source_comparison.held
        return replace(shown, checked=real.checked)

    def _step(self, step: Step) -> Step:
        expect = tuple(replace(e, text=self.hide(e.text), reference=self.hide(e.reference)) for e in step.expect)
        return replace(step, run=self.hide(step.run), expect=expect)

    def _output(self, output: Output) -> Output:
        return output._replace(**self.hide({name: getattr(output, name) for name in ("stdout", "stderr", "details")}))

    def _outcome(self, outcome: Outcome) -> Outcome:
        executed = [
            each._replace(output=self._output(each.output), references=list(map(self._output, each.references)))
            for each in outcome.executed
        ]
        applications = outcome.applications and [
            app._replace(
                diagnostics=self.hide(app.diagnostics),
                failed_attempts=[each._replace(**self.hide(each._asdict())) for each in app.failed_attempts],
            )
            for app in outcome.applications
        ]
        return outcome._replace(executed=executed, applications=applications, problem=self.hide(outcome.problem))
