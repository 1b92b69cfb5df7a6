"""Picks the line of a failed command's output, or of YARN's diagnostics, that says why it failed."""

import re

from ...module_utils._system.process import Output
from .._model.text import one_line
from . import known_causes

_LOG_PREFIX = re.compile(r"^[\d/:,. -]{17,} (?:INFO|WARN|DEBUG|ERROR|FATAL) +(?:\[.*?\] )?\S+?:? ")
_NOISE = re.compile(r"^\s*(at |\.\.\. \d+ more|SLF4J|log4j:|WARNING:|Picked up )|NativeCodeLoader|^[A-Za-z ()-]+=\d+$")
_YARN_NOISE = re.compile(
    r"\s*($|Last \d+ bytes|Container exited|Container id: |Exit code: |For more detailed output"
    r"|Exception from container-launch\.$|\. Failing the application)"
)
_EXIT_OF_A_MASTER = re.compile(r"AM Container for \w+ exited with +exitCode: -?\d+$")
_YARN_FILLER = re.compile(
    r"\[\d{4}-[\d :.-]+\]|\[pid=\d+,containerID=\w+\] |^Failing this attempt\.Diagnostics: ", re.MULTILINE
)
_LONGEST_LINE = 300
_DENIED = re.compile(
    r"^(?!\s*at ).{0,500}(Permission denied|Insufficient permission|AccessDenied|AccessControl(?!ler)"
    r"|Authorization ?(Exception|failed)"
    r"|Authentication is not valid|NoAuth|[Nn]ot authorized|AuthFailed|AuthenticationException|PolicyViolationException"
    r"|SessionClosedRequireAuth|GSS initiate failed|Error validating the login|HTTP Response code: 40[13]).*",
    re.MULTILINE,
)
_OWN_TROUBLE = re.compile(r"^Error: (clustersmoke's own code broke|it cannot be tested): (.*)", re.MULTILINE)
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
    return tidy(_best(lines) or lines[-1]) if lines else ""


def diagnosis(diagnostics: str) -> str:
    """The decisive line of YARN's diagnostics, and two more.

    A container that failed to start has the end of its stderr in the diagnostics.
    """
    stderr = diagnostics.partition("bytes of stderr :")[2].partition("For more detailed output")[0]
    lines = telling_lines(stderr) or telling_lines(diagnostics)
    lines = [line for line in lines if not _EXIT_OF_A_MASTER.search(line)] or lines
    return "\n".join(map(tidy, list(dict.fromkeys(filter(None, [_best(lines), *lines])))[:3])) or "no diagnostics"


def telling_lines(text: str) -> list[str]:
    lines = _YARN_FILLER.sub("", text).splitlines()
    return [line.strip() for line in lines if not (_YARN_NOISE.match(line) or _NOISE.search(line))]


def _best(lines: list[str]) -> str:
    if known := known_causes.find("\n".join(lines)):
        return lines[known[1].string.count("\n", 0, known[1].start())]
    for pattern in _BEST_FIRST:
        if matching := [line for line in lines if pattern.search(line)]:
            return matching[-1] if pattern is _BEST_FIRST[0] else matching[0]
    return ""


def denial(output: Output) -> str:
    """The line that says that the account is not allowed, if there is one."""
    found = _DENIED.search((output.stderr + "\n" + output.stdout)[-200_000:])
    return tidy(found.group().strip()) if found else ""


def own_trouble(output: Output) -> str:
    """What the helper says where it is not the cluster that kept it from an answer, or else nothing."""
    if found := _OWN_TROUBLE.search(output.stderr):
        what = one_line(found[2], 300)
        return f"{found[1]} ({what}); please report that" if "broke" in found[1] else f"{found[1]}: {what}"
    return ""


def tidy(line: str) -> str:
    """A line without its time and packages. A long one keeps its known cause, or else its start and its end."""
    line = re.sub(r";? *For more details see: +\S+", "", _LOG_PREFIX.sub("", line))
    line = re.sub(r"\b(?:org\.apache\.hadoop|java)\.(?:[a-z0-9]+\.)+(?=\w+(Exception|Error)\b)", "", line)
    line = re.sub(r"DatanodeInfoWithStorage\[([^,\]]+),[^\]]*\]", r"\1", line)
    if len(line) <= _LONGEST_LINE:
        return line
    known = known_causes.find(line)
    start, end = known[1].span() if known else (0, 0)
    if end > _LONGEST_LINE // 2:
        return f"{'...' if start else ''}{line[start : max(end, start + _LONGEST_LINE)]}"
    return f"{line[: _LONGEST_LINE // 2]} ... {line[5 - _LONGEST_LINE // 2 :]}"
