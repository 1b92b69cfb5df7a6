"""Tells a counter that was never used from one whose name is misspelt: the user's code has the first one's name."""

import contextlib
import io
import os
import re
import zipfile
from typing import IO, Any, Dict, Iterator, List, Optional, Set, Tuple, Union

from .._system.process import to_bytes
from .records import Command
from .runner import Runner

Code = Iterator[Tuple[List[str], bytes]]  # the words of a class's name, and its bytes


def in_code(
    runner: Runner, command: Command, counted: Optional[List[Dict[str, Any]]], jars: List[str], commands: List[str]
) -> List[str]:
    """Of the unused counters that the step's expectations name, those that the jars or the commands have.

    An enum's constant counts. So does a name whose every word is in the code, unless it is a used counter's under
    another group, or a group's.
    """
    used = [_words(f"{row['group']}.{row['name']}") for row in counted or []]
    names = {name: _words(name) for name in command.spec.get("counters", [])}
    unused = {name: words for name, words in names.items() if words and not any(_ends(each, words) for each in used)}
    wanted = {
        word: re.compile(rb"(?<![A-Za-z_])%s(?!\w)" % re.escape(to_bytes(word)))
        for each in unused.values()
        for word in each
    }
    found: Set[str] = set()
    constants: Set[str] = set()
    for class_name, code in _code(runner, jars, commands) if unused else ():
        here = {word for word, pattern in wanted.items() if pattern.search(code)}
        found |= here
        constants |= {
            name for name, words in unused.items() if words[-1] in here and words[:-1] and _ends(class_name, words[:-1])
        }
    taken = {word for each in used for word in each[-2:]}
    return [
        name for name, words in unused.items() if name in constants or (found >= set(words) and words[-1] not in taken)
    ]


def _words(name: str) -> List[str]:
    return list(filter(None, re.split(r"[./$]", name)))


def _ends(words: List[str], end: List[str]) -> bool:
    return words[-len(end) :] == end


def _code(runner: Runner, jars: List[str], commands: List[str]) -> Code:
    yield from (([], to_bytes(each)) for each in commands)
    for name in runner.context.files if commands else ():
        with contextlib.suppress(OSError), open(os.path.join(runner.context.folder, name), "rb") as file:
            yield [], file.read()
    for path in jars:
        yield from _classes(path)


def _classes(source: Union[str, IO[bytes]]) -> Code:
    with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(source) as jar:
        for name in jar.namelist():
            if name.endswith(".class"):
                yield _words(name)[:-1], jar.read(name)
            elif re.fullmatch(r"lib/[^/]+\.jar", name):
                yield from _classes(io.BytesIO(jar.read(name)))
