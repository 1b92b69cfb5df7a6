"""What a test needs on its host, beyond what its author declared."""

import functools
import re
from collections.abc import Iterable, Sequence

from ...module_utils._hadoop.discovery import JOB_JARS
from ...module_utils._steps.records import QUEUE
from .._model.suite import Step

HOST = "host"  # every test requires it
CLIENT = "hadoop"
FACTS = "facts"
STATE = "state"  # no test requires it as a whole; without it, some facts are unread


def of_commands(declared: frozenset[str], steps: Sequence[Step], files: Iterable[object] = ()) -> frozenset[str]:
    text = "\n".join(command for step in steps for command in (step.run, *step.references, *step.scripts))
    text += "\n".join(["", *(jar for step in steps for jar in step.jars if isinstance(jar, str))])
    found = set(declared).union(*(step.requires for step in steps))
    found |= {name for name in JOB_JARS if re.search(rf"\$\{{?{name}\b(?!:?[-=+])", text)}
    if QUEUE in found:
        found.add("yarn")
    if "yarn" in found or "SMOKE_HDFS_DIR" in text:
        found.add("hdfs")
    found |= {"hdfs" for content in files if isinstance(content, bytes) and _names_hdfs_folder(content)}
    return frozenset(found | {CLIENT} if found else found)


@functools.cache
def _names_hdfs_folder(content: bytes) -> bool:
    return b"SMOKE_HDFS_DIR" in content
