"""What a test needs on its host, beyond what its author declared."""

import re
from collections.abc import Sequence

from ...module_utils._commands.records import JAVA_DRIVER, JOB
from ...module_utils._hadoop.discovery import JOB_JARS
from .model import Step

CLIENT = "hadoop"
FACTS = "facts"


def of_commands(declared: frozenset[str], steps: Sequence[Step]) -> frozenset[str]:
    text = "\n".join(command for step in steps for command in (step.run, *step.references, *_templates(step)))
    found = set(declared) | {"yarn" for step in steps if step.job and not step.job.is_local}
    found |= {CLIENT for step in steps if step.tool in (JOB, JAVA_DRIVER)}
    found |= {name for name in JOB_JARS if re.search(rf"\$\{{?{name}\b(?!:?[-=+])", text)}
    if "yarn" in found or "SMOKE_HDFS_DIR" in text or any(step.tool == "FsShell" for step in steps):
        found.add("hdfs")
    return frozenset(found | {CLIENT} if found else found)


def _templates(step: Step) -> list[str]:
    streaming = ["$HADOOP_STREAMING_JAR"] if step.job and not step.jars else []
    return streaming + [jar for jar in step.jars if isinstance(jar, str)]
