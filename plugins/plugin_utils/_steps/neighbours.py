"""The files beside a suite that its commands name."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from .._model.errors import Refusal
from .._model.suite import MOST_FILE_BYTES

_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s;|&<>()`'"=,]+)""")


def words_of(commands: Iterable[str]) -> list[str]:
    """The words of the commands that could name files. As in bash, a word in quotes is no glob."""
    found = [word for command in commands for word in _WORD.findall(command)]
    return [glob.escape(single + double) + bare for single, double, bare in found]


def named_by(words: Iterable[str], suite: Path) -> dict[str, bytes]:
    """Reads the files that these words name.

    A word is a path below the suite's folder, or a glob. A folder brings all that it holds.
    """
    folder, files, size = suite.parent, {}, 0
    for word in dict.fromkeys(words):
        parts = PurePosixPath(word).parts
        if not parts or word[0] == "/" or ".." in parts or not parts[0].strip("*?.") or "**" in word or len(word) > 250:
            continue
        try:
            for match in sorted(folder.glob("/".join(parts))):
                if any(part.startswith(".") and part not in parts for part in match.relative_to(folder).parts):
                    continue
                for path in sorted(match.rglob("*")) if match.is_dir() else [match]:
                    name = str(path.relative_to(folder))
                    if path.is_file() and name not in files:
                        size += path.stat().st_size
                        if size > MOST_FILE_BYTES:
                            limit = f"{MOST_FILE_BYTES >> 20} MiB"
                            raise Refusal(f"{suite}:1: with {name}, the files that it names pass {limit}")
                        files[name] = path.read_bytes()
        except OSError as problem:
            raise Refusal(f"{suite}:1: cannot read {problem.filename}: {problem.strerror}") from None
    return files
