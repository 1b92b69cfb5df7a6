"""Removes what a run made, whether it is this run or a dead one. Each function returns what is or may be left."""

from typing import Dict, Iterable, List

from .._hadoop import addresses, applications, scratch
from .._hadoop.discovery import Client
from .._hadoop.helper import Helper, HelperError
from .._system.process import run_once
from .dead_runs import RECORD


def from_cluster(client: Client, helper: Helper, tags: Iterable[str], hdfs_folders: Iterable[str]) -> List[str]:
    left, folders = [], list(hdfs_folders)
    for tag in tags if addresses.has_yarn(client.conf) else ():
        try:
            folders += applications.staging_folders(client, applications.end(helper, tag))
        except HelperError:
            left.append(f"any YARN application tagged {tag}")
    folders = list(dict.fromkeys(folders))
    if folders and not scratch.is_local(client):
        left += scratch.remove(client, helper, folders)
    return left


def from_host(folder: str, environment: Dict[str, str], keep_record: bool = False) -> List[str]:
    """Removes a run's local folder.

    The run's record goes last, because without it cleanup.yml would not know of what is left.
    """
    empty = f'find "$1" -mindepth 1 -maxdepth 1 ! -name {RECORD} -exec rm -rf -- {{}} +'
    script = f'[ -e "$1" ] || exit 0; {empty} || {{ chmod -R u+rwX -- "$1"; {empty}; }}'
    script += "" if keep_record else ' && rm -rf -- "$1"'
    if run_once(["sh", "-c", script, "sh", folder], environment, 60).rc != 0:
        return [f"local folder {folder}"]
    return [f"local folder {folder}, which tells cleanup.yml what to remove"] if keep_record else []
