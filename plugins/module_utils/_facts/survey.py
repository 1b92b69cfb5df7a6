"""A daemon's own configuration files, read on its host and held against what it has loaded."""

import hashlib
import os
from typing import Any, Container, Dict, List, Mapping

from .._hadoop import configuration, web
from .._hadoop.discovery import Client
from .._hadoop.masking import masked
from . import daemons

FILES = {
    "NameNode": ("core-site.xml", "hdfs-site.xml"),
    "SecondaryNameNode": ("core-site.xml", "hdfs-site.xml"),
    "JournalNode": ("core-site.xml", "hdfs-site.xml"),
    "DataNode": ("core-site.xml", "hdfs-site.xml"),
    "ResourceManager": ("core-site.xml", "yarn-site.xml"),
    "NodeManager": ("core-site.xml", "yarn-site.xml"),
    "JobHistoryServer": ("core-site.xml", "yarn-site.xml", "mapred-site.xml"),
}
_REDACTED = ("<redacted>", "******")


def ask(client: Client, url: str, salt: str) -> Dict[str, Any]:
    """What a daemon has loaded, with secrets masked. Any host that can log in to the daemon can ask."""
    try:
        loaded = daemons.loaded_properties(client, url)
        runtime = daemons.bean(client, url, qry="java.lang:type=Runtime")
    except web.WebError as problem:
        return {"problem": str(problem)}
    values = masked({name: each.value for name, each in loaded.items()}, salt)
    values.update({name: each.value for name, each in loaded.items() if each.value in _REDACTED})
    defaults = {name: values[name] for name, each in loaded.items() if each.source.endswith("-default.xml")}
    return {
        "loaded": {name: [values[name], each.source] for name, each in loaded.items() if name not in defaults},
        # A thousand defaults would be most of the answer, and a checksum can tell whether a file repeats one.
        "defaults": " ".join(_checksum(*pair) for pair in defaults.items()),
        "folders": [e for e in runtime.get("ClassPath", "").split(":") if e.startswith("/") and not e.endswith(".jar")],
        "started": runtime.get("StartTime", 0) / 1000,
    }


def survey(role: str, running: Dict[str, Any], salt: str) -> Dict[str, Any]:
    """Reads one daemon's files, and compares them with `running`, which is the answer of `ask`."""
    facts: Dict[str, Any] = {"properties": None, "not_loaded": None, "folder": None, "problem": running.get("problem")}
    if facts["problem"]:
        return facts
    loaded = {name: daemons.Loaded(*each) for name, each in running["loaded"].items()}
    own = {name: each.value for name, each in loaded.items() if os.path.basename(each.source) in FILES[role]}
    paths = _own_files(running["folders"], role)
    try:
        on_disk = masked(configuration.site_properties(*paths), salt)
        names_in = {os.path.basename(path): configuration.site_properties(path) for path in paths}
    except configuration.ConfigurationError as problem:
        return dict(facts, properties=own, problem=str(problem))
    if not paths:
        return dict(facts, properties=own, problem=f"this account cannot read the {role}'s configuration folder")
    # The time of change, unlike that of modification, cannot be preserved by a copy.
    edited = any(os.stat(path).st_ctime > running["started"] for path in paths)
    differing = not_loaded(on_disk, loaded, role, names_in) if edited else []
    repeats = [
        name for name in differing if name not in loaded and _checksum(name, on_disk[name]) in running["defaults"]
    ]
    return dict(
        facts,
        properties=on_disk,
        folder=os.path.dirname(paths[0]),
        not_loaded=[n for n in differing if n not in repeats],
    )


def _checksum(name: str, value: str) -> str:
    return hashlib.sha256(f"{name}={value}".encode()).hexdigest()[:8]


def not_loaded(
    on_disk: Dict[str, str], loaded: Dict[str, daemons.Loaded], role: str, names_in: Mapping[str, Container[str]]
) -> List[str]:
    """The properties whose value on disk is not the one that the daemon runs with. `names_in` has each file's names.

    Hadoop lists a deprecated property under its new name, or under both, with the same source and value.
    """
    from_files = {name: each for name, each in loaded.items() if os.path.basename(each.source) in FILES[role]}
    renamed = {
        each.value.strip()
        for name, each in from_files.items()
        if name not in names_in.get(os.path.basename(each.source), ())
    } - {"", "true", "false"}
    differing = []
    for name, value in on_disk.items():
        running = loaded.get(name, daemons.Loaded("", "none-default.xml"))
        from_a_file = running.source.endswith("-default.xml") or name in from_files
        is_renamed = name not in loaded and value.strip() in renamed
        if from_a_file and not is_renamed and running.value.strip() not in (value.strip(), *_REDACTED):
            differing.append(name)
    kept = renamed & {value.strip() for value in on_disk.values()} | {""}
    removed = [name for name, each in from_files.items() if name not in on_disk and each.value.strip() not in kept]
    return sorted(differing + removed)


def _own_files(folders: List[str], role: str) -> List[str]:
    """Finds a daemon's configuration files.

    Managed distributions run each daemon from a folder of its own, which is on its classpath.
    """
    if not folders or not os.access(folders[0], os.X_OK):
        return []
    candidates = ([os.path.join(folder, name) for folder in folders] for name in FILES[role])
    return list(filter(None, (next(filter(os.path.isfile, paths), None) for paths in candidates)))
