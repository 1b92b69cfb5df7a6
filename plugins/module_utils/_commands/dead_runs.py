"""Tells the scratch folders of runs that died from those of live ones, and removes them.

A live run locks a file in its local folder, and changes its HDFS folder every few minutes.
"""

import contextlib
import fcntl
import glob
import os
import posixpath
import re
import tempfile
import threading
import time
from typing import IO, Dict, List, NamedTuple

from .._hadoop import applications, scratch, web
from .._hadoop.discovery import Client
from .._system.process import run_once, to_bytes, to_text

_MARK = "hdfs-folder"
_NAME = r"clustersmoke-(?:\d{8}-\d{6}-[0-9a-f]{4}|[0-9a-f]{8})-[0-9a-f]{6}"
_BEAT_SECONDS, _DEAD_SECONDS = 180, 3600


class Remains(NamedTuple):
    local: List[str]
    hdfs: List[str]
    names: List[str]  # of the runs, which are also their applications' tags

    @property
    def described(self) -> List[str]:
        return [f"local folder {each}" for each in self.local] + [f"HDFS folder {each}" for each in self.hdfs]


def claim(folder: str, hdfs_root: str) -> IO[bytes]:
    """The run counts as live on this host while the file that this returns is open."""
    file = tempfile.NamedTemporaryFile(dir=folder, delete=False, buffering=0)  # noqa: SIM115
    fcntl.flock(file, fcntl.LOCK_EX)
    file.write(to_bytes(hdfs_root))
    os.rename(file.name, os.path.join(folder, _MARK))
    return file


def keep_alive(client: Client, hdfs_root: str, stop: threading.Event) -> None:
    while not stop.wait(_BEAT_SECONDS):
        run_once(
            ["hadoop", "fs", "-touchz", f"{hdfs_root}/alive-{time.time():.0f}"], client.environment, scratch.SECONDS
        )


def on_this_host() -> Remains:
    dead = _local_runs(live=False)
    return Remains(sorted(dead), [], sorted(map(posixpath.basename, dead.values())))


def everywhere(client: Client, hdfs_dir: str) -> Remains:
    """Only this account's. In HDFS, those that died on this host, and those that have long been still."""
    if scratch.is_local(client):
        return on_this_host()
    dead, live_roots = _local_runs(live=False), _local_runs(live=True).values()
    listing = ["hadoop", "fs", "-stat", "%Y %F %u %n", posixpath.join(hdfs_dir, "clustersmoke-*")]
    listed = run_once(listing, client.environment, scratch.SECONDS).stdout
    entries = re.findall(rf"^(\d+) directory (\S+) ({_NAME})$", listed, re.MULTILINE)
    roots = set(dead.values())
    for changed, owner, name in entries:
        root = posixpath.join(hdfs_dir, name)
        if owner == client.user and root not in live_roots and time.time() - int(changed) / 1000 > _DEAD_SECONDS:
            roots.add(root)
    return Remains(sorted(dead), sorted(roots), sorted(map(posixpath.basename, roots)))


def remove_from_cluster(client: Client, remains: Remains) -> List[str]:
    """Returns what may be left."""
    left, folders = [], list(remains.hdfs)
    for name in remains.names:
        try:
            found = applications.tagged(client, name)
            applications.kill_unfinished(client, found)
            folders += applications.staging_folders(client, found)
            left += [f"YARN application {a.id}" for a in applications.tagged(client, name) if a.status == "UNDEFINED"]
        except web.WebError:
            left.append(f"any YARN application tagged {name}")
    folders = list(dict.fromkeys(folders))
    if folders and not scratch.is_local(client) and scratch.remove(client, folders).rc != 0:
        left += [f"HDFS folder {folder}" for folder in folders]
    return left


def remove_folder(folder: str, environment: Dict[str, str]) -> List[str]:
    script = 'rm -rf -- "$1" || { chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }'
    return [] if run_once(["sh", "-c", script, "sh", folder], environment, 60).rc == 0 else [f"local folder {folder}"]


def _local_runs(live: bool) -> Dict[str, str]:
    """Each local folder, with its run's HDFS folder."""
    found = {}
    for folder in glob.glob(os.path.join(glob.escape(tempfile.gettempdir()), "clustersmoke-*-local-*")):
        with contextlib.suppress(OSError):
            if os.path.islink(folder) or os.stat(folder).st_uid != os.geteuid():
                continue
            with open(os.path.join(folder, _MARK), "rb") as file:
                root = to_text(file.read())
                if _is_locked(file) == live and re.fullmatch(_NAME, posixpath.basename(root)):
                    found[folder] = root
    return found


def _is_locked(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False
