"""Finds where an application's ApplicationMasters and tasks failed, and what their containers said."""

import contextlib
import re
from typing import Dict

from .._system.process import run_once
from . import addresses, web
from .applications import Application, FailedAttempt
from .discovery import Client
from .helper import Helper, HelperError

_MOST_ATTEMPTS = 3
_STDERR_BYTES = 1500


def diagnose(client: Client, helper: Helper, application: Application) -> Application:
    """Adds an application's failed attempts to it.

    A job that succeeded can have failed attempts too, which is how one broken node hides.
    """
    if application.failed_masters:
        hosts = _hosts_of_attempts(client, application.id)
        masters = [each._replace(host=hosts.get(each.number, "")) for each in application.failed_masters]
        application = application._replace(failed_masters=masters)
    has_history = addresses.history_server(client.conf) is not None
    if not has_history or application.kind != "MAPREDUCE" or application.status not in ("SUCCEEDED", "FAILED"):
        return application
    try:
        failed = helper.ask(["attempts", application.id], 20)[:_MOST_ATTEMPTS]
    except HelperError:  # the JobHistory server has its own rule and test
        return application
    attempts = [
        FailedAttempt(each["host"], each["diagnostics"], "" if position else _stderr(client, application, each))
        for position, each in enumerate(failed)
    ]
    return application._replace(failed_attempts=attempts)


def _hosts_of_attempts(client: Client, application_id: str) -> Dict[int, str]:
    """Only the web interface tells the node of an ApplicationMaster that never registered."""
    for master in addresses.resourcemanagers(client.conf):
        with contextlib.suppress(web.WebError):
            answer = web.get_json(client, f"{master.url}/ws/v1/cluster/apps/{application_id}/appattempts", 10)
            attempts = web.items(answer, "appAttempts", "appAttempt")
            return {int(each["id"]): each.get("nodeId", "").rpartition(":")[0] for each in attempts}
    return {}


def _stderr(client: Client, application: Application, attempt: dict) -> str:
    argv = ["yarn", "logs", "-applicationId", application.id, "-containerId", attempt["container"]]
    output = run_once([*argv, "-log_files", "stderr", "-size", f"-{_STDERR_BYTES}"], client.environment, 30)
    found = re.search(r"Log ?Contents:\n(.*?)\n*End of LogType", output.stdout, re.DOTALL)
    return found.group(1) if found else ""
