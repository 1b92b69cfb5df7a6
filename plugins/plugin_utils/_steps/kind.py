"""What a kind of step declares. Each file in `kinds` has one, as KIND."""

import functools
import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...module_utils._system.process import Output
from .._model.node import Node
from .._model.results import CommandRecord, Finding
from .._model.schema import Schema
from .._model.shapes import Shape
from .._model.suite import Step


class Source(NamedTuple):
    """Where a step is written."""

    suite: Path
    suite_jar: Node | None
    has_expectations: bool


@dataclass(frozen=True)
class Kind:
    key: str  # in a suite, and the name of the host's file that runs it
    schema: Schema  # of that key's value
    read: Callable[[Node, Source], Step]  # the step says what it requires, and its `spec` is what the host gets
    is_command: bool = True  # whether `rc`, `right`, `retries` and `delay` apply to it
    has_counters: bool = False
    has_status: bool = False
    digest: Callable[[Output], Output] | None = None  # makes the output into what is judged
    summary: Callable[[Output], dict[str, str]] | None = None  # labelled lines for the last screen
    judge: Callable[[Step, Output, CommandRecord], list[Finding]] | None = None  # what its own keys expect
    shape_of: Callable[[Step], Shape] | None = None  # of what its expectations query, if that is declared


@functools.cache
def kinds() -> dict[str, Kind]:
    names = sorted(path.stem for path in Path(__file__).with_name("kinds").glob("[!_]*.py"))
    found = [importlib.import_module(f".kinds.{name}", __package__).KIND for name in names]
    return {kind.key: kind for kind in found}
