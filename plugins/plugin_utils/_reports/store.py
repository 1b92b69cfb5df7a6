"""Puts a run's reports on disk: whole or not at all, and readable by their owner only."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .._model.results import Report, Verdict
from . import html_report, json_report, junit_report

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
    """Replaces none of the files until all are written, so that they agree if the disk fills up."""
    with contextlib.ExitStack() as stack:
        drafts = {
            name: stack.enter_context(_draft(folder / name, render(report))) for name, render in _RENDERERS.items()
        }
        for name, draft in drafts.items():
            draft.replace(folder / name)
    # A run that began meanwhile has taken the link, and this GO must not pass for its result.
    if report.verdict is not Verdict.GO:
        link = folder / "latest"
        link.symlink_to(folder.name)
        link.replace(folder.parent / "latest")


def write_new(path: Path, text: str) -> None:
    """Whole or not at all. Raises FileExistsError rather than replace a file."""
    with _draft(path, text) as draft:
        os.link(draft, path)


@contextlib.contextmanager
def _draft(path: Path, text: str) -> Iterator[Path]:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
