"""smoke.yml: runs the named suites, and ends with the reports and the verdict."""

import posixpath
import time

from ..._ansible import command_line, console
from ..._facts import differences
from ..._formats import loading
from ..._model.errors import Refusal
from ..._model.facts import Facts
from ..._model.results import PREFLIGHT, Change, Report, Status, TestResult, Verdict
from ..._model.settings import Settings
from ..._model.suite import Suite, Test
from ..._model.text import count, some
from ..._policy.decision import Decision
from ..._policy.verdict import without_reports
from ..._reports import change_table, screen, statistics, store, summary, ticket
from .. import choosing, evidence, named_nodes, rerun, selection
from ..plan import Choice, Request
from ..state import Ending, Evidence, Leftovers, State, Visit, Wait

HAS_REPORTS = True


def choose(request: Request) -> Choice:
    settings, choice = request.settings, choosing.named_suites(request)
    if settings.baseline and "baseline" not in settings.skip_tags:
        (compared,) = selection.by_tags(loading.load(["baseline"]), [], settings.skip_tags)
        choice.suites = selection.plus(choice.suites, compared, lambda _: True)
    if settings.nodes:
        choice.suites = named_nodes.without_jobs(choice)
    choice.suites = _with_what_settings_ask_for(choice.suites, settings)
    if request.earlier:
        choice.suites = selection.for_rerun(choice.suites, request.earlier.keys)
        choice.suites = _with_what_settings_ask_for(choice.suites, settings)
        choice.named_suites = [suite.name for suite in choice.suites if suite.name in choice.named_suites]
        choice.limits = [f"covers only what did not pass in run {request.earlier.run}"]
    for suite, path in choosing.unrecorded(choice.suites):
        raise Refusal(f"{suite.source}: {path} has not been recorded; run record.yml on a good cluster")
    is_named = any(suite.is_built_in and suite.name == "baseline" for suite in choice.suites)
    choice.needs_baseline = bool(settings.baseline) or (is_named and "baseline" in choice.named_suites)
    choice.reads_again, choice.nodes, choice.wait = True, settings.nodes, settings.wait
    return choosing.with_baseline(choice)


def finish(state: State, decision: Decision) -> Ending:
    plan, facts = state.plan, state.facts
    gathered = sorted(state.all(Evidence), key=lambda each: each.host)
    decision = decision._replace(results=evidence.explained(decision.results, gathered))
    limits = _limits(state, decision.results)
    reason = decision.reason
    if limits and (decision.verdict is Verdict.GO or plan.earlier):
        reason += f"; this {' and '.join(limits)}, so it is partial"
    changed = change_table.rows(facts) if facts else []
    secret_arguments = command_line.secret_arguments(console.secrets())
    secret_arguments |= {position for visit in state.all(Visit) for position in visit.secret_arguments}
    # To type a rolling play again would restart the workers that it has passed.
    is_repeatable = not plan.choice.nodes or command_line.ends_with_smoke_playbook()
    report = Report(
        run=plan.run,
        verdict=decision.verdict,
        reason=reason,
        started=plan.started,
        duration=time.time() - plan.started,
        seed=plan.seed,
        summary=_summary(state, facts, decision, changed, secret_arguments),
        leftovers=sorted(f"{each.host}: {item}" for each in state.all(Leftovers) for item in each.items),
        tests=decision.results,
        changes=changed,
        declare=_declaration(facts, decision.results),
        ticket=ticket.lines(
            facts, command_line.inventories(), command_line.typed(secret_arguments), plan.settings.note
        ),
        rerun=rerun.command(decision.results, plan.folder, secret_arguments) if is_repeatable else "",
        partial=bool(limits),
    )
    if files := evidence.files(gathered):
        try:
            store.write_evidence(plan.folder / evidence.FOLDER, files)
            place = command_line.short(plan.folder / evidence.FOLDER)
            report.summary["Evidence"] = f"logs and stacks of {some([each.host for each in gathered], 3)} in {place}"
        except OSError as problem:
            report.summary["Evidence"] = f"could not be saved: {problem.strerror}"
    report = console.secrets().shown_report(report)
    try:
        store.write(plan.folder, report)
    except OSError as problem:
        report.verdict = without_reports(report.verdict)
        report.reason = f"{decision.reason}; the reports could not be written: {problem.strerror}"
    return Ending(
        screen.last_screen(report, command_line.short(plan.folder)),
        screen.headline(report),
        failed=report.verdict is not Verdict.GO,
        is_last_screen=True,
        result=statistics.of(report, plan.folder),
    )


