"""Decides by allow-list whether a CLI command only reads, or writes only inside the run's scratch folders."""

import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from .placeholders import fill

READ, WALK, WRITE = "read", "walk", "write"  # to walk is to read a whole tree

# Commands are judged with these in place of the real values. No suite can spell them.
_NAMENODE, _SCRATCH, _LOCAL, _USER = (secrets.token_hex(8) for _ in range(4))
_STAND_INS = {
    "NAMENODE": f"hdfs://{_NAMENODE}",
    "SMOKE_HDFS_DIR": f"/{_SCRATCH}",
    "DATA": f"file:/{_LOCAL}",
    "USER": _USER,
}
_GENERIC_OPTION = re.compile(r"--?(D|fs|conf|jt|libjars|files|archives|tokenCacheFile)")


class Usage(NamedTuple):
    access: str = READ  # of its operands; of all but the last, when there is a `target`
    flags: str = ""
    valued_flags: str = ""
    leading: int = 0  # operands that are not paths
    target: bool = False
    local: str = ""  # which side is on the local disk: "sources" or "target"


_PUT = Usage(WALK, "-f -p -l -d", "-t -q", target=True, local="sources")
_GET = Usage(WALK, "-f -p -crc -ignoreCrc", "-t -q", target=True, local="target")
_OWNER = Usage(WRITE, "-R", leading=1)
_FS_SHELL = {
    "-ls": Usage(READ, "-C -d -h -q -R -t -S -r -u -e"),
    "-lsr": Usage(WALK),
    "-cat": Usage(READ, "-ignoreCrc"),
    "-text": Usage(READ, "-ignoreCrc"),
    "-head": Usage(),
    "-tail": Usage(),
    "-checksum": Usage(READ, "-v"),
    "-stat": Usage(),
    "-test": Usage(READ, "-d -e -f -s -w -r -z"),
    "-df": Usage(READ, "-h"),
    "-du": Usage(WALK, "-s -h -v -x"),
    "-dus": Usage(WALK),
    "-count": Usage(WALK, "-q -h -v -t -u -x -e -s"),
    "-find": Usage(WALK),
    "-getfacl": Usage(READ, "-R"),
    "-getfattr": Usage(READ, "-R -d"),
    "-mkdir": Usage(WRITE, "-p"),
    "-touchz": Usage(WRITE),
    "-touch": Usage(WRITE, "-a -m -c", "-t"),
    "-rm": Usage(WRITE, "-f -r -R -skipTrash"),
    "-rmr": Usage(WRITE, "-skipTrash"),
    "-rmdir": Usage(WRITE, "--ignore-fail-on-non-empty"),
    "-mv": Usage(WRITE),
    "-concat": Usage(WRITE),
    "-chmod": _OWNER,
    "-chown": _OWNER,
    "-chgrp": _OWNER,
    "-setrep": Usage(WRITE, "-R -w", leading=1),
    "-truncate": Usage(WRITE, "-w", leading=1),
    "-setfacl": Usage(WRITE, "-R -b -k -m -x --set"),
    "-setfattr": Usage(WRITE, "", "-n -v -x"),
    "-cp": Usage(WALK, "-f -p -d", "-t -q", target=True),
    "-put": _PUT,
    "-copyFromLocal": _PUT,
    "-moveFromLocal": _PUT._replace(access=WRITE),
    "-appendToFile": Usage(WALK, "-n", target=True, local="sources"),
    "-get": _GET,
    "-copyToLocal": _GET,
    "-getmerge": Usage(WALK, "-nl -skip-empty-file", target=True, local="target"),
}
_DFS_ADMIN = {
    "-setQuota": Usage(WRITE, leading=1),
    "-setSpaceQuota": Usage(WRITE, leading=1),
    "-clrQuota": Usage(WRITE),
    "-clrSpaceQuota": Usage(WRITE),
}
_USAGES = {"FsShell": _FS_SHELL, "DFSAdmin": _DFS_ADMIN}
_ONLY_TELL = {
    "DFSAdmin": ("-report", "-printTopology"),
    "ECAdmin": ("-listPolicies", "-listCodecs", "-getPolicy"),
    "CacheAdmin": ("-listPools", "-listDirectives"),
    "CryptoAdmin": ("-listZones",),
}


