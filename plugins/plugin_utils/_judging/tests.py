"""Judges a whole test, from what its commands printed or from the cluster's facts."""

from typing import Any

from ...module_utils._commands.process import OUTPUT_LIMIT, Output
from ...module_utils._commands.records import Executed, Outcome
from .._reports.results import DOES_NOT_APPLY, CommandRecord, Comparison, Finding, Status, TestResult, not_run
from .._suites.cli_placeholders import fill
from .._suites.model import Expectation, FactsFile, Step, Test
from .._text import one_line
from . import jobs, pairs, queries, recorded
from .causes import decisive_line, denial
from .expectations import Judgement, judge_facts, judge_text
from .mismatch import CannotCompare
from .secrecy import Secrets

KEPT_CHARACTERS = 8000


def judge_outcome(suite: str, host: str, timeout: float, secrets: Secrets, test: Test, outcome: Outcome) -> TestResult:
    result = TestResult(suite, test.name, host, duration=outcome.duration)
    result.applications = [app.id for app in outcome.applications or []]
    if outcome.problem:
        result.findings.append(Finding(Status.ERROR, outcome.problem))
    judgements: list[Judgement] = []
    completed = not outcome.problem
    for executed in outcome.executed:
        step: Step = getattr(test, executed.phase)[executed.position]
        output = executed.output
        stdout = output.stdout if test.keeps_output else clip(output.stdout)
        record = CommandRecord(
            executed.phase,
            step.run,
            output.rc,
            stdout,
            clip(output.stderr),
            output.duration,
            executed.tries,
        )
        result.commands.append(record)
        if output.rc is None or (step.rc is not None and output.rc not in step.rc):
            result.findings.append(_wrong_exit(step, executed, timeout))
            completed &= executed.phase == "cleanup"
            continue
        if step.pairs:
            found = pairs.judge(step.pairs, output, f"`{one_line(step.run, 60)}`")
            result.findings += found
            wanted = "".join(f"{key}\t{value}\n" for key, value in step.pairs.pairs or ()) + step.pairs.throws
            record.comparisons.append(
                Comparison("pairs", False, clip(wanted), None, not found, record.stdout if found else "")
            )
        references = iter(executed.references)
        for expectation in step.expect:
            reference = next(references) if expectation.reference is not None else None
            expected = reference.stdout if reference else expectation.text
            if expectation.is_verbatim:
                expected = fill(expected or "", outcome.values or {})
            subject = _subject(expectation, step)
            try:
                actual = _actual(expectation, output, reference, subject)
            except CannotCompare as problem:
                actual, judgement = "", Judgement([Finding(Status.ERROR, str(problem))], checked=False)
            else:
                if expectation.recorded:
                    actual = recorded.masked(secrets.hide(actual), outcome.own_names or {})
                    if expected is None:
                        expected = result.recordings.setdefault(expectation.recorded, actual)
                judgement = judge_text(expectation, actual, expected, subject)
            judgements.append(judgement)
            _note(result, record, expectation, expected, judgement, actual)
    # What the cluster says of a job is nearer the cause than its client's exit code.
    result.findings[:0] = jobs.confirm(test, outcome, completed)
    return _conclude(result, test, judgements)


def judge_rule(suite: str, test: Test, host: str, facts: dict[str, Any]) -> TestResult:
    result = TestResult(suite, test.name, host)
    judgements = []
    for step in test.steps:
        try:
            value = queries.search(step.run, facts)
        except CannotCompare as problem:
            result.findings.append(Finding(Status.ERROR, str(problem)))
            continue
        shown = value[:20] if isinstance(value, list) else value
        record = CommandRecord("facts", step.run, 0, clip(queries.as_text(shown)), "")
        result.commands.append(record)
        for expectation in step.expect:
            judgements.append(judge_facts(expectation, value, one_line(step.run, 50)))
            _note(result, record, expectation, expectation.text, judgements[-1])
    return _conclude(result, test, judgements)


def unmet_condition(suite: str, test: Test, host: str, facts: dict[str, Any]) -> TestResult | None:
    """The result of a test that does not apply to this cluster, or that needs facts which are unknown."""
    if test.skip:
        return not_run(suite, test.name, host, Status.SKIPPED, test.skip)
    wanted = [test.when] if test.when else []
    wanted += [file.query for file in test.files.values() if isinstance(file, FactsFile)]
    for query in wanted:
        try:
            value = queries.search(query, facts)
        except CannotCompare as problem:
            return not_run(suite, test.name, host, Status.ERROR, str(problem))
        if value is None:
            return not_run(suite, test.name, host, Status.ERROR, f"{one_line(query, 50)} could not be read")
        if query == test.when and value in (False, "", [], {}):
            return not_run(suite, test.name, host, Status.SKIPPED, test.otherwise or DOES_NOT_APPLY)
    return None


