"""Runs again only what did not pass in an earlier run."""

import json
from dataclasses import dataclass
from pathlib import Path

from .._ansible import command_line
from .._formats.loading import PREFLIGHT
from .._model.errors import Refusal
from .._model.results import Status, TestResult

_AGAIN = (Status.FAILED, Status.ERROR)


@dataclass
class Earlier:
    run: str
    seed: str
    tests: set[tuple[str, str]]  # each one's suite and name


def read(name: str) -> Earlier:
    path = Path(name).expanduser()
    try:
        report = json.loads((path / "report.json" if path.is_dir() else path).read_bytes())
        again = {(t["suite"], t["name"]) for t in report["tests"] if t["status"] in _AGAIN or t["blocked"]}
        earlier = Earlier(str(report["run"]), str(report["seed"]), again)
    except OSError as problem:
        raise Refusal(f"smoke_rerun: cannot read {problem.filename}: {problem.strerror}") from None
    except (ValueError, KeyError, TypeError):
        raise Refusal(f"smoke_rerun: {path} is not a report") from None
    if any(suite == PREFLIGHT for suite, _ in again) or not again:
        raise Refusal(
            f"smoke_rerun: run {earlier.run} has no failed test, or failed before its tests; run it all again"
        )
    return earlier


def command(results: list[TestResult], folder: Path, secrets: list[str]) -> str:
    again = [result for result in results if result.status in _AGAIN or result.blocked]
    if not again:
        return ""
    is_whole = any(result.suite == PREFLIGHT for result in again)
    return command_line.again("" if is_whole else str(folder), secrets)
