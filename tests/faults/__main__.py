"""Breaks the container cluster in each way in turn, and prints a table of what was caught.

usage: python -m faults SCENARIO [NAME...]    With FULL=1, each fault gets the whole default set.
With KEEP=FOLDER, the reports are kept there. With PLAIN=0, put and pi are not run beside it.
"""

import contextlib
import importlib
import itertools
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from distribution import running
from lab import Lab, podman

from . import tools
from .fault import broken

PUT_AND_PI = """
    hdfs dfs -put -f /etc/passwd /tmp/plain-put
    timeout 120 hadoop jar /opt/hadoop-test/current/share/hadoop/mapreduce/hadoop-mapreduce-examples-*.jar \\
        pi -Ddfs.user.home.dir.prefix=/tmp/plain-home 2 5
"""


def put_and_pi_pass(environment):
    exports = "".join(f"export {name}={value}; " for name, value in environment.items())
    command = ["exec", "--user", "tester", "clustersmoke-master", "bash", "-elc", exports + PUT_AND_PI]
    return podman(*command, check=False).returncode == 0


def try_fault(lab, fault):
    suites = fault.suites
    if os.environ.get("FULL"):
        suites = "default,failover" if "failover" in suites else "default"
    if lab.is_secure:
        lab.shell("master", "kinit -kt ~/tester.keytab tester", "tester")
    with broken(lab, fault) as environment, ThreadPoolExecutor() as pool:
        passes = None if os.environ.get("PLAIN") == "0" else pool.submit(put_and_pi_pass, environment)
        with contextlib.redirect_stdout(None):
            run = lab.play(smoke_suites=suites, smoke_environment=environment, **fault.variables)
        plain = "not run" if passes is None else "passes" if passes.result() else "fails"
    is_caught = fault.is_reported_by(run)
    print(f"\n{fault.name}: {'caught' if is_caught else 'MISSED'}; put + pi {plain}{run.last_screen}", flush=True)
    if kept := os.environ.get("KEEP"):
        shutil.copytree(lab.folder / "smoke-reports/latest", Path(kept, fault.name), dirs_exist_ok=True)
    verdict = run.verdict.upper() + (" with a warning" if run.verdict == "go" and run.tests("warned") else "")
    said = f"{fault.host}{fault.host and ': '}{fault.causes[0]}" if is_caught else "**missed**"
    return is_caught, f"| `{fault.name}` | {fault.how} | {suites} | {verdict} | {said} | {plain} |"


def main(scenario, *names):
    faults = importlib.import_module(f"faults.{scenario}").BY_NAME
    if unknown := set(names) - faults.keys():
        sys.exit(f"No fault of {scenario} is named {', '.join(unknown)}. Its faults are: {', '.join(faults)}")
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder), scenario)
        results = []
        for service, group in itertools.groupby((faults[name] for name in names or faults), lambda each: each.service):
            with running(lab, service) if service else contextlib.nullcontext(), tools.baseline(lab, service):
                results += [try_fault(lab, fault) for fault in group]
        lab.hdfs("hdfs dfs -rm -r -f /tmp/plain-put /tmp/plain-home")
    print(
        "| fault | how it is caused | suites run | verdict | the last screen says | `put` + `pi` |\n" + "|---" * 6 + "|"
    )
    print(*(row for _, row in results), sep="\n")
    caught = sum(is_caught for is_caught, _ in results)
    print(f"\n{caught} passed, {len(results) - caught} failed")
    sys.exit(caught < len(results))


main(*sys.argv[1:])
