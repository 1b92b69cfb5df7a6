"""A daemon's own configuration files, read on its host and held against what it has loaded."""

import contextlib
import os
import socket
from typing import Any, Container, Dict, List, Mapping

from .._hadoop import configuration
from .._hadoop.discovery import Client
from .._hadoop.masking import masked, secret_values, without
from . import daemons, disk_space, env_scripts, log_entries, log_files, queues
from .loaded import FILES, REDACTED, Answer, checksum, effective, key_of, shown

Facts = Dict[str, Any]
REMOTE = "the run did not log in to this host"


def of_client(client: Client, salt: str) -> Answer:
    if not client.exports:
        return Answer({"properties": None, "folder": None, "problem": "this host has no Hadoop client"}, {})
    folder = client.exports["HADOOP_CONF_DIR"]
    defaults = {name: shown(value) for name, value in masked(client.conf.defaults, salt).items()}
    facts = {
        "properties": masked(client.conf.site, salt),
        "folder": folder,
        "machine": socket.gethostname(),
        "defaults": key_of(defaults),
        "scripts": env_scripts.as_properties(env_scripts.read(folder, "client"), salt),
        "release": client.exports.get("HADOOP_VERSION"),
        "jar_folder": os.path.realpath(client.exports["HADOOP_HOME"]),
    }
    return Answer(facts, defaults)


def survey(role: str, running: Facts, salt: str, is_remote: bool = False) -> Facts:
    """Reads one daemon's files, and compares them with `running`, which is what the daemon said."""
    facts: Facts = {"properties": None, "not_loaded": None, "folder": None, "problem": running.get("problem")}
    if facts["problem"]:
        return facts
    loaded = {name: daemons.Loaded(*each) for name, each in running["loaded"].items()}
    own = {name: each.value for name, each in loaded.items() if os.path.basename(each.source) in FILES[role]}
    facts.update(running["jvm"], properties=own, loaded=effective(role, loaded), defaults=running["defaults"])
    paths = [] if is_remote else _own_files(running["folders"], role)
    if not paths:
        return dict(
            facts, problem=REMOTE if is_remote else f"this account cannot read the {role}'s configuration folder"
        )
    try:
        on_disk = masked(configuration.site_properties(*paths), salt)
        on_disk = dict(own, **on_disk) if configuration.includes_urls(*paths) else on_disk
        names_in = {os.path.basename(path): configuration.site_properties(path) for path in paths}
    except configuration.ConfigurationError as problem:
        is_edit = isinstance(problem, configuration.Malformed) and _is_edited(paths, running)
        return dict(facts, problem=str(problem), other_edits=[str(problem)] if is_edit else None)
    differing = not_loaded(on_disk, loaded, role, names_in) if _is_edited(paths, running) else []
    repeats = [n for n in differing if n not in loaded and checksum(n, on_disk[n]) in running["default_checksums"]]
    scripts = env_scripts.read(os.path.dirname(paths[0]), role)
    facts.update(
        properties=on_disk,
        folder=os.path.dirname(paths[0]),
        not_loaded=[name for name in differing if name not in repeats],
        scripts=env_scripts.as_properties(scripts, salt),
        other_edits=env_scripts.not_loaded(scripts, role, running["jvm"]),
    )
    path = queues.file_of(facts["loaded"], running["folders"]) if role == "ResourceManager" else None
    if path:
        facts["is_queue_file_edited"] = _is_edited([path], running)
        with contextlib.suppress(configuration.ConfigurationError):
            try:
                declared = {name: queues.normal(name, value) for name, value in queues.in_file(path).items()}
                facts["queue_file"] = {name: shown(value) for name, value in masked(declared, salt).items()}
            except configuration.Malformed as problem:
                facts["other_edits"].append(str(problem))
    return facts


def of_disks_and_log(role: str, running: Facts) -> Facts:
    """What only a daemon's host has, beside its configuration."""
    if running.get("problem"):
        return {}
    facts, path = {"disks": disk_space.measure(running["work_folders"])}, running["jvm"]["log_file"]
    if not path:
        return dict(facts, log_problem="its JVM has no hadoop.log.dir and hadoop.log.file")
    try:
        log = log_files.tail(path)
    except OSError as error:
        return dict(facts, log_problem=log_files.problem(path, error))
    with contextlib.suppress(configuration.ConfigurationError):  # the survey reports that
        log = without(secret_values(configuration.site_properties(*_own_files(running["folders"], role))), log)
    entries = log_entries.entries(log)
    return dict(facts, log_problem="", log_errors=log_entries.errors(entries))


def _is_edited(paths: List[str], running: Facts) -> bool:
    """The time of change, unlike that of modification, cannot be preserved by a copy."""
    return any(os.stat(path).st_ctime > running["jvm"]["started"] for path in filter(os.path.exists, paths))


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
        if from_a_file and not is_renamed and running.value.strip() not in (value.strip(), *REDACTED):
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
