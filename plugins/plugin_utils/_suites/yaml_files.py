"""Reads the files that a YAML suite names."""

import functools
import glob
import os
from pathlib import Path

from . import neighbours
from .model import MOST_FILE_BYTES
from .yaml_tree import Node


def read_file(node: Node, folder: Path) -> bytes:
    path = folder / node.filled_text("file")
    try:
        return content_of(path)
    except (OSError, ValueError) as problem:
        raise node.refuse(f"cannot read {path}: {getattr(problem, 'strerror', problem)}") from None


def read_tree(node: Node, folder: Path, target: str) -> dict[str, bytes]:
    """A file under the name `target`, or a folder's files below it."""
    path = folder / node.filled_text("file")
    if not os.path.isdir(path):
        return {target: read_file(node, folder)}
    files = neighbours.named_by([glob.escape(path.resolve().name)], path.resolve())
    if not files:
        raise node.refuse(f"the folder {path} has no file")
    return {f"{target}/{name.partition('/')[2]}": content for name, content in files.items()}


@functools.cache
def content_of(path: Path) -> bytes:
    """Tests that name the same file share its bytes. Raises OSError or ValueError."""
    with path.open("rb") as file:
        content = file.read(MOST_FILE_BYTES + 1)
    if len(content) > MOST_FILE_BYTES:
        raise ValueError(f"it is larger than {MOST_FILE_BYTES >> 20} MiB; keep such a file on the host")
    return content
