"""A run's scratch folders in the cluster's file systems, and where its local one goes."""

import posixpath
import re
import tempfile
from typing import Any, Dict, List, Optional, Tuple
from urllib.parse import urlsplit

from .._system.process import Output, plain_temporary_folder
from . import addresses
from .discovery import Client
from .helper import Helper

SECONDS = 40
USUAL_PARENT = "/tmp"
NAME = r"clustersmoke-(?:\d{8}-\d{6}-[0-9a-f]{4}|[0-9a-f]{8})-[0-9a-f]{6}"
_PRIVATE = "-Dfs.permissions.umask-mode=077"


def local_parent(client: Optional[Client]) -> str:
    """The folder in which a run's local scratch folder goes."""
    return plain_temporary_folder() if client else tempfile.gettempdir()


def is_local(client: Client) -> bool:
    return urlsplit(client.default_fs).scheme == "file" or client.default_fs in ("local", "/")


def split(folder: str) -> Tuple[str, str]:
    """A folder's file system, which is empty for the default one, and its path."""
    found = re.match(r"\w[\w+.-]*://[^/]*", folder)
    return (found.group(), folder[found.end() :] or "/") if found else ("", folder)


def in_hdfs(client: Client, folder: str) -> str:
    """The name by which commands reach a folder. A plain path is in HDFS, even if the default file system is not."""
    file_system, path = split(folder)
    beside = addresses.file_systems(client.conf)
    if not file_system and beside and urlsplit(client.default_fs).scheme not in ("hdfs", "viewfs"):
        return f"hdfs://{beside[0]}{path}"
    return path if file_system == client.default_fs.rstrip("/") else folder


def look(helper: Helper, file_system: str, paths: List[str]) -> List[Dict[str, Any]]:
    """Each folder's `path`, whether it `exists`, and whether it `is_open` to this account. `~` is its home."""
    return helper.ask(["folders", file_system, *paths], SECONDS)


def parent_for(helper: Helper, wanted: str) -> str:
    """The folder in which scratch folders go: the one that is wanted, or the home on a file system without /tmp."""
    file_system, path = split(wanted)
    if path != USUAL_PARENT:
        return wanted
    usual, home = look(helper, file_system, [path, "~"])
    return file_system + home["path"] if home["is_open"] and not usual["exists"] else wanted


def create(helper: Helper, folders: List[str], *options: str) -> Output:
    return helper.shell([_PRIVATE, "-mkdir", *options, *folders], SECONDS + len(folders) / 20)


def remove(client: Client, helper: Helper, folders: List[str]) -> List[str]:
    """Removes folders, and what `-rm` has moved from a run's folder to the trash. Returns what is or may be left."""

    def delete(patterns: List[str]) -> Output:
        return helper.shell(["-rm", "-r", "-f", "-skipTrash", *patterns], SECONDS)

    roots = [folder for folder in folders if re.fullmatch(NAME, posixpath.basename(folder))]
    patterns, trashed = list(map(_literal, folders)), [each for root in roots for each in _in_trash(client, root)]
    left = [f"HDFS folder {folder}" for folder in folders]
    output = delete(patterns + trashed)
    if output.rc and len(roots) > 1:  # two of them may be one folder, behind a mount table
        output = delete(patterns + trashed)
    if "Permission denied" not in output.stderr:
        return [] if output.rc == 0 else left
    if any(map(_is_closed_inside, output.stderr.splitlines())):
        helper.shell(["-chmod", "-R", "u+rwx", *patterns, *trashed], SECONDS)
        output = delete(patterns + trashed)
    if output.rc == 0:
        return []
    if delete(patterns).rc != 0:
        return left
    # A trash that is closed to this account has nothing of the run.
    errors = [line for line in output.stderr.splitlines() if line.startswith("rm: ")]
    is_clean = errors and all("Permission denied" in line and not _is_closed_inside(line) for line in errors)
    return [] if is_clean else [f"what the trash holds of {root}" for root in roots]


def _is_closed_inside(error: str) -> bool:
    """Whether the error is about a folder that a test has closed, and not about one above the run's."""
    return bool(re.search(rf"Permission denied.*(?:{NAME}|/job_\d+_\d+)", error))


def _in_trash(client: Client, root: str) -> List[str]:
    """Patterns for a run's folder in each checkpoint of each trash. Hadoop adds the time to a name that is taken.

    The account's trash is in its home, where relative paths start. An encryption zone has its own, at its top.
    """
    file_system, path = split(root)
    parts, user = _literal(path).strip("/").split("/"), _literal(client.user)
    depths = range(len(parts) if urlsplit(file_system or client.default_fs).scheme == "hdfs" else 0)
    zones = ["/".join([file_system, *parts[:depth], ".Trash", user]) for depth in depths]
    homes = client.conf.get("dfs.user.home.dir.prefix", "/user")
    own = f"{file_system}{homes}/{user}/.Trash" if file_system else ".Trash"
    return [f"{trash}/*/{'/'.join(parts)}*" for trash in [own, *zones]]


def _literal(folder: str) -> str:
    file_system, path = split(folder)
    return file_system + re.sub(r"[][{}*?\\]", r"\\\g<0>", posixpath.normpath(path))
