"""Writes files whole or not at all, readable by their owner only."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path


def write_new(path: Path, text: str) -> None:
    """Writes a new file. Raises FileExistsError rather than replace a file."""
    with draft_of(path, text) as draft:
        os.link(draft, path)


@contextlib.contextmanager
def draft_of(path: Path, text: str) -> Iterator[Path]:
    """A temporary file beside `path`, which has the text."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
