"""A driver test of streaming commands, with Hadoop Streaming's conventions and no JVM."""

import os
import re
import shlex
from typing import Any, Dict, List, Optional

from .._hadoop.helper import HelperError
from .._system.process import Output, to_bytes
from . import shuffle
from .runner import Limit, Runner

_REPORT = re.compile(r"^reporter:(?:counter:([^,\n]*),([^,\n]*),(-?\d+)|status:(.*))$\n?", re.MULTILINE)


def run(
    runner: Runner,
    tasks: Dict[str, str],
    input_path: str,
    records: List[List[str]],
    given: Dict[str, str],
    limit: Limit,
) -> Output:
    properties = dict({"mapreduce.map.input.file": input_path}, **given)
    variables = {re.sub("[^A-Za-z0-9]", "_", name): value for name, value in properties.items()}
    ignores_keys = "mapper" in tasks and properties.get("stream.map.input.ignoreKey", "true") == "true"
    pairs: List[List[Optional[str]]] = [[None if ignores_keys else key, value] for _, key, value in records]
    details: Dict[str, Any] = {"counters": [], "status": "", "thrown": []}
    printed, missing, duration = "", "", 0.0
    path = os.path.join(runner.context.environment["TMPDIR"], "pairs")
    for role in filter(tasks.__contains__, ("mapper", "combiner", "reducer")):
        if role != "mapper" and "mapper" in tasks:
            shuffle.sort(pairs, given)
        with open(path, "wb") as file:
            file.write(to_bytes(as_text(pairs)))
        # As in a job, only the last command's exit code counts.
        output = runner.bash(f"exec < {shlex.quote(path)}; {tasks[role]}", limit, variables, stops=False)
        if output.rc is None:
            return output
        if output.truncated:
            raise HelperError(f"what the {role} printed passes the output limit")
        printed, duration = printed + _take_reports(output.stderr, details), duration + output.duration
        pairs = _pairs(output.stdout, "map" if role == "mapper" else "reduce", properties)
        missing = missing or output.missing
        if output.rc != 0:
            details["thrown"] = [f"the {role} exited {output.rc}"]
            break
    return Output(0, as_text(pairs), printed, [], duration, dict(details, pairs=pairs), missing=missing)


def as_text(pairs: List[List[Optional[str]]]) -> str:
    """Writes pairs as Hadoop's TextOutputFormat does. A pair is a key, a value and the types of the two."""
    return "".join("\t".join(text for text in pair[:2] if text is not None) + "\n" for pair in pairs)


def _pairs(text: str, side: str, properties: Dict[str, str]) -> List[List[Optional[str]]]:
    separator = properties.get(f"stream.{side}.output.field.separator") or "\t"
    in_key = int(properties.get(f"stream.num.{side}.output.key.fields", 1))
    lines = [line.split(separator) for line in re.findall(r"([^\r\n]*)(?:\r\n?|\n|$)", text)[:-1]]
    return [[separator.join(fields[:in_key]), separator.join(fields[in_key:]), "Text", "Text"] for fields in lines]


def _take_reports(stderr: str, details: Dict[str, Any]) -> str:
    for group, name, amount, status in _REPORT.findall(stderr):
        if amount:
            details["counters"].append({"group": group, "name": name, "value": int(amount)})
        else:
            details["status"] = status.strip()
    return _REPORT.sub("", stderr)