def clip(text: str) -> str:
    """Reports keep the start and the end of long output. Comparisons see all of it."""
    half = KEPT_CHARACTERS // 2
    if len(text) <= KEPT_CHARACTERS:
        return text
    return f"{text[:half]}\n[{len(text) - KEPT_CHARACTERS:,} characters left out]\n{text[-half:]}"


def _wrong_exit(step: Step, executed: Executed, timeout: float) -> Finding:
    output, phase = executed.output, executed.phase
    subject = f"`{one_line(step.run, 60)}`" if phase == "steps" else f"{phase} `{one_line(step.run, 60)}`"
    cause = decisive_line(output)
    if output.rc is None:
        limit = "" if phase == "cleanup" else f" after {timeout:g} s"
        message = f"{subject} timed out{limit}" + (f"; its last words: {cause}" if cause else "")
        return Finding(Status.WARNED if phase == "cleanup" else Status.FAILED, message)
    if step.right and phase != "cleanup" and (denied := denial(output)):
        return Finding(Status.ERROR, f"this account needs {step.right}\n{denied}")
    wanted = "" if step.rc == (0,) else f", not {' or '.join(map(str, step.rc or ()))}"
    tries = f" in each of {executed.tries} tries" if executed.tries > 1 else ""
    status = {"setup": Status.ERROR, "steps": Status.FAILED, "cleanup": Status.WARNED}[phase]
    if status is Status.FAILED and jobs.is_refusal_to_submit(output.stderr):
        status = Status.ERROR
    return Finding(status, "\n".join(filter(None, [cause, f"{subject} exited {output.rc}{wanted}{tries}"])))


def _subject(expectation: Expectation, step: Step) -> str:
    if expectation.counter:
        return f"the counter {expectation.counter}"
    return f"{expectation.stream.replace('both', 'stdout and stderr')} of `{one_line(step.run, 60)}`"


def _actual(expectation: Expectation, output: Output, reference: Output | None, subject: str) -> str:
    if reference and (problem := _reference_problem(expectation, reference)):
        raise CannotCompare(problem)
    if expectation.counter:
        return str(pairs.counter(expectation.counter, output.details))
    streams = ["stdout", "stderr"] if expectation.stream == "both" else [expectation.stream]
    if set(streams) & set(output.truncated):
        raise CannotCompare(f"{subject} is longer than the {OUTPUT_LIMIT >> 20} MiB limit, so it cannot be compared")
    printed = {"stdout": output.stdout, "stderr": output.stderr, "status": (output.details or {}).get("status", "")}
    texts = [printed[stream] for stream in streams if printed[stream]]
    return "\n".join([text.removesuffix("\n") for text in texts[:-1]] + texts[-1:])


def _reference_problem(expectation: Expectation, reference: Output) -> str:
    subject = f"the reference command `{one_line(expectation.reference or '', 60)}`"
    if reference.rc is None:
        return f"{subject} timed out"
    if reference.rc != 0:
        return f"{subject} exited {reference.rc}: {decisive_line(reference)}".removesuffix(": ")
    if "stdout" in reference.truncated:
        return f"{subject} printed more than the {OUTPUT_LIMIT >> 20} MiB limit"
    if not reference.stdout.strip() and not expectation.allow_empty:
        return f"{subject} printed nothing; if that is right, set allow_empty"
    return ""


def _note(
    result: TestResult,
    record: CommandRecord,
    expectation: Expectation,
    expected: str | None,
    judgement: Judgement,
    actual: str = "",
) -> None:
    held = all(finding.status is Status.SKIPPED for finding in judgement.findings)
    shown = clip(expected) if expected is not None else ", ".join(f"{k} {v}" for k, v in expectation.options.items())
    record.comparisons.append(
        Comparison(
            expectation.comparator, expectation.negate, shown, expectation.reference, held, "" if held else clip(actual)
        )
    )
    for finding in judgement.findings:
        finding.check = f"{record.run}|{expectation.each or expectation.comparator}|{finding.check}"
        finding.less_is_better = _is_upper_bound(expectation)
    result.findings += judgement.findings


def _is_upper_bound(expectation: Expectation) -> bool:
    is_plain_number = expectation.comparator == "number" and not expectation.negate and not expectation.reference
    return is_plain_number and expectation.text in (None, "0") and "min" not in expectation.options


def _conclude(result: TestResult, test: Test, judgements: list[Judgement]) -> TestResult:
    result.checked = not judgements or any(judgement.checked for judgement in judgements)
    for finding in result.findings:
        if finding.status is Status.FAILED:
            finding.status, finding.is_excused = test.severity, test.severity is Status.WARNED
        if finding.status is not Status.SKIPPED:
            finding.next = finding.next or test.next
    looked_at = {host for judgement in judgements for host in judgement.hosts}
    result.proved = sorted(looked_at - {finding.host for finding in result.findings} - {""})
    return result
