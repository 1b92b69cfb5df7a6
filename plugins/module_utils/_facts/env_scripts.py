"""Reads hadoop-env.sh and its like without running them, to compare hosts and to find edits that wait for a restart."""

import contextlib
import hashlib
import hmac
import os
import re
import shlex
from typing import Any, Dict, Iterator, List

from .._hadoop.masking import masked
from .._system.process import to_text
from . import jvm

# Each daemon's own script, and its variable of options under the name that wins and then the other.
_OF_ROLE = {
    "NameNode": ("", "HADOOP_NAMENODE_OPTS", "HDFS_NAMENODE_OPTS"),
    "SecondaryNameNode": ("", "HADOOP_SECONDARYNAMENODE_OPTS", "HDFS_SECONDARYNAMENODE_OPTS"),
    "JournalNode": ("", "HADOOP_JOURNALNODE_OPTS", "HDFS_JOURNALNODE_OPTS"),
    "DataNode": ("", "HADOOP_DATANODE_OPTS", "HDFS_DATANODE_OPTS"),
    "ResourceManager": ("yarn-env.sh", "YARN_RESOURCEMANAGER_OPTS"),
    "NodeManager": ("yarn-env.sh", "YARN_NODEMANAGER_OPTS"),
    "JobHistoryServer": ("mapred-env.sh", "HADOOP_JOB_HISTORYSERVER_OPTS", "MAPRED_HISTORYSERVER_OPTS"),
    "client": ("",),
}
_OWN_HEAP = {
    "ResourceManager": "YARN_RESOURCEMANAGER_HEAPSIZE",
    "NodeManager": "YARN_NODEMANAGER_HEAPSIZE",
    "JobHistoryServer": "HADOOP_JOB_HISTORYSERVER_HEAPSIZE",
}
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=(.*)", re.DOTALL)
_REFERENCE = re.compile(r"\$\{(\w+)\}|\$(\w+)")
_UNKNOWN = "$?"
_LIMIT = "ulimit -n"
Scripts = Dict[str, List[List[str]]]  # the words of each statement, by the script's path


def read(folder: str, role: str) -> Scripts:
    scripts = {}
    for name in filter(None, ("hadoop-env.sh", _OF_ROLE[role][0])):
        with contextlib.suppress(OSError), open(os.path.join(folder, name), "rb") as file:
            scripts[file.name] = list(_statements(to_text(file.read())))
    return scripts


def as_properties(scripts: Scripts, salt: str) -> Dict[str, str]:
    """What each script assigns to each variable. Its other lines may hold any secret, so they give one keyed hash."""
    properties: Dict[str, str] = {}
    for path, statements in scripts.items():
        for words in filter(_only_assigns, statements):
            for found in filter(None, map(_ASSIGNMENT.fullmatch, words)):
                name = f"{os.path.basename(path)}:{found.group(1)}"
                properties[name] = f"{properties.get(name, '')} {found.group(3)}"
        others = [words for words in statements if not _only_assigns(words)]
        if others:
            digest = hmac.new(salt.encode(), ascii(others).encode(), hashlib.sha256).hexdigest()
            properties[os.path.basename(path) + ":commands"] = "#" + digest[:8]
    return masked(properties, salt)


def not_loaded(scripts: Scripts, role: str, running: Dict[str, Any]) -> List[str]:
    """What scripts that changed after the daemon's start would surely give it, and it does not have."""
    own_script, *own_names = _OF_ROLE[role]
    common = ["YARN_OPTS", "HADOOP_OPTS"] if own_script == "yarn-env.sh" else ["HADOOP_OPTS"]
    is_old_yarn = own_script == "yarn-env.sh" and (running["release"] or "").startswith("2.")
    if is_old_yarn:  # it does not read hadoop-env.sh
        scripts = {path: statements for path, statements in scripts.items() if path.endswith(own_script)}
    edited = [os.path.basename(path) for path in scripts if os.stat(path).st_ctime > running["started"]]
    if not edited:
        return []
    values = _values([words for statements in scripts.values() for words in statements])
    text = " ".join(next(filter(None, map(values.get, names)), "") for names in (common, own_names))
    lacking = _lacking_options(text, running)
    if "$" not in text and "-Xmx" not in text:
        sizes = ["YARN_HEAPSIZE"] if is_old_yarn else ["HADOOP_HEAPSIZE_MAX", "HADOOP_HEAPSIZE"]
        lacking += _lacking_heap([_OWN_HEAP.get(role, ""), *sizes], values, running)
    lacking += _lacking_java(values.get("JAVA_HOME", ""), running) + _lacking_limit(values.get(_LIMIT, ""), running)
    return [f"{' or '.join(edited)} ({' '.join(dict.fromkeys(lacking))})"] if lacking else []


