"""Picks the line of a failed command's output that says why it failed."""

import re

from ...module_utils._system.process import Output
from .._model.text import shorten

_LOG_PREFIX = re.compile(r"^[\d/:,. -]{17,} (?:INFO|WARN|DEBUG|ERROR|FATAL) +(?:\[.*?\] )?\S+?:? ")
_NOISE = re.compile(r"^\s*(at |\.\.\. \d+ more|SLF4J|log4j:|WARNING:|Picked up )|NativeCodeLoader|^[A-Za-z ()-]+=\d+$")
_DENIED = re.compile(
    r"^.{0,500}(Permission denied|Insufficient permission|AccessDenied|AccessControl|Authorization ?(Exception|failed)"
    r"|Authentication is not valid|NoAuth|[Nn]ot authorized).*",
    re.MULTILINE,
)
_BEST_FIRST = [
    re.compile(pattern)
    for pattern in (
        r"^Caused by: \S+: ",
        r"^(Error: |Exception in thread )|^[\w.$]+(Exception|Error): ",
        r"failed with state|Job failed|Error Launching job",
        r"^-?[a-zA-Z]+: ",
        r" (ERROR|FATAL) ",
    )
]


def decisive_line(output: Output) -> str:
    lines = [line.strip() for line in (output.stderr or output.stdout)[-200_000:].splitlines() if line.strip()]
    lines = [line for line in lines if not _NOISE.search(line)]
    for pattern in _BEST_FIRST:
        if matching := [line for line in lines if pattern.search(line)]:
            return tidy(matching[-1] if pattern is _BEST_FIRST[0] else matching[0])
    return tidy(lines[-1]) if lines else ""


def denial(output: Output) -> str:
    """The line that says that the account is not allowed, if there is one."""
    found = _DENIED.search((output.stderr + "\n" + output.stdout)[-200_000:])
    return tidy(found.group().strip()) if found else ""


def tidy(line: str) -> str:
    line = re.sub(r";? *For more details see: +\S+", "", _LOG_PREFIX.sub("", line))
    return shorten(re.sub(r"\b(?:org\.apache\.hadoop|java)\.(?:[a-z0-9]+\.)+(?=\w+(Exception|Error)\b)", "", line), 300)
