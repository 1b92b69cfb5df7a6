"""Holds a test's jobs against what the ResourceManager knows of them."""

import re

from ...module_utils._hadoop.applications import Application
from ...module_utils._steps.records import Outcome
from .._model.results import Finding, Status
from .._model.suite import Test
from .._model.text import count, shorten
from .causes import tidy

_LOCAL_JOB = re.compile(r"(?:Running job|Submitting tokens for job): (job_local\d+_\d+)")
# In the words of the ResourceManager, the capacity scheduler and the fair scheduler.
_CANNOT_SUBMIT = re.compile(
    r"cannot submit applications to queue|does not have permission to submit|to (?:unknown|non-leaf) queue"
    r"|[Cc]annot accept submission|is not a leaf queue"
)
# In those of the Linux container executor.
_ACCOUNT_REFUSED = re.compile(
    r"Requested user \S+ is (?:banned|not whitelisted.*)|Running as root is not allowed|^User \S+ not found",
    re.MULTILINE,
)


def confirm(test: Test, outcome: Outcome, completed: bool, found: list[Finding]) -> list[Finding]:
    """The findings about a test's YARN applications.

    `completed` says that every command gave the exit code that it should. `found` is what else is wrong.
    """
    if test.jobs == 0:
        return []
    for each in outcome.executed:
        step = getattr(test, each.phase)[each.position]
        if not step.is_local_job and (local := _LOCAL_JOB.search(each.output.stderr)):
            message = f"{local.group(1)} ran in the local runner, not on YARN"
            return [Finding(Status.FAILED, message, next="hdfs getconf -confKey mapreduce.framework.name")]

    steps = test.setup + test.steps
    submitting = [step for step in steps if step.rc == (0,) and step.is_job_command]
    on_yarn = sum(step.rc == (0,) for step in steps if step.is_yarn_job)
    least = test.jobs or on_yarn + int(bool(submitting) and "yarn" in test.requires and test.style != "plain")
    if outcome.applications is None:
        message = f"the ResourceManager could not confirm the job: {outcome.unconfirmed}"
        return [Finding(Status.ERROR, message)] if completed and (least or submitting) else []

    may_fail = completed and any(step.rc != (0,) or step.retries for step in steps)
    findings = [] if may_fail else [finding for app in outcome.applications for finding in _failures(app)]
    succeeded = sum(app.status == "SUCCEEDED" for app in outcome.applications)
    is_explained = any(f.status is not Status.WARNED for f in findings) or any(f.status is Status.ERROR for f in found)
    if completed and succeeded < least and not is_explained:
        hint = "" if test.jobs else "; if this test runs no job, give it `jobs: 0`"
        message = f"the ResourceManager confirms {succeeded} of this test's {count(least, 'job')}{hint}"
        findings.append(Finding(Status.FAILED, message, next="yarn application -list -appStates ALL"))
    return findings


def refusal_of_the_account(outcome: Outcome) -> Finding | None:
    """The finding that NodeManagers start no container for this account, if that is what they said."""
    if any(
        app.kind == "MAPREDUCE" and (app.failed_attempts or app.status == "SUCCEEDED")
        for app in outcome.applications or []
    ):
        return None  # some node ran its ApplicationMaster
    texts = [app.diagnostics for app in outcome.applications or []]
    texts += [text for each in outcome.executed for text in (each.output.stdout, each.output.stderr)]
    found = _ACCOUNT_REFUSED.search("\n".join(texts).replace(": User ", ":\nUser "))
    if found is None:
        return None
    why = found.group().partition('"')[0]
    message = (
        f"the container executor refuses this account: {why}\nset smoke_user, or smoke_principal, to an ordinary one"
    )
    return Finding(Status.ERROR, message, next="grep -E 'users|min.user.id' /etc/hadoop/conf/container-executor.cfg")


def lack_of_room(outcome: Outcome) -> Finding | None:
    """The finding that a job which ran out of time was only waiting, if it was."""
    waiting = next((app for app in outcome.applications or [] if app.waits_for_room), None)
    if waiting is None:
        return None
    message = f"{waiting.id} was still waiting for room, which other applications hold; try later, or set smoke_queue"
    return Finding(Status.ERROR, message, next="yarn application -list")


def is_refusal_to_submit(stderr: str) -> bool:
    return bool(_CANNOT_SUBMIT.search(stderr))


def _failures(app: Application) -> list[Finding]:
    if app.status != "FAILED" and not app.failed_attempts:
        return []
    if is_refusal_to_submit(app.diagnostics):
        return [Finding(Status.ERROR, _diagnosis(app.diagnostics), next="mapred queue -showacls")]
    command = f"yarn logs -applicationId {app.id}"
    if not app.failed_attempts:
        return [Finding(Status.FAILED, f"{app.id} failed: {_diagnosis(app.diagnostics)}", app.host, command)]
    status, what = (Status.FAILED, "failed") if app.status == "FAILED" else (Status.WARNED, "succeeded elsewhere")
    return [
        Finding(
            status,
            f"a task failed here, and {app.id} {what}: {_diagnosis(attempt.diagnostics)}"
            + "".join(f"\nstderr: {shorten(line)}" for line in _telling_lines(attempt.stderr)[-3:]),
            attempt.host,
            command,
        )
        for attempt in app.failed_attempts
    ]


def _diagnosis(diagnostics: str) -> str:
    """The decisive part of YARN's diagnostics.

    A container that failed to start has the end of its stderr in the diagnostics.
    """
    stderr = diagnostics.partition("bytes of stderr :")[2].partition("For more detailed output")[0]
    lines = _telling_lines(stderr) + _telling_lines(diagnostics)
    return "\n".join(shorten(line, 240) for line in list(dict.fromkeys(lines))[:3]) or "no diagnostics"


def _telling_lines(text: str) -> list[str]:
    noise = r"\s*($|at |log4j:|SLF4J|\[[\d :.-]+\]\s*$|Last \d+ bytes|\[[\d :.-]+\]Container exited)"
    return [tidy(line.strip()) for line in text.splitlines() if not re.match(noise, line)]
