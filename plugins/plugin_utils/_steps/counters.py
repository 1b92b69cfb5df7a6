"""Finds a counter among those of a job or a driver test."""

import re
from typing import Any

from .._model.errors import CannotCompare
from .._model.text import some, suggestion

Row = dict[str, Any]
# Hadoop's own, which a job leaves out if it has no use for them.
_OF_A_JOB = re.compile(
    r"((\w+\.)*(Job|Task)Counter\.)?(NUM_(FAILED|KILLED)_(MAPS|REDUCES|UBERTASKS)|(DATA|RACK|OTHER)_LOCAL_MAPS"
    r"|TOTAL_LAUNCHED_(MAPS|REDUCES|UBERTASKS)|(COMBINE|REDUCE)_(IN|OUT)PUT_RECORDS|(MAP|REDUCE)_SKIPPED_RECORDS"
    r"|REDUCE_(INPUT_GROUPS|SKIPPED_GROUPS|SHUFFLE_BYTES)|SHUFFLED_MAPS|MAP_OUTPUT_(MATERIALIZED_)?BYTES)"
)
_HADOOP_S_GROUP = re.compile(r"org\.apache\.hadoop\.mapreduce\.(.*\.)?\w+Counter|Shuffle Errors")


def value(name: str, details: dict[str, Any] | None, may_be_unknown: bool = False) -> int:
    """A counter's value. `name` may start with any end of its group's name.

    As in Hadoop, a counter that was never used is 0, but only if the code has its name.
    """
    if not details or (rows := details["counters"]) is None:
        raise CannotCompare("the job's counters could not be read")
    found = _named(name, rows)
    if len(names := sorted(set(map(_full_name, found)))) > 1:
        raise CannotCompare(f"several counters are named {name}: {some(names)}")
    is_job = "thrown" not in details
    if not (found or may_be_unknown or name in details["known"] or (is_job and _OF_A_JOB.fullmatch(name))):
        used = {".".join(_full_name(row).split(".")[-1 - name.count(".") :]) for row in rows}
        near = [_full_name(row) for row in rows if name.rpartition(".")[2] in _full_name(row).split(".")[-2:]]
        hint = f"; it used {some(near, 2)}" if near else suggestion(name, used)
        hint = hint or "; if the code makes that name up as it runs, set allow_empty"
        raise CannotCompare(f"no counter is named {name}, and the code has no such name{hint}")
    return sum(row["value"] for row in found)


def unnamed(names: list[str], rows: list[Row]) -> list[str]:
    """The user's counters that were used, and that none of the names stands for."""
    named = {_full_name(row) for name in names for row in _named(name, rows)}
    own = (row for row in rows if row["value"] and not _HADOOP_S_GROUP.fullmatch(row["group"]))
    return sorted(set(map(_full_name, own)) - named)


def _named(name: str, rows: list[Row]) -> list[Row]:
    return [row for row in rows if f".{_full_name(row)}".endswith("." + name.replace("$", "."))]


def _full_name(row: Row) -> str:
    return f"{row['group']}.{row['name']}".replace("$", ".")
