"""The table of settings that protect a cluster or its data. The screen keeps its order."""

import fnmatch
import functools
import re
from collections.abc import Callable
from typing import NamedTuple


class Direction(NamedTuple):
    """Which change of a value is for the weaker."""

    words: str
    holds: Callable[[str, str], bool]  # of the values before and after


class Guard(NamedTuple):
    name: str  # `*` is a wildcard
    weaker: Direction
    roles: tuple[str, ...]  # those that act on it
    default: str | None  # None if releases differ
    why: str
    old_names: tuple[str, ...] = ()
    needs: str = ""  # the switch without which it protected nothing
    is_overridden: bool = False  # a client's value counts only while the NameNode has the default


def _is_on(value: str) -> bool:
    return value.lower() == "true"


def _amount(value: str) -> float | None:
    found = re.fullmatch(r"(\d+(?:\.\d*)?)([kmgtp]?)f?", value.lower())
    return float(found[1]) * 1024 ** " kmgtp".index(found[2] or " ") if found else None


def _is_lower(before: str, after: str) -> bool:
    old, new = _amount(before), _amount(after or "0")
    return old is not None and new is not None and new < old


def _entries(value: str) -> set[str]:
    return {entry.strip().rstrip("/") or "/" for entry in value.split(",") if entry.strip()}


def is_open(acl: str) -> bool:
    """An ACL is users, a space and groups, and either may be everyone."""
    return "*" in map(str.strip, acl.split(" ", 1))


def _umask(value: str) -> int:
    """The bits that it takes away. A symbolic one names those that it leaves."""
    if re.fullmatch("[0-7]+", value):
        return int(value, 8)
    left = 0
    for whom, rights in re.findall("([ugoa]*)[=+]([rwx]*)", value):
        left |= sum(
            1 << 8 - 3 * "ugo".index(one) - "rwx".index(right)
            for one in set(whom.replace("a", "ugo") or "ugo")
            for right in set(rights)
        )
    return 0o777 & ~left


def _toward(*ranks: str) -> Direction:
    """`ranks` goes from the weakest up. A list is as weak as its weakest entry. Any other value is the strongest."""
    known = [each.lower() for each in ranks]

    def ranks_of(value: str) -> list[int]:
        names = [entry.rpartition(".")[2].lower() for entry in _entries(value)] or ["not set"]
        return [known.index(name) if name in known else len(known) for name in names]

    def holds(before: str, after: str) -> bool:
        return min(ranks_of(after)) < min(*ranks_of(before), len(known) - 1)

    return Direction(" < ".join(ranks), holds)


_OFF = Direction("switched off", lambda before, after: _is_on(before) and not _is_on(after))
_ON = Direction("switched on", lambda before, after: _is_on(after) and not _is_on(before))
_LOWER = Direction("lower", _is_lower)
_FEWER = Direction("fewer entries", lambda before, after: len(_entries(after)) < len(_entries(before)))
_LOSS = Direction("an entry is lost", lambda before, after: bool(_entries(before) - _entries(after)))
_UNSET = Direction("no longer set", lambda before, after: bool(before) and not after)
_OPENED = Direction("opened to `*`", lambda before, after: is_open(after) and not is_open(before))
_WIDER = Direction("takes less away", lambda before, after: bool(_umask(before) & ~_umask(after)))
_UNFILTERED = Direction(
    "no authentication filter", lambda old, new: "Authentication" in old and "Authentication" not in new
)
_WEB = _toward("HTTP_ONLY", "HTTP_AND_HTTPS", "HTTPS_ONLY")
_LOGIN = _toward("simple", "kerberos")

_NN, _DN, _RM, _NM, _JHS, _CLIENT = (
    ("NameNode",),
    ("DataNode",),
    ("ResourceManager",),
    ("NodeManager",),
    ("JobHistoryServer",),
    ("client",),
)
_HDFS = (*_NN, *_DN, "SecondaryNameNode", "JournalNode")
_DAEMONS = _HDFS + _RM + _NM + _JHS
_REPLACE = "dfs.client.block.write.replace-datanode-on-failure"

