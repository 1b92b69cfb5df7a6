"""Holds a test's jobs against what the ResourceManager knows of them."""

import re

from ...module_utils._commands.records import Outcome
from .._reports.results import Finding, Status
from .._suites.model import Test
from .._text import count, shorten
from .causes import tidy

_LOCAL_JOB = re.compile(r"(?:Running job|Submitting tokens for job): (job_local\d+_\d+)")
_SUBMITS = re.compile(r"\b(?:(?:hadoop|yarn) +jar|mapred +streaming)\b")


def confirm(test: Test, outcome: Outcome, completed: bool) -> list[Finding]:
    """`completed` says that every command gave the exit code that it should."""
    if test.jobs == 0:
        return []
    for each in outcome.executed:
        if local := _LOCAL_JOB.search(each.output.stderr):
            message = f"{local.group(1)} ran in the local runner, not on YARN"
            return [Finding(Status.FAILED, message, next="hdfs getconf -confKey mapreduce.framework.name")]

    steps = test.setup + test.steps
    submitting = [step for step in steps if step.rc == (0,) and _SUBMITS.search(step.run)]
    least = test.jobs or int(bool(submitting) and "yarn" in test.requires)
    if outcome.applications is None:
        message = f"the ResourceManager could not confirm the job: {outcome.problem}"
        return [Finding(Status.ERROR, message)] if completed and (least or submitting) else []

    may_fail = completed and any(step.rc != (0,) or step.retries for step in steps)
    findings = [
        Finding(
            Status.FAILED, f"{app.id} failed: {_diagnosis(app.diagnostics)}", next=f"yarn logs -applicationId {app.id}"
        )
        for app in outcome.applications
        if app.status == "FAILED" and not may_fail
    ]
    succeeded = sum(app.status == "SUCCEEDED" for app in outcome.applications)
    if completed and not findings and succeeded < least:
        hint = "" if test.jobs else "; if this test runs no job, give it `jobs: 0`"
        message = f"the ResourceManager confirms {succeeded} of this test's {count(least, 'job')}{hint}"
        findings.append(Finding(Status.FAILED, message, next="yarn application -list -appStates ALL"))
    return findings


def _diagnosis(diagnostics: str) -> str:
    lines = list(dict.fromkeys(tidy(line.strip()) for line in diagnostics.splitlines() if line.strip()))
    causes = [line for line in lines if re.match(r"(Error|Caused by): ", line)]
    return "\n".join(shorten(line, 240) for line in list(dict.fromkeys(causes + lines))[:4]) or "no diagnostics"
