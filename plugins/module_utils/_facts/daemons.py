"""The two servlets that every Hadoop daemon has: /jmx and /conf."""

from typing import Any, Dict, NamedTuple, Optional
from xml.etree import ElementTree

from .._hadoop import web
from .._hadoop.configuration import Configuration
from .._hadoop.discovery import Client


class Loaded(NamedTuple):
    value: str
    source: str  # a file's name or URL, or words such as "programmatically"


def bean(client: Client, url: str, **query: str) -> Dict[str, Any]:
    return first_bean(web.get_json(client, url + "/jmx", 60, **query))


def first_bean(answer: Any) -> Dict[str, Any]:
    return dict((web.dig(answer, "beans") or [{}])[0])


def java_release(runtime: Dict[str, Any]) -> Optional[str]:
    version = runtime.get("SpecVersion")
    return None if version is None else str(version).replace("1.8", "8").replace("1.7", "7")


def loaded_configuration(client: Client, url: str) -> Configuration:
    return Configuration({name: each.value for name, each in loaded_properties(client, url).items()}, {}, {})


def loaded_properties(client: Client, url: str) -> Dict[str, Loaded]:
    try:
        root = ElementTree.fromstring(web.get(client, url + "/conf", accept="application/xml").encode())
    except ElementTree.ParseError:
        raise web.WebError(f"{url}/conf: the answer is not XML") from None
    return {
        each.findtext("name", ""): Loaded(each.findtext("value", ""), each.findtext("source", ""))
        for each in root.iter("property")
    }
