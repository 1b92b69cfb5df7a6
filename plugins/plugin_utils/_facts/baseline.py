"""The baseline file: how the cluster was before an upgrade."""

import hashlib
import json
import os
import re
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, cast

from ...module_utils._hadoop.masking import without_credentials
from .._model import shapes
from .._model.errors import Refusal
from .._model.facts import Cluster, Facts, Protections, RecordedFile
from .._model.files import write_new
from .._model.results import Problem
from . import baseline_format_1, logs, path_changes
from .forms import NUMBER, TEXT, Nullable, check

FORMAT_VERSION = 2
CANARY_FOLDER = "clustersmoke-baseline"
_CANARY_NAME = r"(.*[.:/])?clustersmoke[-_]baseline[-_][0-9a-f]{8}"
_PROPERTIES = Nullable({str: TEXT})
_WORKER = {"host": str, "name": str, "condition": TEXT, "rack": TEXT}
_COUNTS = dict.fromkeys(("files", "blocks", "under_replicated_blocks"), NUMBER)
# What the comparison relies on. The other facts are kept as they are.
_FACTS = {
    "hdfs": {
        "active": [{"service": str, "cluster_id": TEXT, "block_pool": TEXT, **_COUNTS}],
        "datanodes": Nullable([_WORKER | {"capacity": NUMBER}]),
    },
    "yarn": {
        "resourcemanagers": Nullable([{"host": str, "state": TEXT}]),
        "nodemanagers": Nullable([_WORKER | {"memory_mb": NUMBER}]),
        "queues": Nullable([{"name": str, "state": TEXT, "limits": Nullable({str: str})}]),
    },
    "daemons": [{"host": str, "role": str, **dict.fromkeys(("url", "version", "java"), TEXT)}],
    "configurations": [
        {"host": str, "role": str, "jvm_options": Nullable([str]), "queue_file": Nullable({str: str})}
        | {"is_incidental": bool | None}
        | dict.fromkeys(("own_site", "own_effective"), _PROPERTIES)
        | dict.fromkeys(("folder", "machine", "release", "jar_folder"), TEXT)
        | dict.fromkeys(("started", "heap_mb", "open_files_limit"), NUMBER)
    ],
    "settings": {str: Nullable({str: str})},
    **dict.fromkeys(("site", "effective"), Nullable({str: Nullable({str: str})})),
    "paths": Nullable(
        [
            {"path": str, "listed": str, "is_unreadable": bool | None}
            | dict.fromkeys(path_changes.FIELDS, str | int | None)
        ]
    ),
    "log_errors": Nullable([{"role": str, "signature": str}]),
    "services": {
        str: Nullable(
            {
                "instances": Nullable(
                    [dict.fromkeys(("host", "name", "address", "id"), str) | {"fault": TEXT, "version": TEXT}]
                ),
                "objects": Nullable([{"type": str, "name": str, "partitions": NUMBER, "schema": TEXT}]),
                "canary": str,
            }
        )
    },
    "run": {"host": TEXT, "services": [str], "account": TEXT},
}
_FORM = {
    "taken": int | float,
    "canary_folder": str,
    "files": [{"path": str, "sha256": str, "canary": bool}],
    "problems": [dict.fromkeys(Problem.__dataclass_fields__, str)],
    "protections": {"denies_reads": bool, "needs_ticket": bool},
    "facts": _FACTS,
    "speeds": {str: int | float},
    "canaries": {str: str},
}
_OF_CANARIES = {"canaries": {}, "facts": {"services": {str: Nullable({"canary": str})}}}
_FREE_TEXT = ("default_fs", "health", "detail", "fault", "problem", "conf_problem", "paths_problem")


@dataclass
class Baseline:
    taken: float
    canary_folder: str
    files: list[RecordedFile]
    problems: list[Problem]
    protections: Protections
    facts: Cluster
    speeds: dict[str, float] = field(default_factory=dict)  # of the client's `write` and `read`, in MB/s
    canaries: dict[str, str] = field(default_factory=dict)  # what those in the other services gave, by their tests' ids

    @property
    def listed_paths(self) -> list[str]:
        return list(dict.fromkeys(each["listed"] for each in self.facts["paths"] or []))


def default_path(inventory_sources: list[str]) -> Path:
    sources = sorted(os.path.realpath(each) if os.path.exists(each) else each for each in inventory_sources)
    digest = hashlib.sha256("\0".join(sources).encode(errors="replace")).hexdigest()[:10]
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return state / "clustersmoke" / f"{Path(sources[0]).stem[:40] if sources else 'inventory'}-{digest}.json"