# fmt: off
GUARDS = (
    Guard("dfs.permissions.enabled", _OFF, _NN, "true", "anyone can read and write any file", ("dfs.permissions",)),
    Guard("dfs.namenode.acls.enabled", _OFF, _NN, None, "ACLs cannot be read or set"),
    Guard("dfs.namenode.xattrs.enabled", _OFF, _NN, "true", "extended attributes cannot be read or set"),
    Guard("dfs.namenode.inode.attributes.provider.class", _UNSET, _NN, "",
          "the policies of Ranger or Sentry no longer apply"),
    Guard("fs.permissions.umask-mode", _WIDER, _CLIENT, "022", "new files are open to more users", ("dfs.umaskmode",)),
    Guard("dfs.datanode.data.dir.perm", Direction("more rights", lambda old, new: _WIDER.holds(new, old)), _DN, "700",
          "local accounts can reach the block files"),
    Guard("dfs.cluster.administrators", _OPENED, _HDFS, "", "anyone can use the administrators' web pages"),
    Guard("dfs.hosts", _UNSET, _NN, "", "any machine can join as a DataNode"),
    Guard("hadoop.security.authentication", _LOGIN, _DAEMONS, "simple", "anyone can act under any name"),
    Guard("hadoop.security.authorization", _OFF, _DAEMONS, "false", "hadoop-policy.xml no longer applies"),
    Guard("hadoop.security.instrumentation.requires.admin", _OFF, _DAEMONS, "false",
          "anyone can read the daemons' state"),
    Guard("hadoop.http.authentication.type", _LOGIN, _DAEMONS, "simple", "the web interfaces take any name"),
    Guard("hadoop.http.filter.initializers", _UNFILTERED, _HDFS, "org.apache.hadoop.http.lib.StaticUserWebFilter",
          "the web interfaces need no login"),
    Guard("hadoop.http.authentication.simple.anonymous.allowed", _ON, _DAEMONS, "true",
          "the web interfaces need no name"),
    Guard("hadoop.proxyuser.*", _OPENED, _NN + _RM, None, "that account can impersonate without this limit"),
    Guard("ipc.client.fallback-to-simple-auth-allowed", _ON, _CLIENT, "false",
          "the client trusts a server that does not authenticate"),
    Guard("dfs.block.access.token.enable", _OFF, _NN + _DN, "false", "DataNodes give blocks to anyone"),
    Guard("hadoop.rpc.protection", _toward("authentication", "integrity", "privacy"), _DAEMONS, "authentication",
          "calls are less protected on the network"),
    Guard("dfs.data.transfer.protection", _toward("not set", "authentication", "integrity", "privacy"), _DN, "",
          "blocks are less protected on the network"),
    Guard("dfs.encrypt.data.transfer", _OFF, _NN + _DN, "false", "blocks cross the network unencrypted"),
    Guard("hadoop.security.key.provider.path", _UNSET, _NN, "", "encryption zones have no keys",
          ("dfs.encryption.key.provider.uri",)),
    Guard("dfs.http.policy", _WEB, _HDFS, "HTTP_ONLY", "HDFS serves plain HTTP"),
    Guard("yarn.http.policy", _WEB, _RM + _NM, "HTTP_ONLY", "YARN serves plain HTTP"),
    Guard("mapreduce.jobhistory.http.policy", _WEB, _JHS, "HTTP_ONLY", "the job history is served over plain HTTP"),
    Guard("mapreduce.shuffle.ssl.enabled", _OFF, _NM, "false", "the shuffle is unencrypted"),
    Guard("mapreduce.job.encrypted-intermediate-data", _OFF, _CLIENT, "false", "tasks spill unencrypted"),
    Guard("mapreduce.cluster.acls.enabled", _OFF, _JHS + _CLIENT, "false", "anyone can view and change any job",
          ("mapred.acls.enabled",)),
    Guard("yarn.acl.enable", _OFF, _RM, "false", "anyone can use any queue and kill any application"),
    Guard("yarn.admin.acl", _OPENED, _RM, "*", "anyone administers YARN", needs="yarn.acl.enable"),
    Guard("yarn.scheduler.capacity.root*.acl_submit_applications", _OPENED, _RM, "", "the queue is open to anyone",
          needs="yarn.acl.enable"),
    Guard("yarn.scheduler.capacity.root*.acl_administer_queue", _OPENED, _RM, "", "anyone administers the queue",
          needs="yarn.acl.enable"),
    Guard("root*.acl*Apps", _OPENED, _RM, "", "the queue is open to anyone", needs="yarn.acl.enable"),
    Guard("yarn.authorization-provider", _UNSET, _RM, "", "the policies of Ranger no longer apply"),
    Guard("yarn.nodemanager.container-executor.class", _toward("DefaultContainerExecutor", "LinuxContainerExecutor"),
          _NM, "org.apache.hadoop.yarn.server.nodemanager.DefaultContainerExecutor",
          "containers run under the NodeManager's own account"),

    Guard("dfs.replication", _LOWER, _CLIENT + _NN + _DN, "3", "new files get fewer replicas"),
    Guard("dfs.namenode.replication.min", _LOWER, _NN, "1", "a write succeeds with fewer replicas",
          ("dfs.replication.min",)),
    Guard("dfs.namenode.maintenance.replication.min", _LOWER, _NN, "1", "maintenance leaves fewer replicas"),
    Guard("fs.trash.interval", _LOWER, _CLIENT + _NN, "0", "deleted files are gone sooner", is_overridden=True),
    Guard("fs.protected.directories", _LOSS, _NN, "", "a folder can be deleted with its content"),
    Guard("dfs.datanode.du.reserved", _LOWER, _DN, "0", "HDFS can fill more of each disk"),
    Guard("dfs.datanode.du.reserved.*", _LOWER, _DN, None, "HDFS can fill more of each disk"),
    Guard("dfs.namenode.resource.du.reserved", _LOWER, _NN, "104857600", "the NameNode writes on a fuller disk"),
    Guard("dfs.namenode.name.dir", _FEWER, _NN, "file://${hadoop.tmp.dir}/dfs/name", "the image has fewer copies",
          ("dfs.name.dir",)),
    Guard("dfs.namenode.edits.dir", _FEWER, _NN, "${dfs.namenode.name.dir}", "the edits have fewer copies",
          ("dfs.name.edits.dir",)),
    Guard("dfs.namenode.checkpoint.dir", _FEWER, ("SecondaryNameNode",), "file://${hadoop.tmp.dir}/dfs/namesecondary",
          "checkpoints have fewer copies", ("fs.checkpoint.dir",)),
    Guard("dfs.namenode.num.checkpoints.retained", _LOWER, _NN, "2", "fewer old images are kept"),
    Guard("dfs.namenode.safemode.threshold-pct", _LOWER, _NN, "0.999f", "HDFS opens with more blocks missing",
          ("dfs.safemode.threshold.pct",)),
    Guard("dfs.checksum.type", _toward("NULL", "CRC32"), _CLIENT, "CRC32C", "new files have no checksums"),
    Guard("dfs.client.read.shortcircuit.skip.checksum", _ON, _CLIENT, "false", "local reads miss damaged data"),
    Guard("io.skip.checksum.errors", _ON, _CLIENT, "false", "damaged records are silently skipped"),
    Guard(f"{_REPLACE}.enable", _OFF, _CLIENT, "true", "a write goes on with fewer replicas"),
    Guard(f"{_REPLACE}.policy", _toward("NEVER", "DEFAULT"), _CLIENT, "DEFAULT", "a write goes on with fewer replicas"),
)
# fmt: on
_CURRENT_NAMES = {old: guard.name for guard in GUARDS for old in guard.old_names}


@functools.cache
def of(name: str, role: str) -> Guard | None:
    return next((each for each in GUARDS if role in each.roles and fnmatch.fnmatchcase(name, each.name)), None)


def with_current_names(properties: dict[str, str]) -> dict[str, str]:
    if _CURRENT_NAMES.keys().isdisjoint(properties):
        return properties
    return {_CURRENT_NAMES.get(name, name): value for name, value in properties.items()}
