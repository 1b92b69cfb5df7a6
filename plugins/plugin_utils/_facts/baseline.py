"""The baseline file: how the cluster was before an upgrade."""

import hashlib
import json
import os
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .._model.errors import Refusal
from .._reports.store import write_new

Facts = dict[str, Any]
FORMAT_VERSION = 1
_KEPT = {
    "namenodes": ("service", "cluster_id", "block_pool", "files", "blocks"),
    "datanodes": ("host", "condition", "capacity", "rack"),
    "nodemanagers": ("host", "condition", "memory_mb", "rack"),
    "queues": ("name", "state"),
    "daemons": ("host", "role", "version", "java"),
}
_FIELDS = _KEPT | {"files": ("path", "sha256", "canary"), "problems": ("suite", "test", "host", "check", "value")}


@dataclass
class Baseline:
    taken: float
    canary_folder: str
    namenodes: list[Facts]
    datanodes: list[Facts]
    nodemanagers: list[Facts]
    queues: list[Facts]
    daemons: list[Facts]
    settings: dict[str, dict[str, str]]
    files: list[Facts]
    problems: list[Facts]
    services: list[str]


def default_path(inventory_sources: list[str]) -> Path:
    sources = sorted(os.path.realpath(each) if os.path.exists(each) else each for each in inventory_sources)
    digest = hashlib.sha256("\0".join(sources).encode(errors="replace")).hexdigest()[:10]
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return state / "clustersmoke" / f"{Path(sources[0]).stem[:40] if sources else 'inventory'}-{digest}.json"


def take(facts: Facts, canary_folder: str, files: list[Facts], problems: list[Facts]) -> Baseline:
    hdfs, yarn = facts["hdfs"], facts["yarn"]
    lists = hdfs | yarn | {"namenodes": hdfs["active"], "daemons": facts["daemons"]}
    kept = {name: [{key: each.get(key) for key in keys} for each in lists[name] or []] for name, keys in _KEPT.items()}
    settings, services = facts["settings"], facts["run"]["services"]
    return Baseline(
        time.time(), canary_folder, settings=settings, files=files, problems=problems, services=services, **kept
    )


def save(baseline: Baseline, path: Path) -> None:
    """Raises FileExistsError rather than replace a file."""
    text = json.dumps({"format_version": FORMAT_VERSION} | asdict(baseline), indent=1) + "\n"
    write_new(path, text)


def load(path: Path) -> Baseline:
    try:
        document = json.loads(path.read_bytes())
        version = document.pop("format_version")
        if version != FORMAT_VERSION:
            raise Refusal(f"{path}: this baseline has format {version}, and this release reads {FORMAT_VERSION}")
        baseline = Baseline(**document)
        for name, keys in _FIELDS.items():
            setattr(baseline, name, [{key: each[key] for key in keys} for each in getattr(baseline, name)])
    except OSError as problem:
        raise Refusal(f"{path}: the baseline cannot be read: {problem.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError) as problem:
        raise Refusal(f"{path}: this is not a whole baseline ({problem!r})") from None
    return baseline
