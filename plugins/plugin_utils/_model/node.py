"""A value in a suite file, as it was typed and with its line. Its methods convert it, or refuse it."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from string import Template
from typing import Any

from .errors import Refusal
from .text import suggestion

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
        """The items of a list. One item may stand for a list of one."""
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
