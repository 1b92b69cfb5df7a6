"""Parses YAML into nodes that keep their line, and whose scalars stay as they were typed."""

import codecs
import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from string import Template
from typing import Any

import yaml

from ..._model.errors import Refusal
from ..._model.text import suggestion

MOST_DEPTH = 50
MOST_NODES = 2_000_000
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_CUT = re.compile(r"[ \t]+#(?![ \t]).*")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass
class Node:
    value: str | list["Node"] | dict[str, "Node"]
    place: str
    quoted: bool = False
    size: int = 1  # nodes and text, with aliases expanded
    height: int = 0  # levels below it, likewise
    key_place: str = ""
    runs_on: bool = False  # without quotes, over several lines, which YAML joins
    cut_off: str = ""  # what YAML took for a comment after it, though no space follows the #

    def refuse(self, reason: str) -> Refusal:
        return Refusal(f"{self.place}: {reason}")

    @property
    def is_blank(self) -> bool:
        return self.value == "" and not self.quoted

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            raise self.refuse(f"{what} must be text; put it in quotes if it has ': ' or starts with a bracket")
        return self.value

    def require_whole(self) -> None:
        """Refuses an expected value, or a part of one, that YAML has cut at a #."""
        if self.cut_off:
            whole = f"{self.value}{self.cut_off}".replace("'", "''")
            raise self.refuse(
                f"YAML ends this value at the #, and reads only '{self.value}'. Put it in quotes: '{whole}'. "
                "If that is a comment, put a space after the #"
            )
        if not isinstance(self.value, str):
            for node in self.value.values() if isinstance(self.value, dict) else self.value:
                node.require_whole()

    def require_one_line(self) -> None:
        if self.runs_on:
            raise self.refuse(
                "this step runs on to the next line, which YAML joins to it. Start each step with its own '-'; "
                "or write '|' before a script of several lines, or '>-' before one long command"
            )

    def filled_text(self, what: str) -> str:
        if not self.text(what).strip():
            raise self.refuse(f"{what} is empty")
        return self.text(what)

    def template(self, what: str) -> str:
        """Text in which the host fills in $NAME."""
        try:
            Template(self.text(what)).substitute(defaultdict(str))
        except ValueError:
            raise self.refuse(f"{what} has a $ that starts no variable; write $$ for a dollar sign") from None
        return self.text(what)

    def words(self, what: str) -> tuple[str, ...]:
        """A list, or text in which quotes group words. A variable stays one word, whatever its value."""
        if isinstance(self.value, list):
            return tuple(each.template(what) for each in self.value)
        try:
            words = tuple(shlex.split(self.template(what)))
        except ValueError:
            raise self.refuse(f"{what} has an open quote") from None
        if {"|", ">", ">>", "<", "&&", "||", ";"} & set(words):
            raise self.refuse(f"{what} has no shell; use `run` for pipes and redirection")
        return tuple(Node(word, self.place).template(what) for word in words)

    def items(self) -> list["Node"]:
        """One item may stand for a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.is_blank else [self]

    def mapping(self, what: str, known: Collection[str] | None = None) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.refuse(f"{what} must be a mapping of keys to values")
        for key, node in self.value.items():
            if known is not None and key not in known:
                hint = ". If this is a command, put it in quotes" if " " in key else suggestion(key, known)
                raise Refusal(f"{node.key_place}: unknown key '{key}' in {what}{hint}")
        return self.value

    def choice(self, what: str, known: Collection[str]) -> str:
        if self.text(what) not in known:
            raise self.refuse(f"{what} must be one of {', '.join(known)}, not '{self.value}'")
        return self.text(what)

    def boolean(self, what: str) -> bool:
        if self.text(what).lower() not in _BOOLEANS:
            raise self.refuse(f"{what} must be true or false, not '{self.value}'")
        return _BOOLEANS[self.text(what).lower()]

    def integer(self, what: str, most: int) -> int:
        if not re.fullmatch("[0-9]{1,9}", self.text(what)) or int(self.text(what)) > most:
            raise self.refuse(f"{what} must be a whole number from 0 to {most}, not '{self.value}'")
        return int(self.text(what))

    def seconds(self, what: str) -> float:
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", self.text(what)):
            raise self.refuse(f"{what} must be a number of seconds, not '{self.value}'")
        return float(self.text(what))

    def data(self) -> Any:
        """The value with JSON's types, which only unquoted scalars can have."""
        if isinstance(self.value, list):
            return [node.data() for node in self.value]
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        if not self.quoted and re.fullmatch(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?", self.value):
            return float(self.value) if "." in self.value else int(self.value)
        return self.value if self.quoted else {"true": True, "false": False, "null": None}.get(self.value, self.value)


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
