"""What a ticket needs to know about a run, beside its result."""

import json
from pathlib import Path

import yaml

from .._model.facts import Facts

_ROOT = Path(__file__).resolve().parents[3]


def lines(facts: Facts | None, inventory: str, command: str, note: str) -> dict[str, str]:
    ids = dict.fromkeys(each["cluster_id"] or "unknown" for each in facts["hdfs"]["active"]) if facts else {}
    known = {
        "Cluster ID": ", ".join(ids),
        "Inventory": inventory,
        "Account": f"{facts['run']['account']} on {facts['run']['host']}" if facts else "",
        "Command": command,
        "Collection": f"clustersmoke.hadoop {_version()}",
        "Note": note,
    }
    return {label: text for label, text in known.items() if text}


def _version() -> str:
    """An installed collection has a manifest in place of galaxy.yml."""
    if (manifest := _ROOT / "MANIFEST.json").exists():
        return str(json.loads(manifest.read_bytes())["collection_info"]["version"])
    return str(yaml.safe_load((_ROOT / "galaxy.yml").read_bytes())["version"])
