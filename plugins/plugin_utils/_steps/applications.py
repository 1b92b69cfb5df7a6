"""Holds a test's jobs against what the ResourceManager knows of them."""

import re

from ...module_utils._hadoop.applications import Application
from ...module_utils._steps.records import Outcome
from .._model.results import Finding, Status
from .._model.suite import Test
from .._model.text import count, some
from . import known_causes
from .causes import diagnosis, telling_lines, tidy

_LOCAL_JOB = re.compile(r"(?:Running job|Submitting tokens for job): (job_local\d+_\d+)")
_PROGRESS = re.compile(r"map \d+% reduce \d+%")
_FETCHING = re.compile(r"map 100% reduce (?:[12]?\d|3[0-2])%")  # a reducer's first third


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
    cause = known_causes.catalogue()["executor"]
    found = cause.pattern.search("\n".join(texts).replace("\\u000a", "\n"))
    if found is None:
        return None
    message = f"{cause.say}: {found.group()}\nset smoke_user, or smoke_principal, to an ordinary one"
    return Finding(Status.ERROR, message, next=cause.next)


def lack_of_room(outcome: Outcome) -> Finding | None:
    """The finding that a job which ran out of time was only waiting, if it was."""
    waiting = next((app for app in outcome.applications or [] if app.waits_for_room), None)
    if waiting is None:
        return None
    message = f"{waiting.id} was still waiting for room, which other applications hold; try later, or set smoke_queue"
    return Finding(Status.ERROR, message, next="yarn application -list")


def awaited(outcome: Outcome, stderr: str) -> tuple[str, str]:
    """What the job of a command that ran out of time was waiting for, and on which host if that is one."""
    app = next((app for app in outcome.applications or [] if app.is_unfinished), None)
    if app is None:
        return "", ""
    progress = "".join(f", at {each}" for each in _PROGRESS.findall(stderr)[-1:])
    hosts = sorted(set(app.task_hosts))
    if hosts:
        tasks = f"its tasks on {some(hosts, 3)}{' to fetch map output' if _FETCHING.search(progress) else ''}"
        return f"{app.id} was waiting for {tasks}{progress}", hosts[0] if len(hosts) == 1 else ""
    if app.state == "RUNNING":
        return f"{app.id} was waiting for its ApplicationMaster, which had no task running{progress}", app.host
    if app.host:
        return f"{app.id} was waiting for its ApplicationMaster to start", app.host
    why = "".join(f": {line}" for line in telling_lines(app.diagnostics)[:1])
    return f"{app.id} was waiting for a container for its ApplicationMaster{why}", ""


def _failures(app: Application) -> list[Finding]:
    has_failed, command = app.status == "FAILED", f"yarn logs -applicationId {app.id}"
    status = Status.FAILED if has_failed else Status.WARNED
    what = {"FAILED": "failed", "SUCCEEDED": "succeeded elsewhere"}.get(app.status, "went on")
    # Preemption is the scheduler's choice, and no fault of the node.
    masters = {each.host: each for each in app.failed_masters if "preempted" not in each.diagnostics.lower()}
    findings = [
        Finding(
            status,
            f"an ApplicationMaster failed{host and ' here'}, and {app.id} {what}: {diagnosis(each.diagnostics)}",
            host,
            command,
        )
        for host, each in masters.items()
    ]
    findings += [
        Finding(
            status,
            f"a task failed here, and {app.id} {what}: {diagnosis(attempt.diagnostics)}"
            + "".join(f"\nstderr: {tidy(line)}" for line in telling_lines(attempt.stderr)[-3:]),
            attempt.host,
            command,
        )
        for attempt in app.failed_attempts
    ]
    if has_failed and not findings:
        findings.append(Finding(status, f"{app.id} failed: {diagnosis(app.diagnostics)}", app.host, command))
    return list(map(known_causes.explained, findings))