def objection(tool: str, templates: Sequence[str], cluster_is_disposable: bool) -> str:
    """Why the command must not run, or nothing. Other file systems are protected even from a disposable cluster."""
    words = [fill(template, _STAND_INS) for template in templates]
    if words[:2] == ["-fs", _STAND_INS["NAMENODE"]]:
        del words[:2]
    if not words:
        return ""
    name, *rest = words
    if _GENERIC_OPTION.match(name) or name.startswith("--"):
        return "it sets another file system or configuration"
    if name in ("-help", "-usage", *_ONLY_TELL.get(tool, ())) or words == ["-safemode", "get"]:
        return ""
    usage = _USAGES.get(tool, {}).get(name)
    flags, operands = _split(usage or Usage(), rest)
    if usage is None or not set(flags) <= {*usage.flags.split(), *usage.valued_flags.split()}:
        # Without a usage, no argument can be told from a path. So each is taken for one that is written.
        uses_local_disk = name == "-moveToLocal" or (usage is not None and usage.local)
        if cluster_is_disposable and not uses_local_disk and not any(map(_is_elsewhere, rest)):
            return ""
        return "it is not known to be harmless"
    for path, access, is_local in _accesses(name, usage, flags, operands):
        if is_local and access != WRITE and cluster_is_disposable:
            continue
        if problem := _local_objection(path) if is_local else _hdfs_objection(path, access, cluster_is_disposable):
            return problem
    return ""


def _split(usage: Usage, words: list[str]) -> tuple[list[str], list[str]]:
    """Splits a command's words into flags and operands. As in Hadoop, flags end at the first operand."""
    flags, position = [], 0
    while position < len(words) and words[position].startswith("-") and words[position] != "-":
        flags.append(words[position])
        position += 2 if words[position] in usage.valued_flags.split() else 1
    return flags, words[position:]


def _accesses(name: str, usage: Usage, flags: list[str], operands: list[str]) -> list[tuple[str, str, bool]]:
    has_acl = name == "-setfacl" and {"-m", "-x", "--set"} & set(flags)
    has_format = name == "-stat" and operands and "%" in operands[0]
    paths = operands[usage.leading + bool(has_acl or has_format) :]
    access = WALK if usage.access == READ and "-R" in flags else usage.access
    target = [(paths.pop(), WRITE, usage.local == "target")] if usage.target and len(paths) > 1 else []
    return [(path, access, usage.local == "sources") for path in paths] + target


def _is_elsewhere(word: str) -> bool:
    return bool(re.search(r"[a-zA-Z][\w+.-]*:/|^//", _without_own_namenode(word)))


def _without_own_namenode(path: str) -> str:
    return re.sub(rf"\Ahdfs:(//({_NAMENODE})?/*)?(?=/(?!/)|\Z)", "", path)


def _hdfs_objection(path: str, access: str, cluster_is_disposable: bool) -> str:
    if path.startswith(_STAND_INS["DATA"]):
        return _local_objection(path)
    if _is_elsewhere(path):
        return "it names another file system"
    if cluster_is_disposable:
        return ""
    own = _without_own_namenode(path) or "/"
    # Hadoop expands braces with a slash before it resolves the path, and drops backslashes after.
    if "\\" in own or ":" in own or re.search(r"\{.*(/|\.\.).*\}", own, re.DOTALL):
        return "its path cannot be resolved in advance"
    if _stays_in(_SCRATCH, own, depth_of_relative=2):
        return ""
    if access == WRITE:
        return "it writes outside the scratch folder"
    is_deep_glob = re.search(r"[*?\[{].*/.", own, re.DOTALL)
    return "it reads a whole tree outside the scratch folder" if access == WALK or is_deep_glob else ""


def _local_objection(path: str) -> str:
    own = path.removeprefix("file:")
    # Hadoop reads a local path as a URI, in which %2e is a dot and # ends the path.
    if re.search(r"[%#?\\:{]", own) or not _stays_in(_LOCAL, own, depth_of_relative=0):
        return "it uses the local disk outside the scratch folder"
    return ""


def _stays_in(root: str, path: str, depth_of_relative: int) -> bool:
    """Whether a path stays below `root` at every step. The real root is deeper than its stand-in, so `..` counts."""
    parts, depth = path.split("/"), depth_of_relative
    if path.startswith("/"):
        if parts[1] != root:
            return False
        parts, depth = parts[2:], 0
    for part in parts:
        depth += -1 if part == ".." else part not in ("", ".")
        if depth < 0:
            return False
    return True
