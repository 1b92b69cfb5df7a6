"""A run's scratch folder in the cluster's file system, and where its local one goes."""

import posixpath
import re
import tempfile
from typing import List, Optional
from urllib.parse import urlsplit

from .._system.process import Output, run_once
from .discovery import Client

SECONDS = 40
_PRIVATE = "-Dfs.permissions.umask-mode=077"


def local_parent(client: Optional[Client]) -> str:
    """Hadoop splits options at blanks and reads local paths as URIs, so it cannot work below every folder."""
    usual = tempfile.gettempdir()
    return usual if client is None or re.fullmatch(r"[\w./@+-]+", usual, re.ASCII) else "/tmp"


def is_local(client: Client) -> bool:
    return urlsplit(client.default_fs).scheme == "file" or client.default_fs in ("local", "/")


def create(client: Client, root: str, folders: List[str]) -> Output:
    """Only `root` names its file system. If Hadoop's real default is another, `folders` have no parent there."""
    default_fs = urlsplit(client.default_fs)
    qualified = f"{default_fs.scheme}://{default_fs.netloc}{root}" if default_fs.scheme else root
    return add(client, [qualified, *folders])


def add(client: Client, folders: List[str]) -> Output:
    return run_once(["hadoop", "fs", _PRIVATE, "-mkdir", *folders], client.environment, SECONDS + len(folders) / 20)


def remove(client: Client, folders: List[str]) -> Output:
    patterns = [re.sub(r"[][{}*?\\]", r"\\\g<0>", posixpath.normpath(folder)) for folder in folders]
    command = ["hadoop", "fs", "-rm", "-r", "-f", "-skipTrash", *patterns]
    output = run_once(command, client.environment, SECONDS)
    if "Permission denied" in output.stderr:  # a test has closed a folder of its own
        run_once(["hadoop", "fs", "-chmod", "-R", "u+rwx", *patterns], client.environment, SECONDS)
        output = run_once(command, client.environment, SECONDS)
    return output
