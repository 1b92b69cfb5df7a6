"""Whether an account's jobs have a staging folder."""

import posixpath
from typing import Dict, Tuple
from urllib.parse import urlsplit

from . import applications, scratch
from .discovery import Client
from .helper import Helper, HelperError


def examine(client: Client, helper: Helper, root: str) -> Tuple[Dict[str, str], str]:
    """Returns the properties that the run's jobs need, and the problem that keeps them from staging, if any.

    Where jobs stage in their user's home, an account without one stages in the run's `root`. A shared folder that is
    closed would stop other users too, so that is not worked around.
    """
    top = urlsplit(applications.staging_root(client))
    paths = [f"{top.path}/{client.user}/.staging"]
    while paths[-1].strip("/"):
        paths.append(posixpath.dirname(paths[-1]))
    try:
        home, *folders = scratch.look(helper, f"{top.scheme}://{top.netloc}" if top.scheme else "", ["~", *paths])
    except HelperError:  # the jobs will say what is wrong
        return {}, ""
    nearest = next((each for each in folders if each["exists"]), None)
    if nearest is None or nearest["is_open"]:
        return {}, ""
    if not home["exists"] and home["path"] == paths[1]:
        properties = {name: client.conf.get(name) for name in applications.HISTORY_FOLDERS if client.conf.get(name)}
        return dict(properties, **{"yarn.app.mapreduce.am.staging-dir": root + "/staging"}), ""
    return {}, f"{client.user} cannot write in {nearest['path']}, so it has no folder {paths[0]} for its jobs' files"
