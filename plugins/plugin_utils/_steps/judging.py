"""Judges a test from what its commands printed."""

from dataclasses import dataclass, replace
from string import Template

from ...module_utils._steps.records import Executed, Outcome, ended_well, lacks_command
from ...module_utils._system.process import OUTPUT_LIMIT, Output
from .._model.errors import CannotCompare
from .._model.results import CommandRecord, Finding, Status, TestResult
from .._model.secrets import Secrets
from .._model.suite import Expectation, Step, Test
from .._model.text import one_line
from . import applications, counters, known_causes, pairs, recorded
from .causes import decisive_line, denial, own_trouble
from .expectations import Judgement, judge_text
from .findings import clip, conclude, note
from .kind import kinds


@dataclass(frozen=True)
class Circumstances:
    suite: str
    host: str
    timeout: float
    secrets: Secrets


def judge_outcome(given: Circumstances, test: Test, outcome: Outcome) -> TestResult:
    result = TestResult(given.suite, test.name, given.host, duration=outcome.duration)
    result.applications = [app.id for app in outcome.applications or []]
    if outcome.problem:
        result.findings.append(Finding(Status.ERROR, outcome.problem))
    judgements: list[Judgement] = []
    completed = not outcome.problem
    for executed in outcome.executed:
        step: Step = getattr(test, executed.phase)[executed.position]
        output = executed.output
        record = command_record(test, executed)
        result.whole_output += output.stdout if test.keeps_output else ""
        result.commands.append(record)
        if not ended_well(output, step.rc):
            waited = applications.lack_of_room(outcome) if output.rc is None and executed.phase != "cleanup" else None
            result.findings.append(waited or _wrong_exit(step, executed, outcome, given.timeout))
            completed &= executed.phase == "cleanup"
            continue
        kind = kinds()[step.kind]
        output = kind.digest(output) if kind.digest else output
        result.findings += kind.judge(step, output, record) if kind.judge else []
        result.summary |= kind.summary(output) if kind.summary else {}
        references = iter(executed.references)
        for expectation in step.expect:
            reference = next(references, None) if expectation.reference is not None else None
            if expectation.reference is not None and reference is None:
                result.findings += [] if outcome.problem else [Finding(Status.ERROR, "a reference command did not run")]
                continue
            expected = reference.stdout if reference else expectation.text
            if expectation.is_verbatim:
                expected = Template(expected or "").substitute(outcome.values or {})
            subject = _subject(expectation, step)
            try:
                actual = _actual(expectation, output, reference, subject)
            except CannotCompare as problem:
                actual, judgement = "", Judgement([Finding(Status.ERROR, str(problem))], checked=False)
            else:
                if expectation.recorded:
                    actual = recorded.masked(given.secrets.hide(actual), outcome.own_names or {})
                    if expected is None:
                        expected = result.recordings.setdefault(expectation.recorded, actual)
                    expected = given.secrets.hide(expected)  # it may have been recorded before that was a secret
                judgement = judge_text(expectation, actual, expected, subject)
            judgements.append(judgement)
            note(result, record, expectation, expected, judgement, actual)
    # What the cluster says of a job is nearer the cause than its client's exit code.
    result.findings[:0] = applications.confirm(test, outcome, completed, result.findings)
    result = conclude(result, test, judgements)
    # If only some nodes refuse the account, those are at fault.
    is_lost = test.submits and result.status is Status.FAILED and not result.proved
    if is_lost and (refusal := applications.refusal_of_the_account(outcome)):
        result.findings = [refusal]
    return result


def command_record(test: Test, executed: Executed) -> CommandRecord:
    step, output = getattr(test, executed.phase)[executed.position], executed.output
    streams = clip(output.stdout), clip(output.stderr)
    return CommandRecord(executed.phase, step.run, output.rc, *streams, output.duration, executed.tries)


def needs_another_attempt(test: Test, result: TestResult) -> bool:
    problems = [finding for finding in result.findings if finding.status is not Status.SKIPPED]
    return result.attempts <= test.retries and any(finding.is_mismatch for finding in problems)


def _stop(output: Output, script: str) -> str:
    """Names the command that stopped a script, unless it is the whole script."""
    return (
        "" if output.stopped_at.split() in ([], script.split()) else f"stopped at `{one_line(output.stopped_at, 120)}`"
    )


