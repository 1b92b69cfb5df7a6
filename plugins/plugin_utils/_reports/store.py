"""Puts a run's reports on disk: whole or not at all, and readable by their owner only."""

import contextlib
from pathlib import Path

from .._model.files import draft_of, write_new
from .._model.results import Report, Verdict
from . import html_report, json_report, junit_report

_RENDERERS = {"report.html": html_report.render, "junit.xml": junit_report.render, "report.json": json_report.render}


def begin(folder: Path, report: Report) -> None:
    """Writes the reports of a run that has only started.

    From here on `latest` is this run, so a run that is killed cannot leave an earlier GO there.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        folder.mkdir(mode=0o700)
        write(folder, report)
    except OSError:
        with contextlib.suppress(OSError):
            (folder.parent / "latest").unlink()
        raise


def write_evidence(folder: Path, texts: dict[str, str]) -> None:
    folder.mkdir(mode=0o700)
    for name, text in texts.items():
        write_new(folder / name, text)


def write(folder: Path, report: Report) -> None:
    """Replaces none of the files until all are written, so that they agree if the disk fills up."""
    with contextlib.ExitStack() as stack:
        drafts = {
            name: stack.enter_context(draft_of(folder / name, render(report))) for name, render in _RENDERERS.items()
        }
        for name, draft in drafts.items():
            draft.replace(folder / name)
    # A run that began meanwhile has taken the link, and this GO must not pass for its result.
    if report.verdict is not Verdict.GO:
        link = folder / "latest"
        link.symlink_to(folder.name)
        link.replace(folder.parent / "latest")
