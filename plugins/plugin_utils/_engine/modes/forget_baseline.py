"""forget_baseline.yml: removes the canaries and the client's copy, and sets the file aside, even a damaged one."""

from ..._model.suite import OTHER_SERVICES
from ..._model.text import some
from ..._policy.decision import Decision
from ..._reports.screen import Line
from .. import canaries
from ..plan import BaselineUse, Choice, Request
from ..state import Ending, State, Visit

HAS_REPORTS = False


def choose(request: Request) -> Choice:
    services = canaries.of_services(request.settings.skip_tags)
    return Choice([canaries.suite_of("forget_baseline", services)], baseline_use=BaselineUse.FORGET)


def finish(state: State, decision: Decision) -> Ending:
    plan, path = state.plan, state.plan.baseline_path
    own, in_services, lines = canaries.outcome(state, decision)
    if cause := canaries.failure_of(own):
        return Ending(lines, f"The baseline was kept: {cause}", failed=True)
    cleared = [name for test, each in in_services if each.held for name in test.requires & OTHER_SERVICES]
    left = {name: canary for name, canary in plan.canary_names.items() if name not in cleared}
    if stuck := [name for test, _ in in_services for name in test.requires & left.keys()]:
        remedy = f"to give it up all the same, add -e smoke_skip_tags={','.join(stuck)}"
        return Ending(lines, f"The baseline was kept, since {some(stuck)} may still have its canary; {remedy}", True)
    lines += [Line(f"NOT removed: {canary} in {name}, which this run did not ask") for name, canary in left.items()]
    message = f"The canaries in {some([canaries.folder(state), *cleared], 8)} are removed."
    try:
        if path.is_file():
            message += f" The baseline's file is now {path.replace(f'{path}.{plan.run}')}."
    except OSError as problem:
        return Ending(lines, f"{message} Cannot rename {path}: {problem.strerror}.", failed=True)
    holders = [
        found.host for visit in state.all(Visit) for found in visit.accounts.values() if found.baseline_copy["path"]
    ]
    keepers = [] if plan.leaves_copy else sorted(holders)
    return Ending([*lines, Line(""), Line(message)], "", failed=False, changed=True, keepers=keepers)
