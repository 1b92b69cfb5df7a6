"""Puts a run's reports on disk: whole or not at all, and readable by their owner only."""

import contextlib
import os
import tempfile
from pathlib import Path

from . import html_report, json_report, junit_report
from .results import Report, Verdict

_RENDERERS = {"report.html": html_report.render, "junit.xml": junit_report.render, "report.json": json_report.render}


def begin(folder: Path, report: Report) -> None:
    """From here on `latest` is this run, so a run that is killed cannot leave an earlier GO there."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        folder.mkdir(mode=0o700)
        write(folder, report)
    except OSError:
        with contextlib.suppress(OSError):
            (folder.parent / "latest").unlink()
        raise


def write(folder: Path, report: Report) -> None:
    for name, render in _RENDERERS.items():
        write_atomically(folder / name, render(report))
    # A run that began meanwhile has taken the link, and this GO must not pass for its result.
    if report.verdict is not Verdict.GO:
        link = folder / "latest"
        link.symlink_to(folder.name)
        link.replace(folder.parent / "latest")


def write_atomically(path: Path, text: str, replace: bool = True) -> None:
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        (os.replace if replace else os.link)(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
