"""Reads the entries of a daemon's log, and makes them fit to leave the host."""

import re
from typing import Any, Dict, Iterable, List, NamedTuple, Optional

from .._hadoop.masking import MASK, without_credentials

_TIME = r"(\d\d(?:\d\d)?[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d)"
_ANY_HEADING = re.compile("\n" + _TIME)
_HEADING = re.compile("\n" + _TIME + r"\S* +(?:\[[^\n\]]*\] +)?(WARN|ERROR|FATAL) +")
# A site may send these to the daemon's own log.
_OF_REQUESTS = re.compile(r"(?:\[[^\]]*\] +)?\S*(?:audit|requests|datanode\.webhdfs|SecurityLogger)", re.IGNORECASE)
_EXCEPTION = re.compile(r"^(?:Caused by: )?(?:[\w$]+\.)+([\w$]*(?:Exception|Error)\b.*)", re.MULTILINE)
_OF_THE_JVM = re.compile(
    r"^(?:Unrecognized |Invalid \w+ heap|Error: |Error occurred during.*\n|Exception in thread \"main\""
    r"|#.*(?:memory|fatal)).*",
    re.MULTILINE,
)
_PASSWORD, _KEPT = "(?i)((?:password|passwd|passphrase|secret)", r"\1" + MASK
_PRIVATE = [
    (re.compile(r"""\?[^\s?"']*=[^\s"']*"""), "?" + MASK),
    (re.compile(r"(?i)\b(Negotiate|Bearer|Basic|Cookie:|hadoop\.auth=|Ident:) ?(?:\([^)]*\)|\S{8,})"), r"\1 " + MASK),
    (
        re.compile(_PASSWORD + r"""(?:[\\"']* ?[:=] ?| is (?!not\b|null\b|empty\b))[\\"']*)(?:(?<=")[^"\n]+|\S{4,})"""),
        _KEPT,
    ),
    (re.compile(r"(?i)(--[\w-]*(?:password|passwd|secret|token) +)\S+"), _KEPT),
    (re.compile(r"(?i)(<name>[^<]*(?:password|secret|key|token)[^<]*</name>\s*<value>)[^<]+"), _KEPT),
    # After these words, only what is no word, path or property's name.
    (re.compile(r"""(?i)((?:token|key)[\w.-]{0,80}[\\"']* ?[:=] ?[\\"']*)(?=[\w+/-]*\d)\w[\w+/-]{15,}=*"""), _KEPT),
    # As long as an encoded token, and as mixed.
    (re.compile(r"(?<![\w+-])(?=[\w+-]*[a-z])(?=[\w+-]*[A-Z])(?=[\w+-]*\d)[\w+-]{48,}=*"), MASK),
]
_PARTICULAR = re.compile(r"\S*(?:[\d/@=]|\w\.\w)\S*")
_SELF_PORTRAIT = re.compile(r"DataNode\{data=.*?xmitsInProgress=\d+\}:? ?")  # it lists every disk, before the message
_LONGEST_LINE, _LONGEST_ENTRY = 2000, 20_000
_MOST_SIGNATURES, _MOST_ERRORS = 200, 5000


class Entry(NamedTuple):
    time: str  # as the log gives it
    level: str
    text: str
    is_of_last_start: bool

    @property
    def line(self) -> str:
        """The root cause, and then what the daemon said of it."""
        heading, _, rest = self.text.partition("\n")
        causes = _EXCEPTION.findall(rest)
        return (f"{shown(causes[-1])[:600]} ({shown(heading)[:300]})" if causes else shown(heading)[:600]).strip()


