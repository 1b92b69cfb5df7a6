"""Parses XML into elements that keep their line."""

from dataclasses import dataclass, field
from xml.parsers import expat

from .._model.errors import Refusal
from .._model.text import suggestion

MOST_DEPTH = 50


@dataclass
class Element:
    tag: str
    place: str
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def refuse(self, reason: str) -> Refusal:
        return Refusal(f"{self.place}: {reason}")

    def only(self, *tags: str) -> list["Element"]:
        """The children. An unknown one is refused, because it may be a misspelt check."""
        for child in self.children:
            if child.tag not in tags:
                raise child.refuse(f"unknown element <{child.tag}> in <{self.tag}>{suggestion(child.tag, tags)}")
        return self.children

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def optional(self, tag: str) -> "Element | None":
        found = self.all(tag)
        if len(found) > 1:
            raise found[1].refuse(f"<{self.tag}> has more than one <{tag}>")
        return found[0] if found else None

    def one(self, tag: str) -> "Element":
        found = self.optional(tag)
        if found is None:
            raise self.refuse(f"<{self.tag}> has no <{tag}>")
        return found


def parse(content: bytes, name: str) -> Element:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    open_elements = [Element("", name)]

    def place() -> str:
        return f"{name}:{parser.CurrentLineNumber}"

    def start(tag: str, _: object) -> None:
        if len(open_elements) > MOST_DEPTH:
            raise Refusal(f"{place()}: nested more than {MOST_DEPTH} levels deep")
        open_elements[-1].children.append(Element(tag, place()))
        open_elements.append(open_elements[-1].children[-1])

    def text(data: str) -> None:
        if not open_elements[-1].children:
            open_elements[-1].text += data

    def entity(*_: object) -> None:
        raise Refusal(f"{place()}: entities other than XML's own are not allowed")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        parser.Parse(content, True)
    except expat.ExpatError as problem:
        raise Refusal(f"{name}:{problem.lineno}: not valid XML: {expat.ErrorString(problem.code)}") from None
    except (ValueError, LookupError) as problem:
        raise Refusal(f"{name}:1: {problem}; save it as UTF-8") from None
    return open_elements[0].children[0]