def _wrong_exit(step: Step, executed: Executed, outcome: Outcome, timeout: float) -> Finding:
    output, phase = executed.output, executed.phase
    subject = f"`{one_line(step.run, 60)}`" if phase == "steps" else f"{phase} `{one_line(step.run, 60)}`"
    cause = decisive_line(output)
    if output.rc is None:
        limit = "" if phase == "cleanup" else f" after {timeout:g} s"
        status = Status.WARNED if phase == "cleanup" else Status.FAILED
        awaited, host = applications.awaited(outcome, output.stderr) if phase != "cleanup" else ("", "")
        last_words = f"; its last words: {cause}" if cause else ""
        if awaited:
            message = f"timed out{limit}: {awaited}\nin {subject}{last_words}"
            return known_causes.explained(Finding(status, message, host, "yarn application -list -appStates KILLED"))
        return known_causes.explained(Finding(status, f"{subject} timed out{limit}{last_words}"))
    if lacks_command(output, step.rc):
        message = f"bash cannot find the command {output.missing}; correct its name, or install it\nin {subject}"
        return Finding(Status.WARNED if phase == "cleanup" else Status.ERROR, message)
    if phase != "cleanup" and (own := own_trouble(output)):
        return Finding(Status.ERROR, own)
    if step.right and phase != "cleanup" and (denied := denial(output)):
        return Finding(Status.ERROR, f"this account needs {step.right}\n{denied}")
    wanted = "" if step.rc == (0,) else f", not {' or '.join(map(str, step.rc or ()))}"
    tries = f" in each of {executed.tries} tries" if executed.tries > 1 else ""
    status = {"setup": Status.ERROR, "steps": Status.FAILED, "cleanup": Status.WARNED}[phase]
    ending = f"exited {output.rc}{wanted}"
    if stop := _stop(output, step.run):
        is_right = step.rc is None or output.rc in step.rc
        ending = f"{stop}, before its end" if is_right else f"{stop} and {ending}"
    explained = known_causes.explained(Finding(status, cause, (output.details or {}).get("host", "")))
    return replace(explained, message="\n".join(filter(None, [explained.message, f"{subject} {ending}{tries}"])))


def _subject(expectation: Expectation, step: Step) -> str:
    if expectation.counter or expectation.output:
        return f"the counter {expectation.counter}" if expectation.counter else f"the output {expectation.output}"
    return f"{expectation.stream.replace('both', 'stdout and stderr')} of `{one_line(step.run, 60)}`"


def _actual(expectation: Expectation, output: Output, reference: Output | None, subject: str) -> str:
    if reference and (problem := _reference_problem(expectation, reference)):
        raise CannotCompare(problem)
    if expectation.counter:
        return str(counters.value(expectation.counter, output.details, expectation.allow_empty))
    streams = ["stdout", "stderr"] if expectation.stream == "both" else [expectation.stream]
    if set(streams) & set(output.truncated):
        raise CannotCompare(f"{subject} is longer than the {OUTPUT_LIMIT >> 20} MiB limit, so it cannot be compared")
    if expectation.output:
        return pairs.text_of(expectation.output, output)
    printed = {"stdout": output.stdout, "stderr": output.stderr, "status": (output.details or {}).get("status", "")}
    texts = [printed[stream] for stream in streams if printed[stream]]
    return "\n".join([text.removesuffix("\n") for text in texts[:-1]] + texts[-1:])


def _reference_problem(expectation: Expectation, reference: Output) -> str:
    subject = f"the reference command `{one_line(expectation.reference or '', 60)}`"
    if reference.rc is None:
        return f"{subject} timed out"
    if reference.missing:
        return f"bash cannot find the command {reference.missing} in {subject}"
    if not ended_well(reference, (0,)):
        endings = [_stop(reference, expectation.reference or ""), f"exited {reference.rc}" if reference.rc else ""]
        return f"{subject} {' and '.join(filter(None, endings))}: {decisive_line(reference)}".removesuffix(": ")
    if "stdout" in reference.truncated:
        return f"{subject} printed more than the {OUTPUT_LIMIT >> 20} MiB limit"
    if not reference.stdout.strip() and not expectation.allow_empty:
        return f"{subject} printed nothing; if that is right, set allow_empty"
    return ""