def _with_what_settings_ask_for(suites: list[Suite], settings: Settings) -> list[Suite]:
    """Adds the tests without which a setting would have no effect, whichever suites and tags are chosen."""
    if settings.nodes:
        suites = named_nodes.with_proofs(suites, settings.skip_tags)
    if not (settings.expected_version or settings.nodes or settings.wait):
        return suites

    def is_wanted(test: Test) -> bool:
        of_the_cluster = (settings.nodes or settings.wait) and (test.tags | {"health"}).isdisjoint(settings.skip_tags)
        return bool(of_the_cluster or (settings.expected_version and "version" in test.tags))

    (health,) = loading.load(["health"])
    return selection.plus(suites, health, is_wanted)


def _declaration(facts: Facts | None, results: list[TestResult]) -> str:
    """The option that declares the changes, if a rule has warned of one."""
    comparison = facts["baseline"] if facts else None
    warned = {each.item for result in results for each in result.findings if each.status is Status.WARNED}
    changes = [each for each in comparison["changes"] if each["name"] in warned] if comparison else []
    return differences.option_for_warnings(changes, facts["run"]["expected_changes"] if facts else [])


def _limits(state: State, results: list[TestResult]) -> list[str]:
    """How the run falls short of the default set on the whole cluster, or of what was asked for."""
    plan, left_out = state.plan, []
    skipped = [each for result in results for each in result.findings if each.status is Status.SKIPPED]
    unproved = [each.host or "a check" for each in skipped if each.is_partial]
    if hosts := list(dict.fromkeys(plan.hosts.left_out + plan.settings.down_hosts + unproved)):
        left_out.append(some(hosts, 3))
    if files := plan.choice.files_not_taken:
        left_out.append(count(len(files), "suite file"))
    confined = {(suite.name, test.name) for suite in plan.suites for test in suite.tests if test.style == "confined"}
    if cases := sum((each.suite, each.name) in confined and each.status is Status.SKIPPED for each in results):
        left_out.append(count(cases, "CLI case"))
    if paths := _unrecorded_paths(state):
        left_out.append(f"{some(paths, 2)}, which no baseline has recorded")
    nodes = [f"proves only {some(plan.hosts.expected.nodes, 3)}"] if plan.hosts.expected.nodes else []
    return nodes + plan.choice.limits + [f"leaves out {each}" for each in left_out]


def _unrecorded_paths(state: State) -> list[str]:
    wanted = [posixpath.normpath(path) for path in state.plan.settings.baseline_paths if path.startswith("/")]
    before = state.baseline if wanted else None
    recorded = (
        [each["path"] for entries in (before.files, before.facts["paths"] or []) for each in entries] if before else []
    )
    return [path for path in wanted if not any(f"{path.rstrip('/')}/" in f"{each}/" for each in recorded)]


def _summary(
    state: State, facts: Facts | None, decision: Decision, changed: list[Change], secret_arguments: set[int]
) -> dict[str, str]:
    plan, found = state.plan, state.discovery(state.client)
    lines = {}
    if facts:
        lines = summary.of_cluster(facts, decision.results)
        before = plan.baseline
        lines["Baseline"] = summary.of_baseline(before.taken, before.copy, changed) if before else summary.NO_BASELINE
        if declared := summary.of_declarations(facts):
            lines["Declared"] = declared
    elif found and found.exports:
        lines["Client"] = f"{found.host}, Hadoop {found.exports.get('HADOOP_VERSION', 'of an unknown version')}"
    for wait in state.all(Wait):
        lines["Waited"] = f"{wait.seconds:.0f} s {'until this ended' if wait.is_over else 'in vain'}: {wait.reason}"
    if facts and plan.hosts.advice:
        lines["Groups"] = f"some have usual names; {plan.hosts.advice}"
    if exceptions := summary.of_exceptions(plan.settings.down_hosts, plan.settings.waivers, decision.used_waivers):
        lines["Excepted"] = exceptions
    if dead := sorted((each for each in state.all(Leftovers) if each.of_dead_runs), key=lambda each: each.host):
        items = some([f"{each.host}: {item}" for each in dead for item in each.of_dead_runs], 2)
        commands = [
            command_line.cleanup(
                sorted({each.host for each in dead if each.account == account}), account, secret_arguments
            )
            for account in dict.fromkeys(each.account for each in dead)
        ]
        lines["Dead runs"] = f"left {items}; remove with: {'; '.join(commands)}"
    limits = [f"only the tags {some(plan.settings.tags)}"] if plan.settings.tags else []
    limits += [f"not the tags {some(plan.settings.skip_tags)}"] if plan.settings.skip_tags else []
    limits += [f"not the hosts {some(plan.hosts.left_out)}"] if plan.hosts.left_out else []
    ran = [each.suite for each in decision.results if each.suite != PREFLIGHT and each.status is not Status.SKIPPED]
    lines["Scope"] = "; ".join([some(list(dict.fromkeys(ran)), 10) or "nothing", *limits])
    return lines
