"""Tells suite files from the data, sources and expected output that lie among them, by their content."""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path

_FIRST_BYTES = 1 << 20
_NOT_SUITES = (".md", ".rst", ".adoc", ".html", ".log")  # they may quote one
_YAML_KEYS = (re.compile(r"""^ ?["']?tests["']? *:""", re.MULTILINE), re.compile(r"""[\s{,]["']?steps["']? *:"""))
_JSON_KEYS = (re.compile(r"""\A\s*(?:---\s*)?\{(?s:.*?)\btests["']? *: *\["""), _YAML_KEYS[1])
_XML_TAGS = (re.compile(r"\A\s*<"), re.compile(r"<bigtop-itest-suite-test[\s>]|<test-commands[\s>]"))


def suite_files_in(folder: Path) -> Iterator[Path]:
    """Follows links, but passes over what is hidden and over an editor's backups."""
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = [n for n in sorted(folders) if n[0] != "." and os.path.realpath(Path(parent, n)) not in seen]
        paths = [Path(parent, name) for name in sorted(names) if name[0] not in ".#" and name[-1] != "~"]
        yield from filter(_looks_like_a_suite, paths)


def _looks_like_a_suite(path: Path) -> bool:
    try:
        if path.suffix.lower() in _NOT_SUITES or not path.is_file():
            return False
        with path.open("rb") as file:
            content = file.read(_FIRST_BYTES)
    except OSError:
        return path.suffix.lower() in (".yml", ".yaml", ".xml")
    is_utf_16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_utf_16 else "utf-8-sig", "replace")
    if "\0" in text or text.startswith("#!") or _is_report(text):
        return False
    return any(all(sign.search(text) for sign in signs) for signs in (_YAML_KEYS, _JSON_KEYS, _XML_TAGS))


def _is_report(text: str) -> bool:
    return text.startswith("{") and '"verdict":' in text
