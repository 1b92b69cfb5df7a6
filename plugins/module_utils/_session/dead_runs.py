"""Tells the scratch folders of runs that died from those of live ones.

A live run locks a file in its local folder, and changes its HDFS folders every few minutes. That file
records what the run has in HDFS, so it stays for as long as anything of the run does.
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
from typing import IO, Callable, Dict, List, NamedTuple, Optional, Sequence

from .._hadoop import addresses, scratch, web
from .._hadoop.discovery import Client
from .._hadoop.helper import Helper, HelperError
from .._system.process import run_once, to_bytes, to_text

RECORD = "hdfs-folder"
_STAGING = r".*/\.staging/job_\d+_\d+"
_BEAT_SECONDS, _DEAD_SECONDS = 180, 3600


class DeadRuns(NamedTuple):
    local: List[str]
    hdfs: List[str]
    names: List[str]  # of the runs, which are also their applications' tags
    problem: str = ""  # why there may be more
    recent: Sequence[str] = ()  # HDFS folders that no run on this host records, and that may be a live run's

    @property
    def described(self) -> List[str]:
        return [f"local folder {each}" for each in self.local] + [f"HDFS folder {each}" for each in self.hdfs]


class Claim:
    """A run's record. The run counts as live on this host for as long as its process holds this file."""

    def __init__(self, folder: str, hdfs_root: str, client: Optional[Client]) -> None:
        self._file = tempfile.NamedTemporaryFile(dir=folder, delete=False, buffering=0)  # noqa: SIM115
        fcntl.flock(self._file, fcntl.LOCK_EX)
        self.record([hdfs_root if client and not scratch.is_local(client) else posixpath.basename(hdfs_root)])
        os.rename(self._file.name, os.path.join(folder, RECORD))

    def record(self, roots: List[str]) -> None:
        """Names the run's HDFS folders, in place of those that were named before."""
        self._file.seek(0)
        self._file.write(to_bytes("\n".join(roots)))
        self._file.truncate()

    def add_leftovers(self, leftovers: List[str]) -> None:
        """Adds the jobs' staging folders among `leftovers`, since the ResourceManager may forget the jobs."""
        found = (re.fullmatch(f"HDFS folder ({_STAGING})", each) for each in leftovers)
        with contextlib.suppress(OSError):  # the disk may be full
            self._file.write(to_bytes("".join("\n" + each.group(1) for each in found if each)))


def keep_alive(client: Client, folders: Callable[[], List[str]], stop: threading.Event) -> None:
    while not stop.wait(_BEAT_SECONDS):
        marks = [f"{folder}/alive-{time.time():.0f}" for folder in folders()]
        run_once(["hadoop", "fs", "-touchz", *marks], client.environment, scratch.SECONDS)


def on_this_host(client: Optional[Client]) -> DeadRuns:
    dead = _local_runs(client, live=False)
    hdfs = sorted(path for paths in dead.values() for path in paths if "/" in path)
    return DeadRuns(sorted(dead), hdfs, sorted(posixpath.basename(paths[0]) for paths in dead.values()))


def everywhere(client: Client, helper: Helper, hdfs_dir: str) -> DeadRuns:
    """Finds this account's dead runs. In HDFS, those that died on this host, and those long unmodified."""
    here = on_this_host(client)
    try:
        listed = helper.ask(["starting", hdfs_dir, "clustersmoke-"], scratch.SECONDS)
    except HelperError as problem:
        return here._replace(problem=f"{hdfs_dir} could not be listed: {problem}")
    own = {
        posixpath.join(hdfs_dir, each["name"]): each["modified"] / 1000
        for each in listed
        if each["is_folder"] and each["owner"] == helper.user and re.fullmatch(scratch.NAME, each["name"])
    }
    elsewhere = own.keys() - {*here.hdfs, *(paths[0] for paths in _local_runs(client, live=True).values())}
    if not elsewhere:
        return here
    now = _namenode_clock(client)
    if now is None:
        return here._replace(problem="no NameNode tells its time, so the age of other hosts' runs is unknown")
    still = sorted(root for root in elsewhere if now - own[root] > _DEAD_SECONDS)
    names = here.names + list(map(posixpath.basename, still))
    return DeadRuns(here.local, here.hdfs + still, names, recent=sorted(elsewhere - set(still)))


def _namenode_clock(client: Client) -> Optional[float]:
    """The NameNode's time, which dates the folders. By a local clock that is ahead, a live run would look dead."""
    masters = sorted(addresses.namenodes(client.conf), key=lambda each: not addresses.is_default(client.conf, each))
    urls = [each.url for each in masters] + [addresses.router_url(client.conf, each) for each in masters]
    return next(filter(None, (web.clock(client, url) for url in urls)), None)


def _local_runs(client: Optional[Client], live: bool) -> Dict[str, List[str]]:
    """Each local folder, with its run's HDFS folder (only its name if it had no cluster) and its others."""
    found = {}
    for folder in glob.glob(os.path.join(glob.escape(scratch.local_parent(client)), "clustersmoke-*-local-*")):
        with contextlib.suppress(OSError):
            if os.path.islink(folder) or os.stat(folder).st_uid != os.geteuid():
                continue
            with open(os.path.join(folder, RECORD), "rb") as file:
                root, *others = to_text(file.read()).split("\n")
                if _is_locked(file) == live and re.fullmatch(scratch.NAME, posixpath.basename(root)):
                    pattern = f"{_STAGING}|.*/{re.escape(posixpath.basename(root))}"
                    found[folder] = [root, *(each for each in others if re.fullmatch(pattern, each))]
    return found


def _is_locked(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False