def _lacking_options(text: str, running: Dict[str, Any]) -> List[str]:
    plain = [word for word in re.sub(r"\S*(\$\(.*?\)|\$\{.*?\}|`.*?`)\S*", "", text).split() if word.startswith("-")]
    has = {_unquoted(word) for option in running["jvm_options"] for word in (option, *option.split())}
    wanted = [jvm.masked_option(_unquoted(word)) for word in plain if "$" not in word]
    return [word for word in wanted if word not in has and re.match("-[XD]|-javaagent", word)]


def _lacking_heap(names: List[str], values: Dict[str, str], running: Dict[str, Any]) -> List[str]:
    """The first of these variables that is set decides."""
    name = next((name for name in names if name in values), None)
    if name is None:
        return []
    size = jvm.given_heap_mb(["-Xmx" + values[name] + ("m" if values[name].isdigit() else "")])
    return [] if size in (None, running["heap_mb"]) else [f"{name}={values[name]}"]


def _lacking_java(java: str, running: Dict[str, Any]) -> List[str]:
    if not java.startswith("/") or "$" in java or not running["java_home"]:
        return []
    return [] if (running["java_home"] + "/").startswith(os.path.realpath(java) + "/") else [f"JAVA_HOME={java}"]


def _lacking_limit(limit: str, running: Dict[str, Any]) -> List[str]:
    """Only a lower one, since raising it may rightly have failed."""
    return [f"{_LIMIT} {limit}"] if limit.isdigit() and int(limit) < (running["open_files_limit"] or 0) else []


def _statements(text: str) -> Iterator[List[str]]:
    pending = ""
    for line in text.replace("\\\n", "").splitlines(True):
        pending += line
        with contextlib.suppress(ValueError):  # a quote is still open
            words, pending = [word.rstrip(";") for word in shlex.split(pending, comments=True)], ""
            if words:
                yield words


def _only_assigns(words: List[str]) -> bool:
    return all(map(_ASSIGNMENT.fullmatch, words)) or (
        words[0] == "export" and not re.search("[&|]", "".join(words[2:]))
    )


def _values(statements: List[List[str]]) -> Dict[str, str]:
    """Each variable's last value. What a condition or another file decides is unknown."""
    values: Dict[str, str] = {}
    depth = 0
    for words in statements:
        depth += words[0] in ("if", "case", "for", "while", "until") or words[-1] == "{"
        if {".", "source", "unset"} & set(words):
            values = dict.fromkeys(values, _UNKNOWN)
        if words[:-1] == _LIMIT.split():
            values[_LIMIT] = _UNKNOWN if depth else words[-1]
        for name, plus, value in (found.groups() for found in map(_ASSIGNMENT.fullmatch, words) if found):
            before = values.get(name, "")
            appends = plus or name in (a or b for a, b in _REFERENCE.findall(value))
            if depth or not _only_assigns(words):
                values[name] = f"{before if appends else ''} {_UNKNOWN}"
            else:
                values[name] = (before if plus else "") + _expanded(value, dict(values, **{name: before}))
        depth = max(0, depth - (words[-1] in ("fi", "esac", "done", "}")))
    return values


def _expanded(value: str, values: Dict[str, str]) -> str:
    return _REFERENCE.sub(lambda found: values.get(found.group(1) or found.group(2), _UNKNOWN), value)


def _unquoted(word: str) -> str:
    return re.sub(r"""["'\\]""", "", word)
