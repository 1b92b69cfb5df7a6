"""The checks that a host passes before anything is written, and what each blocks when it fails."""

import re
import shlex
from pathlib import Path
from typing import Any

from ...module_utils._hadoop import services
from ...module_utils._hadoop.discovery import JOB_JARS
from ...module_utils._steps.records import Preparation
from .._ansible.command_line import inventory_options
from .._ansible.host import HostError, Unreachable
from .._formats.loading import PREFLIGHT
from .._model.results import Finding, Status, TestResult
from .._steps.causes import decisive_line
from .._steps.requirements import CLIENT
from .settings import Settings
from .state import Discovery

HOST = "host"
_ACCESS = {
    "kerberos": ("this account has a Kerberos ticket", "klist"),
    "tls": ("the trust store can be read", "hdfs getconf -confKey hadoop.ssl.client.conf"),
}
_NOT_ALLOWED = re.compile("Permission denied|No such file|not a directory|Quota|AccessControl", re.IGNORECASE)


def _record(found: Discovery, requirement: str, name: str, finding: Finding | None) -> TestResult:
    result = TestResult(PREFLIGHT, name, found.host, [finding] if finding else [])
    if finding:
        finding.host = found.host
        found.blocked[requirement] = name
    return result


def check_host(found: Discovery, problem: HostError | None) -> TestResult:
    status = Status.FAILED if isinstance(problem, Unreachable) else Status.ERROR
    finding = Finding(status, str(problem), next=f"ansible {shlex.quote(found.host)} -m ping {inventory_options()}")
    finding.is_mismatch = status is Status.FAILED  # so that a baseline remembers it
    return _record(found, HOST, "the host can be reached and used", finding if problem else None)


def check_client(found: Discovery, info: dict[str, Any], required: set[str]) -> list[TestResult]:
    """`info` is the answer of the module client_info."""
    if CLIENT not in required:
        return []
    missing = Finding(Status.ERROR, info["problem"] + "; set HADOOP_HOME in smoke_environment", next="hadoop classpath")
    checks = [_record(found, CLIENT, "a Hadoop client is installed", missing if info["problem"] else None)]
    if info["problem"]:
        return checks
    for kind, problem in info["access"].items():
        name, command = _ACCESS[kind]
        checks.append(_record(found, CLIENT, name, Finding(Status.ERROR, problem, next=command) if problem else None))
    folder = info["exports"]["HADOOP_CONF_DIR"]
    if "hdfs" in required:
        message = f"fs.defaultFS is {info['default_fs']} in {folder}, which is the local disk"
        local = Finding(Status.FAILED, message, next="hdfs getconf -confKey fs.defaultFS")
        name = "the default file system is the cluster's"
        checks.append(_record(found, "hdfs", name, local if info["default_fs_is_local"] else None))
    if "yarn" in required:
        message = f"mapreduce.framework.name is {info['framework']} in {folder}, so jobs would use the local runner"
        local = Finding(Status.FAILED, message, next="hdfs getconf -confKey mapreduce.framework.name")
        checks.append(
            _record(found, "yarn", "jobs go to YARN", None if info["framework"].startswith("yarn") else local)
        )
    for variable in sorted(required & JOB_JARS.keys()):
        message = f"found no {JOB_JARS[variable][0]} jar of this version; set {variable} in smoke_environment"
        absent = None if variable in info["exports"] else Finding(Status.ERROR, message, next="hadoop classpath")
        checks.append(_record(found, variable, f"{variable} is found", absent))
    return checks


def check_other_services(found: Discovery, required: set[str], at_baseline: list[str]) -> list[TestResult]:
    checks = []
    for name in filter(required.__contains__, services.SERVICES if found.exports else ()):
        finding = None
        if name not in found.services and name in at_baseline:
            finding = Finding(Status.FAILED, f"{name} was configured at the baseline, and is not now")
        elif found.services.get(name):
            finding = Finding(Status.ERROR, found.services[name])
        checks += [_record(found, name, f"{name} has a client", finding)] if finding else []
    return checks


def check_services(found: Discovery, prepared: Preparation, settings: Settings) -> list[TestResult]:
    checks = []
    if prepared.hdfs:
        finding = None
        if prepared.hdfs.rc != 0:
            cause = decisive_line(prepared.hdfs)
            if prepared.hdfs.rc is None:
                cause = f"the NameNode did not answer in {prepared.hdfs.duration:.0f} s. {cause}".strip()
            elif "connection exception" in cause:
                cause = f"the NameNode does not answer: {cause}"
            status = Status.ERROR if _NOT_ALLOWED.search(cause) else Status.FAILED
            finding = Finding(status, cause, next=f"hdfs dfs -ls -d {shlex.quote(settings.hdfs_dir)}")
        checks.append(_record(found, "hdfs", "this account can write to HDFS", finding))
        checks[-1].duration = prepared.hdfs.duration
    if prepared.yarn is not None:
        status = Status.FAILED if prepared.yarn_refused else Status.ERROR
        finding = Finding(status, prepared.yarn, next="yarn node -list") if prepared.yarn else None
        checks.append(_record(found, "yarn", "the ResourceManager can confirm jobs", finding))
    return checks


def check_disposable(host: str, named: str, facts: dict[str, Any]) -> TestResult:
    live = sorted({str(each.get("cluster_id")) for each in facts["hdfs"]["active"] if each["is_default"]})
    message = f"smoke_disposable_cluster is {named}, but this cluster is {' and '.join(live) or 'unknown'}"
    findings = [] if live == [named] else [Finding(Status.WARNED, f"{message}, so CLI cases stay confined")]
    return TestResult(PREFLIGHT, "this is the disposable cluster", host, findings)


def missing_baseline(host: str, path: Path) -> TestResult:
    finding = Finding(Status.ERROR, f"there is no baseline at {path}", next=f"ls {shlex.quote(str(path.parent))}")
    return TestResult(PREFLIGHT, "the baseline that was asked for exists", host, [finding])


def blocker(requires: frozenset[str], blocked: dict[str, str]) -> str:
    """The name of the failed check that a test with these requirements depends on, if there is one."""
    return next((name for requirement, name in blocked.items() if requirement == HOST or requirement in requires), "")
