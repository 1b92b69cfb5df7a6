"""Hadoop's properties with their variables, and the XML files that hold them."""

import os
import re
import zipfile
from typing import Dict, Iterable, Iterator, List, Optional, Set, Tuple
from xml.etree import ElementTree

SITE_FILES = ("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml")
Entry = Tuple[str, str, bool]  # a property's name, its value, and whether it is final
_DEFAULTS = {
    "hadoop-common": "core-default.xml",
    "hadoop-hdfs": "hdfs-default.xml",
    "hadoop-yarn-common": "yarn-default.xml",
    "hadoop-mapreduce-client-core": "mapred-default.xml",
}
_RENAMED = {
    "fs.default.name": "fs.defaultFS",
    "dfs.http.address": "dfs.namenode.http-address",
    "dfs.https.address": "dfs.namenode.https-address",
    "dfs.secondary.http.address": "dfs.namenode.secondary.http-address",
}
_INCLUDE = "{http://www.w3.org/2001/XInclude}include"
_VARIABLE = re.compile(r"\$\{([^${}\s]+)\}")
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


class ConfigurationError(Exception):
    pass


class Malformed(ConfigurationError):
    pass


class Configuration:
    def __init__(self, site: Dict[str, str], defaults: Dict[str, str], variables: Dict[str, str]) -> None:
        self.site, self.defaults = site, defaults
        self._raw = dict(defaults, **site)
        self._variables = variables

    def with_site(self, site: Dict[str, str]) -> "Configuration":
        return Configuration(site, self._raw, self._variables)

    def get(self, name: str, default: str = "") -> str:
        value = self._raw.get(name, default)
        for _ in range(20):  # Hadoop's own limit
            value, before = _VARIABLE.sub(lambda found: self._lookup(found.group(1), found.group()), value), value
            if value == before:
                break
        return value.strip()

    def names(self, name: str) -> List[str]:
        return [word.strip() for word in self.get(name).split(",") if word.strip()]

    def enabled(self, name: str) -> bool:
        return self.get(name).lower() == "true"

    def number(self, name: str, default: int) -> int:
        value = self.get(name)
        return int(value) if value.isdigit() else default

    def seconds(self, name: str, default: float) -> float:
        found = re.fullmatch(r"(\d+)(ms|[smhd])?", self.get(name).lower())
        return int(found.group(1)) * _UNITS[found.group(2) or "s"] if found else default

    def _lookup(self, name: str, unknown: str) -> str:
        name, has_default, default = name.partition(":-")
        return self._variables.get(name, self._raw.get(name, default if has_default else unknown))


def load(site: Dict[str, str], jars: List[str], variables: Dict[str, str]) -> Configuration:
    defaults: Dict[str, str] = {}
    for artifact, resource in _DEFAULTS.items():
        defaults.update(_jar_properties(jars, artifact, resource))
    return Configuration(site, defaults, variables)


def site_properties(*paths: str) -> Dict[str, str]:
    """The properties of the site files.

    A later value wins, unless the earlier one is final. A missing file is empty.
    """
    properties: Dict[str, str] = {}
    final: Set[str] = set()
    for path in paths:
        for name, value, is_final in read_file(path):
            name = _RENAMED.get(name, name)
            if name not in final:
                properties[name] = value
            if is_final:
                final.add(name)
    return properties


def read_file(path: str) -> List[Entry]:
    return _entries(elements_of(path))


def elements_of(path: str) -> List[ElementTree.Element]:
    """A file's properties and those of the local files that it includes. Any other include is given as it is."""
    root = parse(path)
    try:
        return [] if root is None else list(_elements(root, os.path.dirname(path)))
    except RecursionError as problem:
        raise Malformed(f"{path}: {problem}") from None


def includes_urls(*paths: str) -> bool:
    """Whether a part of these files is where only Hadoop can read it."""
    return any(element.tag == _INCLUDE for path in paths for element in elements_of(path))


def parse(path: str) -> Optional[ElementTree.Element]:
    """A file's root element, or None if there is no such file."""
    try:
        return ElementTree.parse(path).getroot()
    except FileNotFoundError:
        return None
    except ElementTree.ParseError as problem:
        raise Malformed(f"{path}: {problem}") from None
    except OSError as problem:
        raise ConfigurationError(f"{path}: {problem}") from None


def field(element: ElementTree.Element, key: str) -> str:
    return element.findtext(key, element.get(key, ""))


def _elements(parent: ElementTree.Element, folder: str) -> Iterator[ElementTree.Element]:
    for element in parent:
        path = os.path.join(folder, re.sub("^file:/+", "/", element.get("href", "")))
        if element.tag == _INCLUDE and os.path.isfile(path):
            yield from elements_of(path)
        elif element.tag in (_INCLUDE, "property"):
            yield element
        else:
            yield from _elements(element, folder)


def _entries(elements: Iterable[ElementTree.Element]) -> List[Entry]:
    fields = ([field(element, key) for key in ("name", "value", "final")] for element in elements)
    return [(name.strip(), value, final.strip() == "true") for name, value, final in fields if name.strip() and value]


def find_jar(jars: List[str], artifact: str) -> Optional[str]:
    pattern = re.compile(re.escape(artifact) + r"(-\d.*)?(?<!-tests)(?<!-sources)(?<!-javadoc)\.jar")
    return next((jar for jar in jars if pattern.fullmatch(os.path.basename(jar))), None)


def jar_resource(jars: List[str], artifact: str, resource: str) -> Optional[bytes]:
    jar = find_jar(jars, artifact)
    if jar is None:
        return None
    try:
        with zipfile.ZipFile(jar) as archive:
            return archive.read(resource) if resource in archive.namelist() else None
    except (OSError, zipfile.BadZipFile) as problem:
        raise ConfigurationError(f"{jar}: {problem}") from None


def _jar_properties(jars: List[str], artifact: str, resource: str) -> Dict[str, str]:
    data = jar_resource(jars, artifact, resource)
    return {name: value for name, value, _ in _entries(ElementTree.fromstring(data))} if data else {}