def take(
    facts: Facts, canary_folder: str, files: list[RecordedFile], problems: list[Problem], protections: Protections
) -> Baseline:
    whole = {name: value for name, value in facts.items() if name != "baseline"}
    whole["run"] = facts["run"] | {"expected_changes": []}
    whole["log_errors"] = logs.as_recorded(facts["log_errors"] or [])
    return Baseline(time.time(), canary_folder, files, problems, protections, _masked(whole, shapes.of(Cluster)))


def save(baseline: Baseline, path: Path) -> None:
    """Writes a baseline. Raises FileExistsError rather than replace a file."""
    fields = vars(baseline) | {"problems": list(map(asdict, baseline.problems))}
    check(fields, _FORM, "the baseline")  # it cannot be taken again, so one that would not open must fail now
    write_new(path, json.dumps({"format_version": FORMAT_VERSION} | fields) + "\n")


def load(path: Path) -> Baseline:
    try:
        return parse(path.read_bytes(), str(path))
    except OSError as problem:
        raise Refusal(f"{path}: the baseline cannot be read: {problem.strerror}") from None


def parse(content: bytes, source: str) -> Baseline:
    try:
        document = json.loads(content)
        check(document, {"format_version": int}, "the file")
        if (version := document["format_version"]) == 1:
            document = baseline_format_1.migrated(document)
        elif version != FORMAT_VERSION:
            raise Refusal(
                f"{source}: this baseline has format {version}, and this release reads up to {FORMAT_VERSION}"
            )
        check(document, {"facts": {}}, "the file")
        # A file may lack these, and is then not compared in that respect.
        document = {"speeds": {}, "canaries": {}} | document
        document["facts"] = {"log_errors": None, "services": {}} | document["facts"]
        check(document, _FORM, "the file")
        if not (document["facts"]["hdfs"]["active"] and document["taken"] < 1e11):
            raise ValueError("it has no NameNode, or no date")
        problems = [Problem(*map(each.get, Problem.__dataclass_fields__)) for each in document["problems"]]
    except (ValueError, RecursionError) as problem:
        why = "it is not JSON" if isinstance(problem, json.JSONDecodeError | UnicodeError | RecursionError) else problem
        remedy = "restore it, move it away so that any other copy is used, or give it up with forget_baseline.yml"
        raise Refusal(f"{source}: the baseline is damaged: {why}; {remedy}") from None
    fields: dict[str, Any] = {name: document[name] for name in _FORM} | {"problems": problems}
    return Baseline(**fields)


def canary_folder_in(content: bytes) -> str:
    """The folder that a baseline names, even a damaged one, or else nothing."""
    try:
        check(document := json.loads(content), {"canary_folder": str}, "")
    except (ValueError, RecursionError):
        return ""
    folder = cast(str, document["canary_folder"])
    return folder if re.fullmatch(rf"(\w+://[^/]*)?(/.*)?/{CANARY_FOLDER}", folder) else ""


def canary_names_in(content: bytes) -> dict[str, str]:
    """The name of each service's canary in a baseline, even a damaged one, as far as it can be read."""
    try:
        check(document := json.loads(content), _OF_CANARIES, "")
    except (ValueError, RecursionError):
        return {}
    services = document["facts"]["services"].items()
    names = {name: each["canary"] for name, each in services if each and name in document["canaries"]}
    return {service: name for service, name in names.items() if re.fullmatch(_CANARY_NAME, name)}


def canary_name(cluster_id: str, hdfs_dir: str) -> str:
    """Clusters may share a service, and one cluster may have a baseline in each of several folders."""
    return f"{CANARY_FOLDER}-{hashlib.sha256(f'{cluster_id} {hdfs_dir}'.encode(errors='replace')).hexdigest()[:8]}"


def _masked(value: Any, shape: shapes.Shape) -> Any:
    """A copy without credentials in what daemons and programs said. Properties were masked on their hosts."""
    if isinstance(value, list):
        return [_masked(item, shape.item or shape) for item in value]
    if not (value and shape.fields):
        return value
    inner = {name: _masked(value.get(name), shape.fields[name]) for name in shape.nested}
    return value | inner | {name: without_credentials(value[name]) for name in _FREE_TEXT if value.get(name)}
