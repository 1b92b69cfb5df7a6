"""Turns the entries of `smoke_suites` into suites."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...module_utils._services import declared
from .._model.errors import Refusal
from .._model.results import PREFLIGHT
from .._model.suite import ReadOptions, Suite
from .._model.text import nearest
from . import xml_reader
from .recognition import suite_files_in
from .yaml import reader as yaml_reader

BUILT_IN_FOLDER = Path(__file__).resolve().parents[3] / "roles" / "smoke" / "suites"
DEFAULT_SUITES = ("health", "baseline", "nodes", "mapreduce", "hdfs", *declared.SERVICES)
MOST_SUITE_BYTES = 16 * 1024 * 1024
_READERS: dict[str, Callable[[bytes, Path, ReadOptions], Suite]] = {
    ".yml": yaml_reader.read,
    ".yaml": yaml_reader.read,
    ".xml": xml_reader.read,
}


def load(entries: list[str], options: ReadOptions | None = None) -> list[Suite]:
    paths = {path.resolve(): path for entry in entries for path in _paths(entry)}
    suites: dict[str, Suite] = {}
    for path in paths.values():
        suite = _read(path, options or ReadOptions())
        if suite.name in suites and path.suffix.lower() == ".xml":  # such a file cannot name its suite
            suite = replace(suite, name=f"{path.resolve().parent.name}/{suite.name}")
        if suite.name in suites or suite.name == PREFLIGHT:
            other = suites[suite.name].source if suite.name in suites else "the checks that start a run"
            raise Refusal(f"{path}:1: the suite name '{suite.name}' is taken by {other}")
        suites[suite.name] = replace(suite, is_built_in=path.resolve().is_relative_to(BUILT_IN_FOLDER))
    return list(suites.values())


def not_taken(entries: list[str]) -> list[Path]:
    """The files that look like suites in the folders among `entries`, at any depth, and that `load` does not read."""
    taken = {path.resolve() for entry in entries for path in _paths(entry)}
    folders = [Path(entry).expanduser() for entry in entries if entry != "default" and entry not in _built_in()]
    found = {path.resolve(): path for folder in folders if folder.is_dir() for path in suite_files_in(folder)}
    return [path for resolved, path in found.items() if resolved not in taken]


def _built_in() -> dict[str, Path]:
    return {path.stem: path for path in BUILT_IN_FOLDER.glob("*.yml")}


def _paths(entry: str) -> list[Path]:
    built_in = _built_in()
    if entry == "default":
        return [built_in[name] for name in DEFAULT_SUITES]
    if entry in built_in:
        return [built_in[entry]]
    path = Path(entry).expanduser()
    try:
        if path.is_dir():
            found = [each for each in sorted(path.iterdir()) if each.suffix.lower() in _READERS and each.name[0] != "."]
            if not found:
                raise Refusal(f"{entry}: the folder has no suite file ({', '.join(_READERS)})")
            return found
        if path.is_file():
            return [path]
    except OSError as problem:
        raise Refusal(f"{entry}: {problem.strerror}") from None
    close = nearest(entry, built_in, 0.6)
    hint = f"did you mean '{close}'?" if close else f"the built-in suites are {', '.join(sorted(built_in))}"
    raise Refusal(f"{entry}: no such file or folder in {Path.cwd()}, and no such built-in suite; {hint}")


def _read(path: Path, options: ReadOptions) -> Suite:
    try:
        if path.stat().st_size > MOST_SUITE_BYTES:
            raise Refusal(f"{path}:1: a suite file can have at most {MOST_SUITE_BYTES >> 20} MiB")
        content = path.read_bytes()
    except OSError as problem:
        raise Refusal(f"{path}: {problem.strerror}") from None
    return _READERS.get(path.suffix.lower(), yaml_reader.read)(content, path, options)
