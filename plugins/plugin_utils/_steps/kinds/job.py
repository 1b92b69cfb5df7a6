"""The step `job`: a user's MapReduce job, with its inputs staged and its output read back."""

import re
from pathlib import Path

from ....module_utils._steps.kinds.job import Job
from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..._model.text import one_line
from .. import expected_pairs, pairs, user_code
from ..files import read_tree
from ..kind import Kind, Source
from ..reading import read_command
from ..requirements import CLIENT

RUNNERS = ("yarn", "local")
SOURCES: schema.Keys = dict.fromkeys(("file", "command", "hdfs"), schema.TEXT)
KEYS: schema.Keys = {
    "jar": schema.TEXT,
    "class": schema.TEXT,
    **dict.fromkeys(user_code.TASKS, schema.described(user_code.TASK, "A streaming command")),
    "input": schema.text_or_one_key_of(SOURCES),
    "inputs": schema.by_name(schema.text_or_one_key_of(SOURCES)),
    "args": schema.TEXTS,
    "properties": user_code.PROPERTIES,
    "runner": schema.one_of(RUNNERS),
    **expected_pairs.KEYS,
}


def read(node: Node, where: Source) -> Step:
    suite, suite_jar, _ = where
    keys = node.mapping("a job", KEYS)
    is_local = "runner" in keys and keys["runner"].choice("runner", RUNNERS) == "local"
    tasks = user_code.read_streaming_commands(keys)
    jars = () if tasks else user_code.read_jars(keys.get("jar") or suite_jar, suite.parent)
    if not jars and ("mapper" not in tasks or keys.keys() & {"jar", "class"}):
        raise node.refuse("a job has either a `jar` or a streaming `mapper`")
    if len(jars) > 1 and "jar" in keys:
        raise keys["jar"].refuse("a job has one jar; put libraries in its lib folder")
    if "input" in keys and "inputs" in keys:
        raise node.refuse("a job has `input` or `inputs`, not both")

    files, inputs = user_code.files_of(tasks.values(), suite), []
    named = (
        keys["inputs"].mapping("inputs") if "inputs" in keys else {"INPUT": keys["input"]} if "input" in keys else {}
    )
    for name, source in named.items():
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or name == "OUTPUT":
            raise source.refuse(f"an input's name has letters, digits and _, and is not OUTPUT; '{name}' will not do")
        inputs.append([name, *_source(source, f"inputs/{name}", files, suite)])
        if is_local and inputs[-1][1] == "hdfs":
            raise source.refuse("the local runner never reaches the cluster, so it cannot read an HDFS path")
    if tasks and not inputs:
        raise node.refuse("a streaming job needs an input")

    given = list(keys["args"].words("args")) if "args" in keys else None
    if tasks:
        arguments = ["-output", "$OUTPUT", *(given or [])]
    else:
        arguments = [*(f"${name}" for name in named), "$OUTPUT"] if given is None else given
    main = keys["class"].filled_text("class").strip() if "class" in keys else ""
    job = Job(main, tasks, inputs, user_code.read_properties(keys.get("properties")), is_local)
    return Step(
        f"{'local ' if is_local else ''}job {one_line(' | '.join(tasks.values()) or main or 'of the jar')}",
        kind="job",
        spec=job._asdict(),
        arguments=tuple(arguments),
        jars=jars[:1],
        files=files,
        requires=frozenset({CLIENT, *([] if is_local else ["yarn"]), *([] if jars else ["HADOOP_STREAMING_JAR"])}),
        scripts=tuple(text for _, source, text in inputs if source == "command"),
        uses_helper=True,
        is_yarn_job=not is_local,
        is_local_job=is_local,
        expected=expected_pairs.read(keys, has_objects=False)[0] if keys.keys() & expected_pairs.KEYS else None,
    )


def _source(node: Node, target: str, files: dict[str, bytes], suite: Path) -> list[str]:
    if not isinstance(node.value, dict):
        files[target] = node.text("an input").encode(errors="replace")
        return ["shipped", ""]
    source = node.mapping("an input", SOURCES)
    if len(source) != 1:
        raise node.refuse("an input is text, or has one of `file`, `command` and `hdfs`")
    if "file" in source:
        files.update(read_tree(source["file"], suite.parent, target))
        return ["shipped", ""]
    return (
        ["hdfs", source["hdfs"].template("hdfs")] if "hdfs" in source else ["command", read_command(source["command"])]
    )


KIND = Kind("job", schema.record(KEYS), read, has_counters=True, judge=pairs.judge)
