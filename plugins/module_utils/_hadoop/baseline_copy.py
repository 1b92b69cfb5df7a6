"""The copy of a baseline in the client account's home, which outlasts both the controller and HDFS.

It has a name for each of the NameNodes' addresses, so that it is still found after one was added or replaced.
Its modification time is when the baseline was taken.
"""

import contextlib
import os
import pwd
import socket
import tempfile
from typing import Any, Dict, List
from urllib.parse import quote

from . import addresses
from .configuration import Configuration

FOLDER = ".local/state/clustersmoke/copies"  # roles/remove/files/dismantle knows it too


def find(conf: Configuration) -> Dict[str, Any]:
    """The names that a copy has or would have, the path of the newest that exists, and when that was taken."""
    names = sorted({_name(each) for each in addresses.namenodes(conf) if addresses.is_default(conf, each)})
    taken, path = max(
        ((os.stat(each).st_mtime, each) for each in filter(os.path.isfile, paths(names))), default=(0, "")
    )
    return {"names": names, "path": path, "taken": taken}


def paths(names: List[str]) -> List[str]:
    return [os.path.join(_folder(), os.path.basename(name)) for name in names]


def write(names: List[str], content: bytes, taken: float) -> None:
    """Raises FileExistsError rather than replace another baseline's copy."""
    os.makedirs(_folder(), 0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=_folder(), prefix=".") as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        os.utime(draft.name, (taken, taken))
        for path in paths(names):
            if not (os.path.exists(path) and abs(os.stat(path).st_mtime - taken) < 1):  # hosts can share a home
                os.link(draft.name, path)


def remove(names: List[str]) -> None:
    """Also under the names of NameNodes that the cluster no longer has."""
    own = list(filter(os.path.isfile, paths(names)))
    every = paths(os.listdir(_folder())) if own else []
    for path in [each for each in every if any(os.path.samefile(each, other) for other in own)]:
        os.remove(path)
    with contextlib.suppress(OSError):
        os.rmdir(_folder())


def _folder() -> str:
    try:
        return os.path.join(pwd.getpwuid(os.geteuid()).pw_dir, FOLDER)
    except KeyError:  # as in a container with an arbitrary user id
        return os.path.join(os.path.expanduser("~"), FOLDER)


def _name(namenode: addresses.Master) -> str:
    """Machines can share a home, and each has its own `localhost`."""
    machine = "@" + socket.gethostname() if namenode.host.startswith(("localhost", "127.")) else ""
    return quote(f"{namenode.host.lower()}_{namenode.rpc_port}{machine}.json", "@")
