"""baseline.yml: judges the health rules, writes the canaries, and records the cluster in the baseline's file."""

import json
import os
from dataclasses import replace

from ..._facts import baseline, path_changes
from ..._facts.baseline import Baseline
from ..._formats import loading
from ..._model.errors import Refusal
from ..._model.facts import Protections
from ..._model.results import Status
from ..._model.text import count, some
from ..._policy.decision import Decision
from ..._policy.known_problems import problems_of
from ..._reports.screen import Line
from .. import canaries, selection
from ..baselines import FORGET_IT
from ..plan import BaselineUse, Choice, Request
from ..state import Ending, State

HAS_REPORTS = False
_MOST_COPIES = 10


def choose(request: Request) -> Choice:
    path = request.baseline_path
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):
        raise Refusal(f"cannot write the baseline in {path.parent}")
    health = selection.by_tags(loading.load(["health"]), [], request.settings.skip_tags)
    services = canaries.of_services(request.settings.skip_tags)
    rules = [replace(suite, tests=tuple(t for t in suite.tests if t.is_rule and not t.when)) for suite in services]
    own = canaries.suite_of("baseline", services)
    own = replace(own, tests=tuple(replace(test, keeps_output=True) for test in own.tests))
    return Choice(
        [*health, *(suite for suite in rules if suite.tests), own], baseline_use=BaselineUse.TAKE, reads_paths=True
    )


def finish(state: State, decision: Decision) -> Ending:
    plan, facts = state.plan, state.facts
    own, in_services, lines = canaries.outcome(state, decision)
    if (cause := canaries.failure_of(own)) or not facts:
        return Ending(lines, f"No baseline was taken: {cause}", failed=True)
    printed = {each.id: json.loads(each.whole_output if each.held else "[]") for each in own if each.id}
    speeds, (refused,), files = printed["speeds"], printed["protections"], printed["canaries"] + printed["striped"]
    protections = Protections(denies_reads=refused["denies_reads"], needs_ticket=bool(refused["needs_ticket"]))
    problems = problems_of(each for each in decision.results if each.suite != own[0].suite)
    taken = baseline.take(facts, canaries.folder(state), files, problems, protections)
    taken.speeds = {each["name"]: each["speed"] for each in speeds if each["speed"]}
    taken.canaries = {test.id: each.whole_output.rstrip("\n") for test, each in in_services if each.held}
    try:
        baseline.save(taken, plan.baseline_path)
    except (OSError, ValueError) as problem:
        why = problem.strerror if isinstance(problem, OSError) else problem
        return Ending(lines, f"Cannot write {plan.baseline_path}: {why}. Remove the canaries with: {FORGET_IT}", True)
    state.add(taken, key="baseline")
    places = [canaries.folder(state), *(name for name in facts["services"] if name in taken.canaries)]
    message = (
        f"The baseline is in {plan.baseline_path}: {count(len(facts['hdfs']['datanodes'] or []), 'DataNode')},"
        f" {count(len(facts['paths'] or []), 'listed path')}, {count(len(files), 'hashed file')}"
        f" and {count(len(problems), 'known problem')}. Its canaries are in {some(places, 8)}."
    )
    optional = [*(each for each in own if each.id == "striped"), *(each for _, each in in_services)]
    lacking = [
        Line(f"WARNED  the baseline goes without this: {each.name}", Status.WARNED)
        for each in optional
        if not each.held and (each.is_gap or each.status is not Status.SKIPPED)
    ]
    keepers = _keepers(state)
    no_copy = [] if keepers else [Line("WARNED  no client keeps a copy, so do not lose this file", Status.WARNED)]
    lines += [Line(""), *_gaps(taken), *lacking, Line(message), *no_copy]
    return Ending(lines, "", failed=False, changed=True, keepers=keepers)


def _keepers(state: State) -> list[str]:
    """The clients that get a copy, so that an inventory with only one of them finds it."""
    hosts = state.plan.hosts
    candidates = dict.fromkeys([state.client, *hosts.candidates[: _MOST_COPIES if hosts.clients else 1]])
    return [name for name in candidates if (found := state.discovery(name)) and found.baseline_copy["names"]]


def _gaps(taken: Baseline) -> list[Line]:
    """What the baseline has of the listed paths only in part."""
    paths, hashed = taken.facts["paths"] or [], {each["path"] for each in taken.files}
    unhashed = [each for each in paths if each["kind"] == "file" and each["path"] not in hashed]
    limit = f"{path_changes.MOST_HASHED_FILES:,} files or {path_changes.MOST_HASHED_BYTES >> 30} GiB"
    gaps = {
        f"Not hashed, being past the limit of {limit}": [
            each["listed"] for each in unhashed if not each["fits_hashing"]
        ],
        "Not hashed, since this account may not read them": [each["path"] for each in unhashed if each["fits_hashing"]],
        "Recorded as folders that this account may not list": [each["path"] for each in paths if each["is_unreadable"]],
    }
    return [
        Line(f"{why}: {some(list(dict.fromkeys(names)), 3)}", Status.WARNED) for why, names in gaps.items() if names
    ]
