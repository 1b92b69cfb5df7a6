"""What a test needs on its host, beyond what its author declared."""

import functools
import re
from collections.abc import Iterable, Sequence

from ...module_utils._hadoop.discovery import JOB_JARS
from ...module_utils._steps.records import JAVA_DRIVER, JOB
from .._model.suite import Step

CLIENT = "hadoop"
FACTS = "facts"


def of_commands(declared: frozenset[str], steps: Sequence[Step], files: Iterable[object] = ()) -> frozenset[str]:
    text = "\n".join(command for step in steps for command in (step.run, *step.references, *_templates(step)))
    found = set(declared) | {"yarn" for step in steps if step.job and not step.job.is_local}
    found |= {CLIENT for step in steps if step.tool in (JOB, JAVA_DRIVER)}
    found |= {name for name in JOB_JARS if re.search(rf"\$\{{?{name}\b(?!:?[-=+])", text)}
    if "yarn" in found or "SMOKE_HDFS_DIR" in text or any(step.tool == "FsShell" for step in steps):
        found.add("hdfs")
    found |= {"hdfs" for content in files if isinstance(content, bytes) and _names_hdfs_folder(content)}
    return frozenset(found | {CLIENT} if found else found)


@functools.cache
def _names_hdfs_folder(content: bytes) -> bool:
    return b"SMOKE_HDFS_DIR" in content


def _templates(step: Step) -> list[str]:
    streaming = ["$HADOOP_STREAMING_JAR"] if step.job and not step.jars else []
    inputs = [text for _, kind, text in step.job.inputs if kind == "command"] if step.job else []
    return streaming + inputs + [jar for jar in step.jars if isinstance(jar, str)]
