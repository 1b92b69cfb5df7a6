"""Finds a daemon's own log, and reads its end. Audit and request logs are never opened."""

import glob
import os
import re
from typing import Dict, Iterable, List, Optional

from .._system.process import to_text

TAIL_BYTES = 8 * 1024 * 1024
# What Apache's scripts, Bigtop, Ambari and Cloudera Manager call each daemon in its log's name.
NAMES = {
    "NameNode": "namenode",
    "SecondaryNameNode": "secondarynamenode",
    "JournalNode": "journalnode",
    "DataNode": "datanode",
    "Router": "dfsrouter",
    "failover controller": "zkfc|failovercontroller",
    "ResourceManager": "resourcemanager",
    "NodeManager": "nodemanager",
    "JobHistoryServer": "historyserver|jobhistory",
    "timeline server": "timelineserver|timelinereader",
}
_USUAL_FOLDERS = ("/var/log/hadoop*", "/var/log/hadoop*/*")


def of_running(system_properties: Dict[str, str]) -> Optional[str]:
    folder, name = (system_properties.get(key) for key in ("hadoop.log.dir", "hadoop.log.file"))
    return os.path.join(folder, name) if folder and name and not re.search("audit|request", name) else None


def find(role: str, known: Iterable[str]) -> Optional[str]:
    """The newest log of a daemon that is down. `known` are the logs of other daemons, here or on other hosts."""
    name = re.compile(rf"(?:hadoop|hdfs|yarn|mapred)-(?:.*-)?(?:{NAMES[role]})(?:-.+)?\.log(?:\.out)?", re.IGNORECASE)
    # Hadoop's components have their folders side by side, each under its own name.
    patterns = {re.sub("hdfs|yarn|mapred(?:uce)?", "*", glob.escape(os.path.dirname(path))) for path in known}
    paths: List[str] = [path for each in (*patterns, *_USUAL_FOLDERS) for path in glob.glob(each + "/*.log*")]
    own = [path for path in paths if name.fullmatch(os.path.basename(path)) and os.path.isfile(path)]
    return max(
        (path for path in own if not re.search("audit|request|[-.]gc[-.]", path)), key=os.path.getmtime, default=None
    )


def tail(path: str, most: int = TAIL_BYTES) -> str:
    """Raises OSError."""
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        file.seek(max(0, os.fstat(file.fileno()).st_size - most))
        return to_text(file.read(most))


def problem(path: str, error: OSError) -> str:
    why = "this account may not read" if isinstance(error, PermissionError) else f"{error.strerror}:"
    return f"{why} {path}"
