"""Parses YAML into nodes that keep their line, and whose scalars stay as they were typed."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from ..._model.errors import Refusal
from ..._model.node import Node

MOST_DEPTH = 50
MOST_NODES = 2_000_000
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_CUT = re.compile(r"[ \t]+#(?![ \t]).*")


def parse(content: bytes, name: str) -> Node:
    try:
        events = yaml.parse(content, yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader)
        builder = _Builder(events, name, content)
        documents = [builder.node(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except yaml.MarkedYAMLError as problem:
        line = problem.problem_mark.line if problem.problem_mark else 0
        text = b"".join(content.splitlines()[line : line + 1])
        has_tab = b"\t" in text[: len(text) - len(text.lstrip())]
        reason = "indent with spaces, not tabs" if has_tab else str(problem.problem)
        if text.startswith(b"```"):
            reason = "remove the Markdown fence"
        if "\xa0".encode() in b"".join(content.splitlines()[max(0, line - 1) : line + 1]):
            reason += "; there is a no-break space here, perhaps from a web page"
        raise Refusal(f"{name}:{line + 1}: not valid YAML: {reason}") from None
    except yaml.reader.ReaderError as problem:
        line = content[: problem.position].count(b"\n")
        raise Refusal(f"{name}:{line + 1}: not valid YAML: {problem.reason}; save it as UTF-8 text") from None
    documents = [document for document in documents if not document.is_blank]
    if not documents:
        raise Refusal(f"{name}:1: the file is empty")
    if len(documents) > 1:
        raise documents[1].refuse("a file holds one suite, but a second YAML document starts here")
    return documents[0]


class _Builder:
    def __init__(self, events: Iterator[Any], name: str, content: bytes) -> None:
        is_utf_16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self._lines = _LINE_END.split(content.decode("utf-16" if is_utf_16 else "utf-8-sig", "replace"))
        self._events = events
        self._name = name
        self._anchors: dict[str, Node] = {}

    def node(self, event: Any, depth: int) -> Node:
        start = event.start_mark
        node = Node("", f"{self._name}:{start.line + 1}")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise node.refuse(f"*{event.anchor} names no anchor; put text that starts with '*' in quotes")
            return self._anchors[event.anchor]
        if event.tag is not None:
            # YAML would drop the `!` of `! grep ...`, and so reverse the test.
            raise node.refuse("put text that starts with '!' in quotes")
        if depth > MOST_DEPTH:
            raise node.refuse(f"nested more than {MOST_DEPTH} levels deep")
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.quoted, node.size = event.value, bool(event.style), 1 + len(event.value) // 32
            if event.value and not event.style:
                end: Any = event.end_mark
                cut = _CUT.match(self._lines[end.line], end.column)
                node.runs_on, node.cut_off = end.line > start.line, cut.group().rstrip() if cut else ""
        else:
            children = []
            while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            node.value = children if isinstance(event, yaml.SequenceStartEvent) else _mapping(children)
            node.size += sum(child.size for child in children)
            node.height = 1 + max((child.height for child in children), default=0)
        if node.height > MOST_DEPTH:
            raise node.refuse(f"with its aliases expanded, this is nested more than {MOST_DEPTH} levels deep")
        if node.size > MOST_NODES:
            raise node.refuse(f"with its aliases expanded, this has more than {MOST_NODES:,} values")
        if event.anchor:
            self._anchors[event.anchor] = node
        return node


def _mapping(children: list[Node]) -> dict[str, Node]:
    own: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text("a key")
        if name == "<<":
            for other in value.items():
                merged = other.mapping("the value of <<") | merged
        elif name in own:
            raise key.refuse(f"the key '{name}' is repeated")
        else:
            own[name] = replace(value, key_place=key.place)
    return merged | own
