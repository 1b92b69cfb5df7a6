"""Tells a counter that was never used from one whose name is misspelt: the user's code has the first one's name."""

import contextlib
import io
import os
import re
import zipfile
from typing import IO, Any, Dict, Iterator, List, Optional, Union

from .._system.process import to_bytes
from .records import Command
from .runner import Runner


def in_code(
    runner: Runner, command: Command, counted: Optional[List[Dict[str, Any]]], jars: List[str], commands: List[str]
) -> List[str]:
    """Those of the counters that the step's expectations name whose every word is in the jars, or in the commands."""
    words = {name: set(filter(None, re.split(r"[.$]", name))) for name in command.spec.get("counters", [])}
    used = {word for row in counted or [] for word in re.split(r"[.$]", f"{row['group']}.{row['name']}")}
    lacking = {
        word: re.compile(rb"(?<![A-Za-z_])%s(?!\w)" % re.escape(to_bytes(word)))
        for each in words.values()
        for word in each - used
    }
    for code in _code(runner, jars, commands) if lacking else ():
        lacking = {word: pattern for word, pattern in lacking.items() if not pattern.search(code)}
        if not lacking:
            break
    return [name for name, own in words.items() if own.isdisjoint(lacking)]


def _code(runner: Runner, jars: List[str], commands: List[str]) -> Iterator[bytes]:
    yield from map(to_bytes, commands)
    for name in runner.context.files if commands else ():
        with contextlib.suppress(OSError), open(os.path.join(runner.context.folder, name), "rb") as file:
            yield file.read()
    for path in jars:
        yield from _classes(path)


def _classes(source: Union[str, IO[bytes]]) -> Iterator[bytes]:
    with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(source) as jar:
        for name in jar.namelist():
            if name.endswith(".class"):
                yield jar.read(name)
            elif re.fullmatch(r"lib/[^/]+\.jar", name):
                yield from _classes(io.BytesIO(jar.read(name)))
