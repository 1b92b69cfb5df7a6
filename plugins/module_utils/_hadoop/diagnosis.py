"""Finds where a MapReduce job's tasks failed, and what their containers said."""

import contextlib
import re
from typing import Any, Dict, List

from .._system.process import run_once
from . import addresses, web
from .applications import Application, FailedAttempt
from .discovery import Client

_MOST_TASKS = 20
_MOST_ATTEMPTS = 3
_STDERR_BYTES = 1500


def diagnose(client: Client, application: Application) -> Application:
    """Adds an application's failed attempts to it.

    A job that succeeded can have failed attempts too, which is how one broken node hides.
    """
    history = addresses.history_server(client.conf)
    if history is None or application.kind != "MAPREDUCE" or application.status not in ("SUCCEEDED", "FAILED"):
        return application
    url = f"{history.url}/ws/v1/history/mapreduce/jobs/{application.id.replace('application_', 'job_')}"
    failed: List[Dict[str, Any]] = []
    with contextlib.suppress(web.WebError):
        job = web.dig(web.get_json(client, url, 10), "job")
        if web.dig(job, "failedMapAttempts") or web.dig(job, "failedReduceAttempts"):
            for task in web.items(web.get_json(client, url + "/tasks", 10), "tasks", "task")[:_MOST_TASKS]:
                answer = web.get_json(client, f"{url}/tasks/{task['id']}/attempts", 10)
                failed += [a for a in web.items(answer, "taskAttempts", "taskAttempt") if a.get("state") == "FAILED"]
    one_a_host = {attempt.get("nodeHttpAddress", "").rpartition(":")[0]: attempt for attempt in failed}
    attempts = [
        FailedAttempt(
            host, attempt.get("diagnostics", ""), _stderr(client, application, attempt) if not position else ""
        )
        for position, (host, attempt) in enumerate(list(one_a_host.items())[:_MOST_ATTEMPTS])
    ]
    return application._replace(failed_attempts=attempts)


def _stderr(client: Client, application: Application, attempt: Dict[str, Any]) -> str:
    argv = ["yarn", "logs", "-applicationId", application.id, "-containerId", attempt.get("assignedContainerId", "")]
    output = run_once([*argv, "-log_files", "stderr", "-size", f"-{_STDERR_BYTES}"], client.environment, 30)
    found = re.search(r"Log ?Contents:\n(.*?)\n*End of LogType", output.stdout, re.DOTALL)
    return found.group(1) if found else ""
