"""Sorts the pairs of a streaming driver test, as the job's properties tell Hadoop to."""

import functools
from typing import Callable, Dict, List, Optional

from .._system.process import to_bytes
from .key_fields import KeyFields

_SORT = "mapreduce.job.output.key.comparator.class"
# Streaming groups keys as objects, for which the known comparators all ask the key itself. So they change nothing here.
_GROUPS = ("mapreduce.job.output.group.comparator.class", "mapreduce.job.combiner.group.comparator.class")
_OPTIONS = "mapreduce.partition.keycomparator.options"
_SEPARATOR = "mapreduce.map.output.key.field.separator"
_DEPRECATED = {
    "mapred.output.key.comparator.class": _SORT,
    "mapred.output.value.groupfn.class": _GROUPS[0],
    "mapred.text.key.comparator.options": _OPTIONS,
    "map.output.key.field.separator": _SEPARATOR,
}
_BY_BYTES = "org.apache.hadoop.io.Text$Comparator"
_BY_FIELDS = (
    "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator",
    "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
)


def key_order(properties: Dict[str, str]) -> Callable[[bytes, bytes], int]:
    """The function that compares two keys.

    Raises ValueError for a comparator that it cannot follow, or options that Hadoop cannot use.
    """
    given = {_DEPRECATED.get(name, name): value for name, value in properties.items()}
    for name in (_SORT, *_GROUPS):
        if given.get(name, _BY_BYTES).strip() not in (_BY_BYTES, *_BY_FIELDS):
            raise ValueError(
                f"a driver of commands cannot follow the comparator '{given[name]}' in {name}; "
                f"name {_BY_FIELDS[0]}, or test it in a job with `runner: local`"
            )
    if given.get(_SORT, "").strip() not in _BY_FIELDS:
        return lambda first, second: (first > second) - (first < second)
    return KeyFields(given.get(_OPTIONS, ""), to_bytes(given.get(_SEPARATOR, "\t"))).compare


def sort(pairs: List[List[Optional[str]]], properties: Dict[str, str]) -> None:
    in_order = functools.cmp_to_key(key_order(properties))
    pairs.sort(key=lambda pair: in_order(to_bytes(pair[0] or "")))
