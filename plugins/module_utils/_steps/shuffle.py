"""Partitions and sorts the pairs of a streaming driver test, as the job's properties tell Hadoop to."""

import functools
import re
import struct
from typing import Callable, Dict, Iterable, List, Optional

from .._system.process import to_bytes, to_text
from .key_fields import KeyFields

Pairs = List[List[Optional[str]]]
_SORT = "mapreduce.job.output.key.comparator.class"
# Streaming groups keys as objects, for which the known comparators all ask the key itself. So they change nothing here.
_GROUPS = ("mapreduce.job.output.group.comparator.class", "mapreduce.job.combiner.group.comparator.class")
_OPTIONS = "mapreduce.partition.keycomparator.options"
_SEPARATOR = "mapreduce.map.output.key.field.separator"
_REDUCERS, _PARTITIONER = "mapreduce.job.reduces", "mapred.partitioner.class"
_PARTITION_OPTIONS = "mapreduce.partition.keypartitioner.options"
_DEPRECATED = {
    "mapred.output.key.comparator.class": _SORT,
    "mapred.output.value.groupfn.class": _GROUPS[0],
    "mapred.text.key.comparator.options": _OPTIONS,
    "map.output.key.field.separator": _SEPARATOR,
    "mapred.reduce.tasks": _REDUCERS,
    "mapred.text.key.partitioner.options": _PARTITION_OPTIONS,
    "mapred.textoutputformat.separator": "mapreduce.output.textoutputformat.separator",
}
_BY_BYTES = "org.apache.hadoop.io.Text$Comparator"
_BY_FIELDS = (
    "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator",
    "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
)
_BY_HASH, _BY_FIELDS_HASH = (f"org.apache.hadoop.mapred.lib.{name}Partitioner" for name in ("Hash", "KeyFieldBased"))
_MOST_REDUCERS = 1000
_IN_A_JOB = "test it in a job with `runner: local`"
# Properties that change how records reach a command or leave it, with the values that are followed.
_OF_RECORDS = {
    r"stream\.(map|reduce)\.(input|output)": "(?i)text",
    r"stream\.(map|reduce)\.input\.writer\.class": r".*\.TextInputWriter",
    r"stream\.(map|reduce)\.output\.reader\.class": r".*\.TextOutputReader",
    r"mapred\.(input|output)\.format\.class": r"org\.apache\.hadoop\.mapred\.Text(In|Out)putFormat",
    r"stream\.recordreader\.class|stream\.io\.identifier\.resolver\.class|textinputformat\.record\.delimiter": "",
}


def current_names(properties: Dict[str, str]) -> Dict[str, str]:
    return {_DEPRECATED.get(name, name): value for name, value in properties.items()}


def require_text_records(properties: Dict[str, str]) -> None:
    """Raises ValueError for a property under which a command would get other than lines of text."""
    for name, value in properties.items():
        if any(
            re.fullmatch(key, name) and not re.fullmatch(known, value.strip()) for key, known in _OF_RECORDS.items()
        ):
            raise ValueError(f"a driver of commands cannot follow {name}={value}; {_IN_A_JOB}")


class Shuffle:
    def __init__(self, properties: Dict[str, str]) -> None:
        """Raises ValueError for a class that it cannot follow, or options that Hadoop cannot use."""
        given = current_names(properties)
        reducers = given.get(_REDUCERS, "1").strip()
        if not (re.fullmatch("[0-9]{1,4}", reducers) and 0 < int(reducers) <= _MOST_REDUCERS):
            raise ValueError(f"with a reducer, {_REDUCERS} must be from 1 to {_MOST_REDUCERS}")
        self.reducers = int(reducers)
        self._order, self._hash = functools.cmp_to_key(_key_order(given)), _key_hash(given)

    def ordered(self, pairs: Pairs) -> Pairs:
        return sorted(pairs, key=lambda pair: self._order(to_bytes(pair[0] or "")))

    def split(self, pairs: Pairs) -> List[Pairs]:
        """Each reducer's pairs, in order."""
        partitions: List[Pairs] = [[] for _ in range(self.reducers)]
        for pair in pairs:
            number = self._hash(to_bytes(pair[0] or "")) % self.reducers if self.reducers > 1 else 0
            partitions[number].append(pair)
        return list(map(self.ordered, partitions))


def _key_order(given: Dict[str, str]) -> Callable[[bytes, bytes], int]:
    for name in (_SORT, *_GROUPS):
        if given.get(name, _BY_BYTES).strip() not in (_BY_BYTES, *_BY_FIELDS):
            raise ValueError(
                f"a driver of commands cannot follow the comparator '{given[name]}' in {name}; "
                f"name {_BY_FIELDS[0]}, or {_IN_A_JOB}"
            )
    if given.get(_SORT, "").strip() not in _BY_FIELDS:
        return lambda first, second: (first > second) - (first < second)
    return KeyFields(given.get(_OPTIONS, ""), to_bytes(given.get(_SEPARATOR, "\t"))).compare


def _key_hash(given: Dict[str, str]) -> Callable[[bytes], int]:
    if "mapreduce.job.partitioner.class" in given:
        raise ValueError(
            f"streaming does not take mapreduce.job.partitioner.class; its -partitioner sets {_PARTITIONER}"
        )
    name = given.get(_PARTITIONER, _BY_HASH).strip()
    if name == _BY_HASH:
        return lambda key: _java_hash(_signed(key), 1)
    if name != _BY_FIELDS_HASH:
        raise ValueError(
            f"a driver of commands cannot follow the partitioner '{name}'; name {_BY_FIELDS_HASH}, or {_IN_A_JOB}"
        )
    fields = given.get("num.key.fields.for.partition", "").strip()
    options = given.get(_PARTITION_OPTIONS, "") if not fields else f"-k1,{fields}" if fields != "0" else ""
    if not options:
        return lambda key: _java_hash(
            (unit for (unit,) in struct.iter_unpack(">H", to_text(key).encode("utf-16-be"))), 0
        )
    key_fields = KeyFields(options, to_bytes(given.get(_SEPARATOR, "\t")))
    return lambda key: _java_hash(_signed(key_fields.chosen(key)), 0)


def _signed(data: bytes) -> Iterable[int]:
    return memoryview(data).cast("b")


def _java_hash(numbers: Iterable[int], start: int) -> int:
    return functools.reduce(lambda total, number: (31 * total + number) & 0x7FFFFFFF, numbers, start)
