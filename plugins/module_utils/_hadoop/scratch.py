"""A run's scratch folder in the cluster's file system, and where its local one goes."""

import posixpath
import re
import tempfile
from typing import List, Optional
from urllib.parse import urlsplit

from .._system.process import Output, run_once
from .discovery import Client

SECONDS = 40
NAME = r"clustersmoke-(?:\d{8}-\d{6}-[0-9a-f]{4}|[0-9a-f]{8})-[0-9a-f]{6}"
_PRIVATE = "-Dfs.permissions.umask-mode=077"


def local_parent(client: Optional[Client]) -> str:
    """The folder in which a run's local scratch folder goes.

    Hadoop splits options at blanks and reads local paths as URIs, so it cannot work below every folder.
    """
    usual = tempfile.gettempdir()
    return usual if client is None or re.fullmatch(r"[\w./@+-]+", usual, re.ASCII) else "/tmp"


def is_local(client: Client) -> bool:
    return urlsplit(client.default_fs).scheme == "file" or client.default_fs in ("local", "/")


def create(client: Client, root: str, folders: List[str]) -> Output:
    """Makes the run's folders in the cluster.

    Only `root` names its file system. If Hadoop's real default is another, `folders` have no parent there.
    """
    default_fs = urlsplit(client.default_fs)
    qualified = f"{default_fs.scheme}://{default_fs.netloc}{root}" if default_fs.scheme else root
    return add(client, [qualified, *folders])


def add(client: Client, folders: List[str]) -> Output:
    return run_once(["hadoop", "fs", _PRIVATE, "-mkdir", *folders], client.environment, SECONDS + len(folders) / 20)


def remove(client: Client, folders: List[str]) -> List[str]:
    """Removes folders, and what `-rm` has moved from a run's folder to the trash. Returns what is or may be left."""
    roots = [folder for folder in folders if re.fullmatch(NAME, posixpath.basename(folder))]
    patterns, trashed = list(map(_literal, folders)), [each for root in roots for each in _in_trash(client, root)]
    left = [f"HDFS folder {folder}" for folder in folders]
    output = _delete(client, patterns + trashed)
    if "Permission denied" not in output.stderr:
        return [] if output.rc == 0 else left
    if any(map(_is_closed_inside, output.stderr.splitlines())):
        run_once(["hadoop", "fs", "-chmod", "-R", "u+rwx", *patterns, *trashed], client.environment, SECONDS)
        output = _delete(client, patterns + trashed)
    if output.rc == 0:
        return []
    if _delete(client, patterns).rc != 0:
        return left
    # A trash that is closed to this account has nothing of the run.
    errors = [line for line in output.stderr.splitlines() if line.startswith("rm: ")]
    is_clean = errors and all("Permission denied" in line and not _is_closed_inside(line) for line in errors)
    return [] if is_clean else [f"what the trash holds of {root}" for root in roots]


def _delete(client: Client, patterns: List[str]) -> Output:
    return run_once(["hadoop", "fs", "-rm", "-r", "-f", "-skipTrash", *patterns], client.environment, SECONDS)


def _is_closed_inside(error: str) -> bool:
    """Whether the error is about a folder that a test has closed, and not about one above the run's."""
    return bool(re.search(rf"Permission denied.*(?:{NAME}|/job_\d+_\d+)", error))


def _in_trash(client: Client, root: str) -> List[str]:
    """Patterns for a run's folder in each checkpoint of each trash. Hadoop adds the time to a name that is taken.

    The account's trash is in its home, where relative paths start. An encryption zone has its own, at its top.
    """
    parts = _literal(root).strip("/").split("/")
    depths = range(len(parts) if urlsplit(client.default_fs).scheme == "hdfs" else 0)
    zones = ["/".join(["", *parts[:depth], ".Trash", _literal(client.user)]) for depth in depths]
    return [f"{trash}/*/{'/'.join(parts)}*" for trash in [".Trash", *zones]]


def _literal(path: str) -> str:
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", posixpath.normpath(path))
