"""A job that did not run because of the account, or for lack of room, is an error and not a failure."""

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop.applications import Application, FailedAttempt
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.records import Executed, Outcome
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._system.process import Output
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.secrets import Secrets
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps.judging import Circumstances, judge_outcome

TESTS = {test.name: test for suite in loading.load(["mapreduce", "nodes"]) for test in suite.tests}
JOB, PROBE = TESTS["pi 5 5 says 3.68"], TESTS["every NodeManager runs a container"]
REFUSAL = "the container executor refuses this account"
# As Hadoop 3.3.6's container-executor.c prints them.
EXECUTOR = [
    "Requested user hdfs is banned",
    "Requested user hive is not whitelisted and has id 990,which is below the minimum allowed 1000",
    "Running as root is not allowed",
    "User tester not found",
]


def judged(test, output, status="", diagnostics="", waits=False, attempts=()):
    kind = "YARN" if test is PROBE else "MAPREDUCE"
    application = Application("application_1_1", "", kind, "tester", status, "", diagnostics, waits, list(attempts))
    outcome = Outcome(0, 0, 0, [Executed("steps", 0, "", output, 1, [])], [application] if status else [], "")
    result = judge_outcome(Circumstances("suite", "master", 300, Secrets()), test, outcome)
    return result.status.value, result.message


def row(host, result, detail=""):
    return f'{{"host": "{host}", "result": "{result}", "detail": "{detail}", "services": ["mapreduce_shuffle"]}}'


@pytest.mark.parametrize("line", EXECUTOR)
def test_the_container_executor_refuses_the_account(line):
    diagnostics = f"Application initialization failed (exitCode=255) with output: main : run as user is x\n{line}\n"
    broken = row("a", "broken", f"a container that starts Java exited -1000: {line}")
    for status, message in (
        judged(JOB, Output(1, "", "Job failed", [], 1), "FAILED", diagnostics),
        judged(PROBE, Output(0, f"[{broken}]", "", [], 1), "SUCCEEDED"),
    ):
        assert (status, message.split("\n")[0]) == ("error", f"{REFUSAL}: {line}")


def test_a_node_that_alone_refuses_the_account_is_at_fault():
    rows = [row("a", "broken", f"exited -1000: {EXECUTOR[-1]}"), row("b", "proved")]
    status, message = judged(PROBE, Output(0, f"[{','.join(rows)}]", "", [], 1), "SUCCEEDED")
    assert (status, message.split("\n")[0]) == ("failed", f"a: {REFUSAL}: exited -1000: User tester not found")
    attempts = [FailedAttempt("a", EXECUTOR[-1], "")]
    assert judged(JOB, Output(1, "", EXECUTOR[-1], [], 1), "FAILED", attempts=attempts)[0] == "failed"


@pytest.mark.parametrize(
    "line",
    [
        "User tester does not have permission to submit application_1_1 to queue default",
        "Application application_1_1 submitted by user : tester to non-leaf queue : root",
        "root.etl is not a leaf queue",
        "Queue root.a already has 10 applications, cannot accept submission of application: application_1_1",
    ],
)
def test_the_queue_refuses_the_job(line):
    assert judged(JOB, Output(1, "", f"java.io.IOException: {line}", [], 1))[0] == "error"


@pytest.mark.parametrize(("waits", "status"), [(True, "error"), (False, "failed")])
def test_a_job_that_ran_out_of_time(waits, status):
    assert judged(JOB, Output(None, "", "", [], 300), "UNDEFINED", waits=waits)[0] == status
