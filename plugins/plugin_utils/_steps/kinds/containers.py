"""The step `containers`: a task on every NodeManager, for the suite `nodes`. Its output has a row for each."""

import json
from collections import Counter
from typing import Any

from ....module_utils._system.process import Output
from ..._model import schema
from ..._model.node import Node
from ..._model.results import CommandRecord, Finding, Status
from ..._model.suite import Step
from .. import links, slow_nodes
from ..causes import diagnosis
from ..kind import Kind, Source

Row = dict[str, Any]
_MIXED = " with "  # between the releases of a task's jars, of which the last is the common jar's


def read(node: Node, _: Source) -> Step:
    spec = {"seconds": node.integer("containers", 3600)}
    return Step("the container probe", kind="containers", spec=spec, requires=frozenset({"yarn"}))


def digest(output: Output) -> Output:
    """Puts what each task wrote into its row, beside what the other nodes' tasks make of it."""
    rows = [row | json.loads(row.pop("task", "{}")) for row in json.loads(output.stdout.rstrip().rpartition("\n")[2])]
    working = {codec["name"] for row in rows for codec in row.get("codecs", []) if codec["result"] == "proved"}
    chosen = [row for row in rows if not row.get("is_witness")]
    usual = {f"usual_{key}": _commonest(chosen, key) for key in ("java", "release")}
    # A batch may have one node, or several releases. Each must then only agree with itself, as its witnesses do.
    of_witnesses = [row["release"] for row in rows if row.get("is_witness") and "release" in row]
    has_plain_witness = bool(of_witnesses) and not any(_MIXED in each for each in of_witnesses)
    for row in rows:
        row |= usual | _codecs(row.pop("codecs", []), working)
        if has_plain_witness and not row.get("has_framework"):
            row["usual_release"] = row.get("release", "").rpartition(_MIXED)[2]
        if row.get("exit_code"):
            row["detail"] = f"a task exited {row['exit_code']}: {diagnosis(row['diagnostics'])}"
    return output._replace(stdout=json.dumps(chosen), details={"rows": rows})


def judge(_: Step, output: Output, __: CommandRecord) -> list[Finding]:
    tried = links.of_rows(_rows(output))
    absent = [
        Finding(
            Status.SKIPPED if row["result"] in ("full", "busy") else Status.WARNED,
            f"it could not try the way in to the named nodes: {row['detail']}",
            row["host"],
        )
        for row in _rows(output)
        if row.get("is_witness") and row["result"] != "proved"
    ]
    return links.findings(tried) + slow_nodes.findings(tried) + absent


def summary(output: Output) -> dict[str, str]:
    text = links.in_words(links.of_rows(_rows(output)))
    return {"Peers": text} if text else {}


def _rows(output: Output) -> list[Row]:
    return list((output.details or {})["rows"])


def _commonest(rows: list[Row], key: str) -> str | None:
    return next((value for value, _ in Counter(row[key] for row in rows if key in row).most_common(1)), None)


def _codecs(codecs: list[Row], working: set[str]) -> dict[str, list[str]]:
    """A codec that other nodes have is this node's fault, even if no job uses it by default."""
    texts: dict[str, list[str]] = {"broken_codecs": [], "unusable_codecs": []}
    for codec in (each for each in codecs if each["result"] != "proved"):
        is_broken = codec["result"] == "broken" or codec["name"] in working
        text = f"{codec['name'].rpartition('.')[2]} ({codec['detail']})"
        texts["broken_codecs" if is_broken else "unusable_codecs"].append(text)
    return texts


KIND = Kind(
    "containers",
    schema.described(schema.COUNT, "For the built-in suites only"),
    read,
    digest=digest,
    judge=judge,
    summary=summary,
)
