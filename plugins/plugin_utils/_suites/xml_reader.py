"""Tells the two XML formats apart by their root element."""

from pathlib import Path

from . import cli_reader, itest_reader, xml_tree
from .model import ReadOptions, Suite

_READERS = {"bigtop-itest-suite": itest_reader.read, "configuration": cli_reader.read}


def read(content: bytes, path: Path, options: ReadOptions) -> Suite:
    root = xml_tree.parse(content, str(path))
    if root.tag not in _READERS:
        raise root.refuse(f"the root element is <{root.tag}>, not <{'> or <'.join(_READERS)}>")
    tests = _READERS[root.tag](root, path, options)
    if not tests:
        raise root.refuse("the suite has no tests")
    return Suite(path.stem, str(path), tuple(tests))
