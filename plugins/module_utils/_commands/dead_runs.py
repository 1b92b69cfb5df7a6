"""Tells the scratch folders of runs that died from those of live ones.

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
from typing import IO, Dict, List, NamedTuple, Optional

from .._hadoop import addresses, scratch, web
from .._hadoop.discovery import Client
from .._system.process import run_once, to_bytes, to_text
from .helper import Helper

_MARK = "hdfs-folder"
_NAME = r"clustersmoke-(?:\d{8}-\d{6}-[0-9a-f]{4}|[0-9a-f]{8})-[0-9a-f]{6}"
_BEAT_SECONDS, _DEAD_SECONDS = 180, 3600


class Remains(NamedTuple):
    local: List[str]
    hdfs: List[str]
    names: List[str]  # of the runs, which are also their applications' tags
    problem: str = ""  # why there may be more

    @property
    def described(self) -> List[str]:
        return [f"local folder {each}" for each in self.local] + [f"HDFS folder {each}" for each in self.hdfs]


def claim(folder: str, hdfs_root: str, client: Optional[Client]) -> IO[bytes]:
    """The run counts as live on this host while the file that this returns is open."""
    file = tempfile.NamedTemporaryFile(dir=folder, delete=False, buffering=0)  # noqa: SIM115
    fcntl.flock(file, fcntl.LOCK_EX)
    file.write(to_bytes(hdfs_root if client and not scratch.is_local(client) else posixpath.basename(hdfs_root)))
    os.rename(file.name, os.path.join(folder, _MARK))
    return file


def keep_alive(client: Client, hdfs_root: str, stop: threading.Event) -> None:
    while not stop.wait(_BEAT_SECONDS):
        run_once(
            ["hadoop", "fs", "-touchz", f"{hdfs_root}/alive-{time.time():.0f}"], client.environment, scratch.SECONDS
        )


def on_this_host(client: Optional[Client]) -> Remains:
    dead = _local_runs(client, live=False)
    roots = sorted(filter(posixpath.isabs, dead.values()))
    return Remains(sorted(dead), roots, sorted(map(posixpath.basename, dead.values())))


def everywhere(client: Client, hdfs_dir: str, helper: Optional[Helper] = None) -> Remains:
    """Only this account's. In HDFS, those that died on this host, and those that have long been still."""
    here = on_this_host(client)
    listing = ["-stat", "%Y %F %u %n", posixpath.join(hdfs_dir, "clustersmoke-*")]
    if helper:  # the tests need its JVM anyway
        listed = helper.call(["FsShell", "/", "", "", *listing], time.monotonic() + scratch.SECONDS, threading.Event())
    else:
        listed = run_once(["hadoop", "fs", *listing], client.environment, scratch.SECONDS)
    if listed.rc != 0 and "No such file or directory" not in listed.stderr:
        return here._replace(problem=f"{hdfs_dir} could not be listed: {listed.stderr.strip()[-300:] or 'no answer'}")
    entries = re.findall(rf"^(\d+) directory (\S+) ({_NAME})$", listed.stdout, re.MULTILINE)
    own = {posixpath.join(hdfs_dir, name): int(at) / 1000 for at, owner, name in entries if owner == client.user}
    elsewhere = own.keys() - {*here.hdfs, *_local_runs(client, live=True).values()}
    if not elsewhere:
        return here
    now = _namenode_clock(client)
    if now is None:
        return here._replace(problem="no NameNode tells its time, so the age of other hosts' runs is unknown")
    still = sorted(root for root in elsewhere if now - own[root] > _DEAD_SECONDS)
    return Remains(here.local, here.hdfs + still, here.names + list(map(posixpath.basename, still)))


def _namenode_clock(client: Client) -> Optional[float]:
    """It dates the folders. By this host's clock, if that is ahead, a live run would look dead."""
    masters = sorted(addresses.namenodes(client.conf), key=lambda each: not addresses.is_default(client.conf, each))
    return next(filter(None, (web.clock(client, each.url) for each in masters)), None)


def _local_runs(client: Optional[Client], live: bool) -> Dict[str, str]:
    """Each local folder, with its run's HDFS folder, or only its name if the run had no cluster."""
    found = {}
    for folder in glob.glob(os.path.join(glob.escape(scratch.local_parent(client)), "clustersmoke-*-local-*")):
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
