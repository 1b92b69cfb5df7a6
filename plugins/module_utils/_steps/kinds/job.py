"""Runs a `job` step: stages the inputs, runs the job, and reads its output and counters."""

import json
import os
import re
import shlex
import tempfile
import uuid
import zipfile
from typing import Any, Dict, List, NamedTuple, Optional
from urllib.parse import quote

from ..._hadoop.helper import HelperError
from ..._system.process import Output, to_bytes, to_text
from .. import counter_names, job_conf
from ..records import Command
from ..runner import Limit, Runner


class Job(NamedTuple):
    main: str
    tasks: Dict[str, str]  # the streaming command of each of mapper, combiner and reducer
    inputs: List[List[str]]  # a name, and then `shipped`, `command` or `hdfs` with its text
    properties: Dict[str, str]
    is_local: bool


class _OutOfTime(Exception):
    pass


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    job = Job(*(command.spec[name] for name in Job._fields))
    own = tempfile.mkdtemp(prefix="job-", dir=runner.context.root)
    root = own if job.is_local else f"{runner.context.environment['SMOKE_HDFS_DIR']}/{os.path.basename(own)}"
    jars = runner.jars(command.jars)
    variables = job_conf.create(runner, job.properties, job.is_local, own)
    try:
        paths = _stage(runner, job, root, limit)
    except _OutOfTime:
        return Output(None, "", "", [], 0.0)
    launch = _java(job, jars, variables) if jars else _streaming(runner, job, own, list(paths.values()))
    paths["OUTPUT"] = root + "/output"
    launch += [runner.expand(word, paths) for word in command.arguments]

    output = runner.processes.run(launch, limit.deadline, limit.stop, variables)
    printed = output.stdout + output.stderr
    if job.main and re.search(rf"ClassNotFoundException: {re.escape(job.main)}$|^Unknown program", printed, re.M):
        raise HelperError(f"the jar has no class or program {job.main}")
    details: Dict[str, Any] = {"counters": _counters(variables)}
    details["known"] = counter_names.in_code(runner, command, details["counters"], jars, list(job.tasks.values()))
    result = output._replace(stdout="", stderr=printed, details=details)
    if output.rc != 0:
        return result
    marker = uuid.uuid4().hex
    read = runner.call("JobOutput", [("file:" if job.is_local else "") + paths["OUTPUT"], marker, *jars], limit)
    pieces = read.stdout.split(marker)
    details["texts"] = dict.fromkeys(pieces[1::2], "")
    for name, text in zip(pieces[1::2], pieces[2::2]) if len(details["texts"]) > 1 else ():
        details["texts"][name] += text  # a job's only output is its stdout
    truncated = read.truncated + (["stderr"] if output.truncated else [])
    return result._replace(rc=read.rc, stdout="".join(pieces[::2]), stderr=printed + read.stderr, truncated=truncated)


def _stage(runner: Runner, job: Job, root: str, limit: Limit) -> Dict[str, str]:
    """Returns the path of each input. All but those in HDFS also stay in the working directory, below `inputs`."""

    def require(output: Output, what: str) -> None:
        if output.rc is None:
            raise _OutOfTime
        if output.missing:
            raise HelperError(f"{what}: bash cannot find the command {output.missing}")
        if output.rc != 0 or output.stopped_at:
            what += f" at `{output.stopped_at}`" if output.stopped_at else ""
            # A whole line, because the controller can hide only a whole secret.
            raise HelperError(f"{what}: " + (output.stderr.strip().splitlines() or [f"exit code {output.rc}"])[-1])

    paths = {}
    for name, kind, text in job.inputs:
        if kind == "hdfs":
            paths[name] = runner.expand(text)
            if not re.match(r"/|\w+:", paths[name]):
                raise HelperError(f"the input {name} needs an absolute path, because the job has a scratch home")
            require(runner.call("FsShell", ["-ls", "-d", paths[name]], limit), f"the input {name} cannot be read")
            continue
        if kind == "command":
            os.makedirs(os.path.join(runner.context.folder, "inputs"), exist_ok=True)
            require(runner.bash(f"exec > inputs/{name}; {text}", limit), f"the command of the input {name} failed")
        paths[name] = os.path.join(runner.context.folder, "inputs", name) if job.is_local else f"{root}/inputs/{name}"
        if not job.is_local:
            for words in (["-mkdir", "-p", root + "/inputs"], ["-put", "inputs/" + name, paths[name]]):
                require(runner.call("FsShell", words, limit), f"the input {name} could not be staged")
    return paths


def _java(job: Job, jars: List[str], variables: Dict[str, str]) -> List[str]:
    """The command line of a Java job.

    `hadoop jar` runs the main class that a jar names, and takes any other for an argument.
    """
    with zipfile.ZipFile(jars[0]) as jar:
        entries = jar.namelist()
        manifest = to_text(jar.read("META-INF/MANIFEST.MF")) if "META-INF/MANIFEST.MF" in entries else ""
    named = re.search(r"^Main-Class: *(\S+)", re.sub(r"\r?\n ", "", manifest), re.MULTILINE)
    if not named and not job.main:
        raise HelperError("the jar names no main class, so the job needs `class`")
    if named and job.main in ("", named.group(1)):
        return ["hadoop", "jar", jars[0]]
    if named and job.main.replace(".", "/") + ".class" in entries:
        variables["HADOOP_CLASSPATH"] = ":".join(filter(None, [variables.get("HADOOP_CLASSPATH"), jars[0]]))
        return ["hadoop", job.main]
    return ["hadoop", "jar", jars[0], job.main]


def _streaming(runner: Runner, job: Job, own: str, inputs: List[str]) -> List[str]:
    """The command line of a streaming job.

    Streaming has no shell, so each command goes in a script. The tasks get the working directory's files.
    """
    options = [word for path in inputs for word in ("-input", path)]
    shipped = [
        os.path.join(runner.context.folder, name) for name in os.listdir(runner.context.folder) if name != "inputs"
    ]
    for role, text in job.tasks.items():
        script = os.path.join(own, f"smoke-{role}.sh")
        with open(script, "wb") as file:
            file.write(to_bytes(text))
        shipped.append(script)
        launch = "bash -o pipefail " + (shlex.quote(script) if job.is_local else os.path.basename(script))
        options += ["-" + role, text if text == "aggregate" else launch]
    files = [] if job.is_local else ["-files", ",".join("file:" + quote(path) for path in shipped)]
    no_reducer = [] if "reducer" in job.tasks else ["-numReduceTasks", "0"]
    return ["hadoop", "jar", runner.expand("$HADOOP_STREAMING_JAR"), *files, *options, *no_reducer]


def _counters(variables: Dict[str, str]) -> Optional[List[Dict[str, Any]]]:
    """The counters of every job that the main class ran, or None if any are missing."""
    folder, texts = variables["SMOKE_JOB_COUNTERS"], []
    for name in os.listdir(folder):
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            texts.append(file.read())
    return [row for text in texts for row in json.loads(text)] if texts and all(texts) else None