def entries(log: str) -> List[Entry]:
    """Those of WARN and above."""
    log = "\n" + log
    started, found = log.rfind("STARTUP_MSG: Starting"), []
    for heading in _HEADING.finditer(log):
        after = _ANY_HEADING.search(log, heading.end(), heading.end() + _LONGEST_ENTRY)
        text = log[heading.end() : after.start() if after else heading.end() + _LONGEST_ENTRY]
        if not _OF_REQUESTS.match(text):
            text = _SELF_PORTRAIT.sub("", text).rstrip()
            found.append(Entry(heading.group(1), heading.group(2), text, heading.start() > started))
    return found


def shown(text: str) -> str:
    """Text without URLs' queries, tokens and passwords."""
    # A secret that is cut in two would not be recognised.
    lines = (
        line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE].rpartition(" ")[0] for line in text.split("\n")
    )
    text = "\n".join(lines)
    for pattern, replacement in _PRIVATE:
        text = pattern.sub(replacement, text)
    return without_credentials(text)


def signature(entry: Entry) -> str:
    """What errors of one kind share: the logger's class, the words without particulars, and the root cause's class."""
    heading, _, rest = entry.text.partition("\n")
    logger, _, message = re.sub(r"^\[[^\]]*\] +", "", shown(heading)[:600]).partition(" ")
    words = re.sub(r"#(?:\W*#)*", "#", _PARTICULAR.sub("#", message))[:120]
    cause = [each.partition(":")[0] for each in _EXCEPTION.findall(rest)[-1:]]
    return " ".join([logger.rstrip(":").rpartition(".")[2], words, *cause]).strip()


def errors(found: Iterable[Entry]) -> List[Dict[str, Any]]:
    """Each kind of error, the latest last. One of the last start has its first time and line there."""
    kinds: Dict[str, Dict[str, Any]] = {}
    for entry in [each for each in found if each.level != "WARN"][-_MOST_ERRORS:]:
        key = signature(entry)
        kind = kinds[key] = kinds.pop(key, {"signature": key, "first": "", "line": ""})
        if entry.is_of_last_start and not kind["first"]:
            kind.update(first=entry.time, line=entry.line)
    return list(kinds.values())[-_MOST_SIGNATURES:]


def ending(log: str, output: str) -> Dict[str, Any]:
    """How a daemon's last start ended: the `time` and `line` of its fatal entry, and the lines `before` that.

    `output` is what its JVM printed. `line` is empty if nothing was fatal, and `time` is then that of the log's end.
    """
    last = [each for each in entries(log) if each.is_of_last_start]
    headings = list(_ANY_HEADING.finditer("\n" + log[-_LONGEST_ENTRY * 5 :]))
    end = log[-_LONGEST_ENTRY * 5 :][headings[-1].start() :] if headings else log[-_LONGEST_ENTRY:]
    # A JVM that cannot start logs nothing, so the entries are then those of the start before.
    of_jvm = _OF_THE_JVM.search(end) or _OF_THE_JVM.search(output)
    if of_jvm:
        return {"time": "", "line": shown(" ".join(of_jvm.group().split())), "before": []}
    fatal = _fatal(last, has_shut_down="SHUTDOWN_MSG" in log[max(0, log.rfind("STARTUP_MSG: Starting")) :])
    if fatal is None:
        return {"time": headings[-1].group(1) if headings else "", "line": "", "before": []}
    before = [] if "RECEIVED SIGNAL" in fatal.text else last[: last.index(fatal)][-10:]
    return {"time": fatal.time, "line": fatal.line, "before": [each.line for each in before]}


def _fatal(found: List[Entry], has_shut_down: bool) -> Optional[Entry]:
    """A signal counts before the errors that stopping makes. An error counts only if the daemon shut down."""
    signals = [each for each in found if "RECEIVED SIGNAL" in each.text]
    fatal = [each for each in found if each.level == "FATAL"]
    errors = [each for each in found if each.level == "ERROR" and has_shut_down]
    with_cause = [each for each in errors[-3:] if _EXCEPTION.search(each.text)]
    return next(iter(signals[:1] + fatal[-1:] + with_cause[-1:] + errors[-1:]), None)
