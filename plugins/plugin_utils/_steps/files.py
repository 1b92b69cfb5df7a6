"""Reads the files that a YAML suite names."""

import codecs
import functools
import glob
import os
from pathlib import Path

from .._model.node import Node
from .._model.suite import MOST_FILE_BYTES
from . import neighbours


def read_file(node: Node, folder: Path) -> bytes:
    path = folder / node.filled_text("file")
    try:
        return content_of(path)
    except (OSError, ValueError) as problem:
        raise node.refuse(f"cannot read {path}: {getattr(problem, 'strerror', problem)}") from None


def read_text(node: Node, folder: Path) -> str:
    content = read_file(node, folder)
    if encoding := _wide_encoding(content):
        repair = f"save it as UTF-8, for example with iconv -f {encoding} -t UTF-8"
        raise node.refuse(f"{node.value} is in {encoding}, so no output would match it; {repair}")
    return content.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")


def _wide_encoding(content: bytes) -> str:
    """The name of the file's encoding, if that is UTF-16 or wider.

    Without a byte-order mark, UTF-16 shows in that nearly every second byte is 0.
    """
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "UTF-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "UTF-16"
    even, odd = content[:4096:2], content[1:4096:2]
    for name, low, high in (("UTF-16LE", even, odd), ("UTF-16BE", odd, even)):
        if len(low) == len(high) > 2 and 0 not in low and high.count(0) > 0.8 * len(high):
            return name
    return ""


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
    """Reads a file. Tests that name the same file share its bytes. Raises OSError or ValueError."""
    with path.open("rb") as file:
        content = file.read(MOST_FILE_BYTES + 1)
    if len(content) > MOST_FILE_BYTES:
        raise ValueError(f"it is larger than {MOST_FILE_BYTES >> 20} MiB; keep such a file on the host")
    return content
