"""The YARN applications that carry a run's tag."""

from typing import Any, List, NamedTuple

from .._system.process import run_once
from . import addresses, web
from .discovery import Client

_KILL_SECONDS = 25


class FailedAttempt(NamedTuple):
    host: str
    diagnostics: str
    stderr: str  # the end of its container's


class Application(NamedTuple):
    id: str
    name: str
    kind: str
    user: str
    status: str  # UNDEFINED until it ends; then SUCCEEDED, FAILED or KILLED
    host: str  # where its ApplicationMaster ran
    diagnostics: str
    failed_attempts: List[FailedAttempt]

    @property
    def is_unfinished(self) -> bool:
        return self.status == "UNDEFINED"


def ask_resourcemanager(client: Client, path: str, **query: str) -> Any:
    """Gets JSON from the active ResourceManager. A standby answers with a redirect, so each is asked in turn."""
    problems = []
    for master in addresses.resourcemanagers(client.conf):
        try:
            return web.get_json(client, f"{master.url}/ws/v1/cluster/{path}", 15, **query)
        except web.WebError as problem:
            if problem.status == 404:
                raise
            problems.append(problem)
    raise web.WebError("; ".join(map(str, problems)), refused=all(problem.refused for problem in problems))


def tagged(client: Client, tag: str) -> List[Application]:
    listed = web.items(ask_resourcemanager(client, "apps", applicationTags=tag), "apps", "app")
    return [
        Application(
            app["id"],
            app.get("name", ""),
            app.get("applicationType", ""),
            app.get("user", client.user),
            app.get("finalStatus", "UNDEFINED"),
            app.get("amHostHttpAddress", "").rpartition(":")[0],
            app.get("diagnostics", ""),
            [],
        )
        for app in sorted(listed, key=lambda app: app["id"])
        # Never trust the server's filter with a list that is used to kill.
        if tag in app.get("applicationTags", "").split(",")
    ]


def kill_unfinished(client: Client, applications: List[Application]) -> bool:
    """Kills the applications that have not finished, and returns whether there were any."""
    unfinished = [app.id for app in applications if app.is_unfinished]
    if unfinished:
        run_once(["yarn", "application", "-kill", *unfinished], client.environment, _KILL_SECONDS)
    return bool(unfinished)


def is_unknown(client: Client, application_id: str) -> bool:
    try:
        ask_resourcemanager(client, "apps/" + application_id)
    except web.WebError as problem:
        return problem.status == 404
    return False


def staging_folder(client: Client, application_id: str, user: str) -> str:
    root = client.conf.get("yarn.app.mapreduce.am.staging-dir", "/tmp/hadoop-yarn/staging")
    return f"{root}/{user}/.staging/{application_id.replace('application_', 'job_')}"


def staging_folders(client: Client, applications: List[Application]) -> List[str]:
    """The staging folders that these applications may have left.

    Only a job that succeeded is sure to have removed its own.
    """
    unsure = [app for app in applications if app.kind == "MAPREDUCE" and app.status != "SUCCEEDED"]
    return [staging_folder(client, app.id, app.user) for app in unsure]
