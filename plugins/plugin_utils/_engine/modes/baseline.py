"""baseline.yml: judges the health rules, writes the canaries, and records the cluster in the baseline's file."""

import json
import os
from dataclasses import replace

from ..._facts import baseline
from ..._formats import loading
from ..._model.errors import Refusal
from ..._model.results import Status
from ..._model.text import count
from ..._policy.decision import Decision
from ..._policy.known_problems import problems_of
from ..._reports.screen import Line
from .. import canaries, selection
from ..plan import Choice, Request
from ..state import Ending, State

HAS_REPORTS = False
_FORGET_IT = "ansible-playbook forget_baseline.yml"


def choose(request: Request) -> Choice:
    path = request.baseline_path
    if path.exists():
        raise Refusal(f"a baseline exists at {path}, and is never replaced. To take a new one, first run: {_FORGET_IT}")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):
        raise Refusal(f"cannot write the baseline in {path.parent}")
    health = selection.by_tags(loading.load(["health"]), [], request.settings.skip_tags)
    own = canaries.suite_of("baseline")
    return Choice([*health, replace(own, tests=tuple(replace(test, keeps_output=True) for test in own.tests))])


def finish(state: State, decision: Decision) -> Ending:
    plan, facts = state.plan, state.facts
    own, lines = canaries.outcome(state, decision)
    if own.status is not Status.PASSED or not facts:
        return Ending(lines, f"No baseline was taken: {own.message.splitlines()[0]}", failed=True)
    taken = baseline.take(facts, canaries.folder(state), json.loads(own.whole_output), problems_of(decision.results))
    try:
        baseline.save(taken, plan.baseline_path)
    except OSError as problem:
        message = f"Cannot write {plan.baseline_path}: {problem.strerror}. Remove the canaries with: {_FORGET_IT}"
        return Ending(lines, message, failed=True)
    message = (
        f"The baseline is in {plan.baseline_path}: {count(len(taken.datanodes), 'DataNode')},"
        f" {count(len(taken.files), 'file')} and {count(len(taken.problems), 'known problem')}."
        f" Its canaries are in {canaries.folder(state)}."
    )
    return Ending([*lines, Line(""), Line(message)], "", failed=False, changed=True)
