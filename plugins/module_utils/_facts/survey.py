"""A daemon's own configuration files, read on its host and held against what it has loaded."""

import os
from typing import Any, Dict, List

from .._hadoop import configuration, web
from .._hadoop.discovery import Client
from . import daemons
from .masking import masked

FILES = {
    "NameNode": ("core-site.xml", "hdfs-site.xml"),
    "SecondaryNameNode": ("core-site.xml", "hdfs-site.xml"),
    "DataNode": ("core-site.xml", "hdfs-site.xml"),
    "ResourceManager": ("core-site.xml", "yarn-site.xml"),
    "NodeManager": ("core-site.xml", "yarn-site.xml"),
    "JobHistoryServer": ("core-site.xml", "yarn-site.xml", "mapred-site.xml"),
}
_REDACTED = ("<redacted>", "******")


def survey(client: Client, role: str, url: str, salt: str) -> Dict[str, Any]:
    facts: Dict[str, Any] = {"properties": None, "not_loaded": None, "folder": None, "problem": None}
    try:
        loaded = daemons.loaded_properties(client, url)
        own = {name: each.value for name, each in loaded.items() if os.path.basename(each.source) in FILES[role]}
        facts["properties"] = masked(own, salt)
        runtime = daemons.bean(client, url, qry="java.lang:type=Runtime")
        paths = _own_files(runtime.get("ClassPath", ""), role)
        on_disk = configuration.site_properties(*paths)
    except (web.WebError, configuration.ConfigurationError) as problem:
        return dict(facts, problem=str(problem))
    if not paths:
        return dict(facts, problem=f"this account cannot read the {role}'s configuration folder")
    # The time of change, unlike that of modification, cannot be preserved by a copy.
    edited = any(os.stat(path).st_ctime * 1000 > runtime.get("StartTime", 0) for path in paths)
    return dict(
        facts,
        properties=masked(on_disk, salt),
        folder=os.path.dirname(paths[0]),
        not_loaded=not_loaded(on_disk, loaded, role) if edited else [],
    )


def not_loaded(on_disk: Dict[str, str], loaded: Dict[str, daemons.Loaded], role: str) -> List[str]:
    differing = []
    for name, value in on_disk.items():
        running = loaded.get(name, daemons.Loaded("", "none-default.xml"))
        from_a_file = running.source.endswith("-default.xml") or os.path.basename(running.source) in FILES[role]
        if from_a_file and running.value.strip() not in (value.strip(), *_REDACTED):
            differing.append(name)
    # Hadoop also lists a property under its other names, with the same source and value.
    values = set(on_disk.values())
    removed = [
        name
        for name, running in loaded.items()
        if os.path.basename(running.source) in FILES[role]
        and name not in on_disk
        and running.value
        and (running.value not in values or running.value in ("true", "false"))
    ]
    return sorted(differing + removed)


def _own_files(classpath: str, role: str) -> List[str]:
    """Managed distributions run each daemon from a folder of its own, which is on its classpath."""
    folders = [entry for entry in classpath.split(":") if entry.startswith("/") and not entry.endswith(".jar")]
    if not folders or not os.access(folders[0], os.X_OK):
        return []
    candidates = ([os.path.join(folder, name) for folder in folders] for name in FILES[role])
    return list(filter(None, (next(filter(os.path.isfile, paths), None) for paths in candidates)))
