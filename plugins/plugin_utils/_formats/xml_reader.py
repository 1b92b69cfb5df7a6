"""Tells the two XML formats apart by their root element."""

from pathlib import Path

from .._model.suite import ReadOptions, Suite
from . import bigtop_itest as itest_reader
from . import xml_tree
from .hadoop_cli import reader as cli_reader

_READERS = {"bigtop-itest-suite": itest_reader.read, "configuration": cli_reader.read}


def read(content: bytes, path: Path, options: ReadOptions) -> Suite:
    root = xml_tree.parse(content, str(path))
    if root.tag not in _READERS:
        raise root.refuse(f"the root element is <{root.tag}>, not <{'> or <'.join(_READERS)}>")
    tests = _READERS[root.tag](root, path, options)
    if not tests:
        raise root.refuse("the suite has no tests")
    return Suite(path.stem, str(path), tuple(tests))
