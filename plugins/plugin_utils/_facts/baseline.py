"""The baseline file: how the cluster was before an upgrade."""

import hashlib
import json
import os
import re
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .._model.errors import Refusal
from .._model.facts import Facts
from .._model.files import write_new
from .._model.results import Problem
from . import baseline_format_1

Record = dict[str, Any]
FORMAT_VERSION = 2
CANARY_FOLDER = "clustersmoke-baseline"
_TEXT, _NUMBER = str | None, int | None
_KEPT: dict[str, dict[str, Any]] = {
    "namenodes": {
        "service": str,
        "cluster_id": _TEXT,
        "block_pool": _TEXT,
        "files": _NUMBER,
        "blocks": _NUMBER,
        "under_replicated_blocks": _NUMBER,
    },
    "datanodes": {"host": str, "condition": _TEXT, "capacity": _NUMBER, "rack": _TEXT},
    "nodemanagers": {"host": str, "condition": _TEXT, "memory_mb": _NUMBER, "rack": _TEXT},
    "queues": {"name": str, "state": _TEXT},
    "daemons": {"host": str, "role": str, "version": _TEXT, "java": _TEXT},
}
_FORM = {name: [fields] for name, fields in _KEPT.items()} | {
    "taken": int | float,
    "canary_folder": str,
    "settings": {str: {str: str}},
    "files": [{"path": str, "sha256": str, "canary": bool}],
    "problems": [dict.fromkeys(Problem.__dataclass_fields__, str)],
    "services": [str],
}


@dataclass
class Baseline:
    taken: float
    canary_folder: str
    namenodes: list[Record]
    datanodes: list[Record]
    nodemanagers: list[Record]
    queues: list[Record]
    daemons: list[Record]
    settings: dict[str, dict[str, str]]
    files: list[Record]
    problems: list[Problem]
    services: list[str]


def default_path(inventory_sources: list[str]) -> Path:
    sources = sorted(os.path.realpath(each) if os.path.exists(each) else each for each in inventory_sources)
    digest = hashlib.sha256("\0".join(sources).encode(errors="replace")).hexdigest()[:10]
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return state / "clustersmoke" / f"{Path(sources[0]).stem[:40] if sources else 'inventory'}-{digest}.json"


def take(facts: Facts, canary_folder: str, files: list[Record], problems: list[Problem]) -> Baseline:
    lists: Record = {
        **facts["hdfs"],
        **facts["yarn"],
        "namenodes": facts["hdfs"]["active"],
        "daemons": facts["daemons"],
    }
    kept = {name: [{key: each[key] for key in keys} for each in lists[name] or []] for name, keys in _KEPT.items()}
    settings = {role: properties for role, properties in facts["settings"].items() if isinstance(properties, dict)}
    services = facts["run"]["services"]
    return Baseline(
        time.time(), canary_folder, settings=settings, files=files, problems=problems, services=services, **kept
    )


def save(baseline: Baseline, path: Path) -> None:
    """Writes a baseline. Raises FileExistsError rather than replace a file."""
    write_new(path, json.dumps({"format_version": FORMAT_VERSION} | asdict(baseline), indent=1) + "\n")


def load(path: Path) -> Baseline:
    try:
        document = json.loads(path.read_bytes())
        version = _checked(document, {"format_version": int}, "the file")["format_version"]
        if version == 1:
            _checked(document, baseline_format_1.FORM, "the file")
            document = baseline_format_1.migrated(document)
        elif version != FORMAT_VERSION:
            raise Refusal(f"{path}: this baseline has format {version}, and this release reads up to {FORMAT_VERSION}")
        fields = _checked(document, _FORM, "the file")
        if not (fields["namenodes"] and 0 <= fields["taken"] < 1e11):
            raise ValueError("it has no NameNode, or no date")
    except OSError as problem:
        raise Refusal(f"{path}: the baseline cannot be read: {problem.strerror}") from None
    except (ValueError, RecursionError) as problem:
        why = "it is not JSON" if isinstance(problem, json.JSONDecodeError | UnicodeError | RecursionError) else problem
        raise Refusal(
            f"{path}: the baseline is damaged: {why}; restore it, or set it aside with forget_baseline.yml"
        ) from None
    return Baseline(**fields | {"problems": [Problem(**each) for each in fields["problems"]]})


def canary_folder_in(path: Path) -> str:
    """The folder that a baseline names, even a damaged one, or else nothing."""
    try:
        folder = _checked(json.loads(path.read_bytes()), {"canary_folder": str}, "")["canary_folder"]
    except (OSError, ValueError, RecursionError):
        return ""
    return folder if re.fullmatch(rf"(\w+://[^/]*)?(/.*)?/{CANARY_FOLDER}", folder) else ""


def _checked(value: Any, form: Any, name: str) -> Any:
    """The parts of `value` that `form` names. A form is a type, a list of one form, or a mapping of names to forms."""
    kind = type(form) if isinstance(form, list | dict) else form
    if not isinstance(value, kind) or (isinstance(value, int) and value < 0):
        raise ValueError(f"{name} has the wrong kind of value")
    if isinstance(value, list):
        return [_checked(item, form[0], f"an entry of {name}") for item in value]
    if not isinstance(value, dict):
        return value
    fields = dict.fromkeys(value, form[str]) if str in form else form
    if missing := fields.keys() - value.keys():
        raise ValueError(f"{name} lacks '{min(missing)}'")
    return {key: _checked(value[key], part, f"'{key}'") for key, part in fields.items()}
