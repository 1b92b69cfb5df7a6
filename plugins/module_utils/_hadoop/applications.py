"""The YARN applications that carry a run's tag. Each function raises HelperError if it gets no answer."""

from typing import Any, Dict, List, NamedTuple, Sequence

from .discovery import Client
from .helper import Helper

# By default these lie below the staging folder, and the JobHistory server looks only there.
HISTORY_FOLDERS = ("mapreduce.jobhistory.intermediate-done-dir", "mapreduce.jobhistory.done-dir")
_SECONDS = 40
# For a ResourceManager to answer. A run that needs no YARN must not wait for one that is down.
_PATIENT_MS, _HASTY_MS = "10000", "500"


class FailedAttempt(NamedTuple):
    host: str
    diagnostics: str
    stderr: str  # the end of its container's


class FailedMaster(NamedTuple):
    """A failed attempt of an ApplicationMaster."""

    number: int
    diagnostics: str
    host: str = ""


class Application(NamedTuple):
    id: str
    name: str
    kind: str
    user: str
    status: str  # UNDEFINED until it ends; then SUCCEEDED, FAILED or KILLED
    host: str  # where its ApplicationMaster ran
    diagnostics: str
    waits_for_room: bool
    failed_attempts: List[FailedAttempt]
    state: str = ""  # ACCEPTED until its ApplicationMaster has registered
    task_hosts: Sequence[str] = ()  # where an unfinished one has its other containers
    failed_masters: Sequence[FailedMaster] = ()

    @property
    def is_unfinished(self) -> bool:
        return self.status == "UNDEFINED"


def end(helper: Helper, tag: str, is_patient: bool = True) -> List[Application]:
    """Returns the applications as they were found, and kills those that had not finished."""
    rows = helper.ask(["end", tag, _PATIENT_MS if is_patient else _HASTY_MS], _SECONDS)
    return [decode(dict(row, failed_attempts=[])) for row in rows]


def decode(fields: Dict[str, Any]) -> Application:
    return Application(**fields)._replace(
        failed_attempts=[FailedAttempt(**each) for each in fields["failed_attempts"]],
        failed_masters=[FailedMaster(**each) for each in fields["failed_masters"]],
    )


def is_unknown(helper: Helper, application_id: str) -> bool:
    return not helper.ask(["knows", application_id], _SECONDS)


def staging_root(client: Client) -> str:
    return client.conf.get("yarn.app.mapreduce.am.staging-dir", "/tmp/hadoop-yarn/staging").rstrip("/")


def staging_folder(client: Client, application_id: str, user: str) -> str:
    return f"{staging_root(client)}/{user}/.staging/{application_id.replace('application_', 'job_')}"


def staging_folders(client: Client, applications: List[Application]) -> List[str]:
    """The staging folders that these applications may have left.

    Only a job that succeeded is sure to have removed its own.
    """
    unsure = [app for app in applications if app.kind == "MAPREDUCE" and app.status != "SUCCEEDED"]
    return [staging_folder(client, app.id, app.user) for app in unsure]
