"""The free space under a daemon's log, temporary and name folders."""

import math
import os
import re
from typing import Any, Dict, List

from .._hadoop.configuration import Configuration

_NAME_FOLDERS = {
    "NameNode": ("dfs.namenode.name.dir", "dfs.namenode.edits.dir"),
    "SecondaryNameNode": ("dfs.namenode.checkpoint.dir",),
    "JournalNode": ("dfs.journalnode.edits.dir",),
}


def folders_of(role: str, loaded: Dict[str, str], system_properties: Dict[str, str]) -> List[List[str]]:
    """Each folder with its purpose."""
    conf = Configuration(loaded, {}, system_properties)
    named = [(folder, "name") for key in _NAME_FOLDERS.get(role, ()) for folder in conf.names(key)]
    named += [(system_properties.get("hadoop.log.dir", ""), "log")]
    named += [(system_properties.get("java.io.tmpdir", ""), "temporary"), (conf.get("hadoop.tmp.dir"), "temporary")]
    local = ([re.sub("^file:(//)?", "", folder), purpose] for folder, purpose in named)
    return [each for each in local if each[0].startswith("/")]


def measure(folders: List[List[str]]) -> List[Dict[str, Any]]:
    """One record for each file system. A folder that is absent, or behind a closed one, has none."""
    found: Dict[int, Dict[str, Any]] = {}
    for folder, purpose in folders:
        try:
            device, space = os.stat(folder).st_dev, os.statvfs(folder)
        except OSError:
            continue
        used = space.f_blocks - space.f_bfree
        record = {
            "name": folder,
            "purpose": purpose,
            "device": device,
            "free_mb": space.f_bavail * space.f_frsize >> 20,
        }
        found.setdefault(device, dict(record, used_percent=math.floor(100 * used / max(1, used + space.f_bavail))))
    return list(found.values())
