"""Asks a daemon what it runs with: its properties and its JVM. Any host that can log in to the daemon can ask."""

import hashlib
import json
import os
from typing import Any, Dict, NamedTuple

from .._hadoop import masking, web
from .._hadoop.discovery import Client
from . import daemons, disk_space, jvm

FILES = {
    "NameNode": ("core-site.xml", "hdfs-site.xml"),
    "SecondaryNameNode": ("core-site.xml", "hdfs-site.xml"),
    "JournalNode": ("core-site.xml", "hdfs-site.xml"),
    "DataNode": ("core-site.xml", "hdfs-site.xml"),
    "ResourceManager": ("core-site.xml", "yarn-site.xml"),
    "NodeManager": ("core-site.xml", "yarn-site.xml"),
    "JobHistoryServer": ("core-site.xml", "yarn-site.xml", "mapred-site.xml"),
}
REDACTED = ("<redacted>", "******")
_PREFIXES = {"hdfs-site.xml": ("dfs.",), "yarn-site.xml": ("yarn.",), "mapred-site.xml": ("mapreduce.", "mapred.")}


class Answer(NamedTuple):
    running: Dict[str, Any]  # with secrets masked
    defaults: Dict[str, str]  # apart, because most daemons have the same thousand


def ask(client: Client, url: str, role: str, salt: str) -> Answer:
    try:
        loaded = daemons.loaded_properties(client, url)
        runtime = daemons.bean(client, url, qry="java.lang:type=Runtime")
    except web.WebError as problem:
        return Answer({"problem": str(problem)}, {})
    values = masking.masked({name: each.value for name, each in loaded.items()}, salt)
    values.update({name: each.value for name, each in loaded.items() if each.value in REDACTED})
    defaults = {name: values[name] for name, each in loaded.items() if each.source.endswith("-default.xml")}
    own_defaults = effective(role, {name: daemons.Loaded(value, "") for name, value in defaults.items()})
    running = {
        "loaded": {name: [values[name], each.source] for name, each in loaded.items() if name not in defaults},
        # A checksum can tell the daemon's host whether a file only repeats a default.
        "default_checksums": " ".join(checksum(*pair) for pair in defaults.items()),
        "defaults": key_of(own_defaults),
        "folders": [e for e in runtime.get("ClassPath", "").split(":") if e.startswith("/") and not e.endswith(".jar")],
        "jvm": jvm.read(client, url, runtime),
        "work_folders": disk_space.folders_of(role, values, jvm.system_properties(runtime)),
    }
    return Answer(running, own_defaults)


def effective(role: str, loaded: Dict[str, daemons.Loaded]) -> Dict[str, str]:
    """The values that concern this daemon. It loads other components' files too, whenever it first needs a class."""
    foreign = ("rpc.engine.", *(each for file, some in _PREFIXES.items() if file not in FILES[role] for each in some))

    def is_its_own(name: str, source: str) -> bool:
        is_shuffle = role == "NodeManager" and name.startswith("mapreduce.shuffle.")
        return is_shuffle or not name.startswith(foreign) or os.path.basename(source) in FILES[role]

    return {name: shown(each.value) for name, each in loaded.items() if is_its_own(name, each.source)}


def shown(value: str) -> str:
    return masking.MASK if value in REDACTED else masking.shown(value)


def checksum(name: str, value: str) -> str:
    return hashlib.sha256(f"{name}={value}".encode()).hexdigest()[:8]


def key_of(defaults: Dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(defaults, sort_keys=True).encode()).hexdigest()[:16]
