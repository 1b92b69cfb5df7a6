"""Gives a run a folder in each of the cluster's nameservices, or says why it has none."""

import posixpath
import re
from typing import Any, Callable, Dict, List, NamedTuple, Tuple

from .._hadoop import scratch
from .._hadoop.helper import Helper, HelperError, NoAnswer

_MOST_MOUNTS = 100
_NOT_ALLOWED = re.compile("Permission denied|Quota")


class Nameservice(NamedTuple):
    uri: str
    host: str  # its active NameNode's
    mounts: List[Dict[str, str]]  # each has a `path` of the default file system, and the `target` here
    is_hidden: bool  # whether the client knows it only through a Router


def spread(
    helper: Helper, root: str, nameservices: Dict[str, Nameservice], before_making: Callable[[str], None]
) -> Tuple[Dict[str, str], List[Dict[str, Any]]]:
    """Returns each nameservice's folder, and a row with the `result` of each. `root` is the run's first, as a URI."""
    folders, rows = {}, []
    for name, each in nameservices.items():
        result, detail = "proved", ""
        try:
            if each.mounts:
                scratch.look(helper, "", [each.mounts[0]["path"]])
        except HelperError as problem:
            result, detail = (
                "broken",
                f"the client cannot reach {each.mounts[0]['path']}, which is in {name}: {problem}",
            )
        else:
            try:
                folders[name] = root if scratch.split(root)[0] == each.uri else _make(helper, root, each, before_making)
            except PermissionError:
                result, detail = "ineligible", f"this account has no folder to write to in the nameservice {name}"
            except HelperError as problem:
                result = "ineligible" if each.is_hidden else "broken"
                detail = f"the client cannot write to the nameservice {name} at {each.uri}: {problem}"
        rows.append({"host": each.host, "name": name, "result": result, "detail": detail})
    return folders, rows


def _make(helper: Helper, root: str, nameservice: Nameservice, before_making: Callable[[str], None]) -> str:
    beside, name = posixpath.split(scratch.split(root)[1])
    places = [beside, scratch.USUAL_PARENT, "~", *(each["target"] for each in nameservice.mounts[:_MOST_MOUNTS])]
    parent = next((each["path"] for each in scratch.look(helper, nameservice.uri, places) if each["is_open"]), None)
    if parent is None:
        raise PermissionError
    folder = nameservice.uri + posixpath.join(parent, name)
    before_making(folder)
    # Behind ViewFs or a Router, this may be the run's first folder under another name.
    output = scratch.create(helper, [folder], "-p")
    if output.rc != 0:
        raise PermissionError if _NOT_ALLOWED.search(output.stderr) else NoAnswer(output)
    return folder
