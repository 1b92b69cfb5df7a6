"""Runs again only what did not pass in an earlier run."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from .._ansible import command_line
from .._model.errors import Refusal
from .._model.results import PREFLIGHT, Status, TestResult

_AGAIN = (Status.FAILED, Status.ERROR)


@dataclass
class EarlierRun:
    run: str
    seed: str
    keys: set[tuple[str, str]]  # of the tests to run again


def read(name: str) -> EarlierRun:
    path = Path(name).expanduser()
    try:
        report = json.loads((path / "report.json" if path.is_dir() else path).read_bytes())
        again = [test for test in report["tests"] if test["status"] in _AGAIN or test["blocked"]]
        keys = {(str(test["suite"]), str(test.get("id", test["name"]))) for test in again}
        earlier = EarlierRun(str(report["run"]), str(report["seed"]), keys)
    except OSError as problem:
        raise Refusal(f"smoke_rerun: cannot read {problem.filename}: {problem.strerror}") from None
    except (ValueError, KeyError, TypeError):
        raise Refusal(f"smoke_rerun: {path} is not a report") from None
    if any(suite == PREFLIGHT for suite, _ in keys) or not keys:
        raise Refusal(
            f"smoke_rerun: run {earlier.run} has no failed test, or failed before its tests; run it all again"
        )
    return earlier


def command(results: list[TestResult], folder: Path, secret_arguments: Collection[int]) -> str:
    again = [result for result in results if result.status in _AGAIN or result.is_gap]
    if not again:
        return ""
    is_whole = any(result.suite == PREFLIGHT for result in again)
    return command_line.again(None if is_whole else folder, secret_arguments)
