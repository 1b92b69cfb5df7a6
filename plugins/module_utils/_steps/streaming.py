"""A driver test of streaming commands, with Hadoop Streaming's conventions and no JVM."""

import os
import re
import shlex
from typing import Any, Dict, List, Optional

from .._hadoop.helper import HelperError
from .._system.process import Output, to_bytes
from .runner import Limit, Runner
from .shuffle import Shuffle, current_names
from .stages import Driver, Stage

Pairs = List[List[Optional[str]]]  # each is a key, a value, and perhaps the types of the two
# Hadoop gives a command each property under its old name too.
_OLD_NAMES = {"mapreduce.map.input.file": "map.input.file", "mapreduce.task.partition": "mapred.task.partition"}


class _Ended(Exception):
    """A command failed, or ran out of time."""


def run(runner: Runner, driver: Driver, limit: Limit) -> Output:
    job = _Job(runner, driver.properties, limit)
    pairs: Optional[Pairs] = None
    try:
        for stage in driver.stages:
            pairs = job.run(stage, pairs)
    except _Ended:
        if job.last.rc is None:
            return job.last
        pairs = job.last_pairs
    return Output(0, "", job.printed, [], job.duration, dict(job.details, outputs={"": pairs}), missing=job.missing)


def as_output(pairs: Pairs, properties: Dict[str, str]) -> str:
    """Writes pairs as Hadoop's TextOutputFormat does."""
    return _as_text(pairs, current_names(properties).get("mapreduce.output.textoutputformat.separator", "\t"))


def _as_text(pairs: Pairs, separator: str) -> str:
    return "".join(separator.join(text for text in pair[:2] if text is not None) + "\n" for pair in pairs)


class _Job:
    def __init__(self, runner: Runner, given: Dict[str, str], limit: Limit) -> None:
        self._runner, self._given, self._limit = runner, given, limit
        self.details: Dict[str, Any] = {"counters": [], "status": "", "thrown": []}
        self.printed, self.missing, self.duration = "", "", 0.0
        self.last = Output(0, "", "", [], 0.0)
        self.last_pairs: Pairs = []

    def run(self, stage: Stage, earlier: Optional[Pairs]) -> Pairs:
        """A later stage reads the lines that the one before would have written."""
        mapped: List[Pairs] = []
        for source in stage.sources:
            pairs: Pairs = [[key, value] for _, key, value in source.records] if earlier is None else earlier
            if "mapper" not in source.settings and earlier is None:
                return self._task("reducer", stage.settings["reducer"], pairs, 0, source.settings["path"])
            if "mapper" in source.settings:
                pairs = pairs if earlier is None else _lines(as_output(earlier, self._given))
                ignores_keys = self._given.get("stream.map.input.ignoreKey", "").strip().lower() != "false"
                pairs = [[None if ignores_keys else key, value] for key, value in pairs]
                pairs = self._task("mapper", source.settings["mapper"], pairs, len(mapped), source.settings["path"])
            mapped.append(pairs)
        if "reducer" not in stage.settings:
            return [pair for pairs in mapped for pair in pairs]
        shuffle, path = Shuffle(self._given), stage.sources[0].settings["path"]
        partitions: List[Pairs] = [[] for _ in range(shuffle.reducers)]
        for number, pairs in enumerate(mapped):
            for partition, own in zip(partitions, shuffle.split(pairs)):
                combines = own and "combiner" in stage.settings
                partition += self._task("combiner", stage.settings["combiner"], own, number, path) if combines else own
        reduced = (
            self._task("reducer", stage.settings["reducer"], shuffle.ordered(pairs), number, path)
            for number, pairs in enumerate(partitions)
            if pairs or shuffle.reducers == 1  # Hadoop drops what a reducer without input prints
        )
        return [pair for pairs in reduced for pair in pairs]

    def _task(self, role: str, command: str, pairs: Pairs, number: int, input_path: str) -> Pairs:
        own = {"mapreduce.map.input.file": input_path, "mapreduce.task.partition": str(number)}
        properties = {**own, **{_OLD_NAMES[name]: value for name, value in own.items()}, **self._given}
        variables = {re.sub("[^A-Za-z0-9]", "_", name): value for name, value in properties.items()}
        side = "map" if role == "mapper" else "reduce"
        path = os.path.join(self._runner.context.environment["TMPDIR"], "pairs")
        with open(path, "wb") as file:
            file.write(to_bytes(_as_text(pairs, properties.get(f"stream.{side}.input.field.separator") or "\t")))
        # As in a job, only the last command's exit code counts.
        self.last = self._runner.bash(f"exec < {shlex.quote(path)}; {command}", self._limit, variables, stops=False)
        if self.last.rc is None:
            raise _Ended
        if self.last.truncated:
            raise HelperError(f"what the {role} printed passes the output limit")
        self.printed += self._take_reports(self.last.stderr)
        self.duration, self.missing = self.duration + self.last.duration, self.missing or self.last.missing
        self.last_pairs = _pairs(self.last.stdout, side, properties)
        if self.last.rc != 0 and properties.get("stream.non.zero.exit.is.failure", "").strip().lower() != "false":
            self.details["thrown"] = [f"the {role} exited {self.last.rc}"]
            raise _Ended
        return self.last_pairs

    def _take_reports(self, stderr: str) -> str:
        prefix = re.escape(self._given.get("stream.stderr.reporter.prefix", "reporter:"))
        report = re.compile(rf"^{prefix}(?:counter:([^,\n]*),([^,\n]*),(-?\d+)[ \t\r]*|status:(.*))$\n?", re.MULTILINE)
        for group, name, amount, status in report.findall(stderr):
            if amount:
                self.details["counters"].append({"group": group.lstrip(), "name": name, "value": int(amount)})
            else:
                self.details["status"] = status.strip()
        return report.sub("", stderr)


def _split_lines(text: str) -> List[str]:
    return re.findall(r"([^\r\n]*)(?:\r\n?|\n|$)", text)[:-1]


def _lines(text: str) -> Pairs:
    """Each line under its offset."""
    pairs: Pairs = []
    offset = 0
    for line in _split_lines(text):
        pairs.append([str(offset), line])
        offset += len(to_bytes(line)) + 1
    return pairs


def _pairs(text: str, side: str, properties: Dict[str, str]) -> Pairs:
    separator = properties.get(f"stream.{side}.output.field.separator") or "\t"
    in_key = max(1, int(properties.get(f"stream.num.{side}.output.key.fields", 1)))
    lines = [line.split(separator) for line in _split_lines(text)]
    return [[separator.join(fields[:in_key]), separator.join(fields[in_key:]), "Text", "Text"] for fields in lines]
