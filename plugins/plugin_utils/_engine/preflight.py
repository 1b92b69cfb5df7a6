"""The checks that no suite declares. A host passes them before anything is written."""

import posixpath
import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...module_utils._hadoop.discovery import JOB_JARS
from ...module_utils._services import declared
from ...module_utils._steps.records import QUEUE, Preparation
from .._ansible.command_line import inventory_options, short
from .._model.errors import HostError, Unreachable
from .._model.facts import Facts
from .._model.results import DOES_NOT_APPLY, PREFLIGHT, Finding, Status, TestResult
from .._steps.causes import decisive_line, tidy
from .._steps.requirements import CLIENT, FACTS, HOST, STATE
from .state import Discovery

_ACCESS = {
    "kerberos": ("this account has a Kerberos ticket", "klist"),
    "tls": ("the trust store can be read", "hdfs getconf -confKey hadoop.ssl.client.conf"),
}
_AROUND_A_REFUSAL = re.compile(r"^.*(?:to YARN : |Exception: )")
_NOT_ALLOWED = re.compile("Permission denied|No such file|not a directory|Quota|AccessControl|readonly", re.IGNORECASE)


def _check(found: Discovery, requirement: str, name: str, finding: Finding | None) -> TestResult:
    """The result of one check.

    With a finding, the account's tests on that host that have the requirement are blocked.
    """
    account = str(found.account)
    result = TestResult(PREFLIGHT, f"{name}, for {account}" if account else name, found.host, account=account)
    if finding:
        result.findings, result.guards = [replace(finding, host=found.host)], (requirement,)
    return result


def _status_of(problem: HostError) -> Status:
    return Status.FAILED if isinstance(problem, Unreachable) else Status.ERROR


def check_host(found: Discovery, problem: HostError | None) -> TestResult:
    finding = None
    if problem:
        command = f"ansible {shlex.quote(found.host)} -m ping {inventory_options()}"
        # As a mismatch, an unreachable host is remembered by a baseline.
        finding = Finding(_status_of(problem), str(problem), next=command, is_mismatch=isinstance(problem, Unreachable))
    return _check(found, HOST, "the host can be reached and used", finding)


def lost_host(found: Discovery, problem: HostError) -> TestResult:
    return _check(found, HOST, "the host runs its tests to the end", Finding(_status_of(problem), str(problem)))


def check_access(found: Discovery, kind: str, problem: str) -> TestResult:
    name, command = _ACCESS[kind]
    return _check(found, CLIENT, name, Finding(Status.ERROR, problem, next=command) if problem else None)


def check_client(found: Discovery, info: dict[str, Any], required: set[str]) -> list[TestResult]:
    """Checks a host's client. `info` is the answer of the module client_info."""
    if CLIENT not in required:
        return []
    missing = Finding(Status.ERROR, info["problem"] + "; set HADOOP_HOME in smoke_environment", next="hadoop classpath")
    checks = [_check(found, CLIENT, "a Hadoop client is installed", missing if info["problem"] else None)]
    if info["problem"]:
        return checks
    checks += [check_access(found, kind, problem) for kind, problem in info["access"].items()]
    folder = info["exports"]["HADOOP_CONF_DIR"]
    if "hdfs" in required:
        message = f"fs.defaultFS is {info['default_fs']} in {folder}, which is the local disk"
        local = Finding(Status.FAILED, message, next="hdfs getconf -confKey fs.defaultFS")
        name = "the default file system is the cluster's"
        checks.append(_check(found, "hdfs", name, local if info["default_fs_is_local"] else None))
    if "yarn" in required:
        message = f"mapreduce.framework.name is {info['framework']} in {folder}, so jobs would use the local runner"
        local = Finding(Status.FAILED, message, next="hdfs getconf -confKey mapreduce.framework.name")
        checks.append(_check(found, "yarn", "jobs go to YARN", None if info["framework"].startswith("yarn") else local))
    for variable in sorted(required & JOB_JARS.keys()):
        message = f"found no {JOB_JARS[variable][0]} jar of this version; set {variable} in smoke_environment"
        absent = None if variable in info["exports"] else Finding(Status.ERROR, message, next="hadoop classpath")
        checks.append(_check(found, variable, f"{variable} is found", absent))
    return checks


def check_other_services(found: Discovery, required: set[str]) -> list[TestResult]:
    broken = [name for name in declared.SERVICES if name in required and found.services.get(name)]
    return [_check(found, name, f"{name} has a client", Finding(Status.ERROR, found.services[name])) for name in broken]


def check_answer(found: Discovery, service: str, finding: Finding | None) -> TestResult:
    return _check(found, service, f"{service} answers this account", finding)


def check_lost_services(found: Discovery, required: set[str], at_baseline: list[str]) -> list[TestResult]:
    lost = [name for name in at_baseline if found.exports and name in required and name not in found.services]
    why = "was configured at the baseline, and is not now"
    return [_check(found, name, f"{name} has a client", Finding(Status.FAILED, f"{name} {why}")) for name in lost]


def check_services(found: Discovery, prepared: Preparation) -> list[TestResult]:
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
            cause += (
                "\nset smoke_hdfs_dir to a folder in which this account can write" if status is Status.ERROR else ""
            )
            finding = Finding(
                status, cause, next=f"hdfs dfs -ls -d {shlex.quote(posixpath.dirname(prepared.hdfs_folder))}"
            )
        checks.append(_check(found, "hdfs", "this account can write to HDFS", finding))
        checks[-1].duration = prepared.hdfs.duration
    if prepared.yarn is not None:
        status = Status.FAILED if prepared.yarn_refused else Status.ERROR
        finding = Finding(status, prepared.yarn, next="yarn node -list") if prepared.yarn else None
        checks.append(_check(found, "yarn", "the ResourceManager can confirm jobs", finding))
    if prepared.staging:
        message = f"{prepared.staging}\nhave that folder made for the account, or set smoke_user"
        finding = Finding(Status.ERROR, message, next="hdfs getconf -confKey yarn.app.mapreduce.am.staging-dir")
        checks.append(_check(found, QUEUE, "this account's jobs have a staging folder", finding))
    if prepared.queue is not None:
        message = f"{tidy(_AROUND_A_REFUSAL.sub('', prepared.queue))}\nset smoke_queue to a queue that takes its jobs"
        finding = Finding(Status.ERROR, message, next="mapred queue -showacls") if prepared.queue else None
        checks.append(_check(found, QUEUE, "the queue takes this account's jobs", finding))
    return checks


def closed_daemons(host: str, cluster: dict[str, Any]) -> TestResult | None:
    """The result that says that NameNodes refuse to tell this account their state, if they do."""
    closed = [each for each in cluster["hdfs"]["namenodes"] if each.get("is_denied")]
    if not closed:
        return None
    message = (
        f"the NameNode refuses this account: {closed[0]['problem']}\n"
        "with hadoop.security.instrumentation.requires.admin, add it to dfs.cluster.administrators and yarn.admin.acl"
    )
    finding = Finding(Status.ERROR, message, host, "hdfs getconf -confKey dfs.cluster.administrators")
    return TestResult(PREFLIGHT, "this account may read the daemons' state", host, [finding], guards=(STATE,))


def unread_facts(host: str, problem: HostError | None) -> TestResult:
    """The result that says that the facts could not be read.

    Without a problem of its own, an earlier check has said why the client could not be asked.
    """
    finding = Finding(Status.ERROR, str(problem)) if problem else Finding(Status.SKIPPED, DOES_NOT_APPLY)
    return TestResult(PREFLIGHT, "the cluster's facts can be read", host, [finding], checked=False, guards=(FACTS,))


def unread_closing_facts(host: str, problem: HostError) -> TestResult:
    finding = Finding(_status_of(problem), str(problem))
    return TestResult(PREFLIGHT, "the cluster's facts can be read at the end", host, [finding])


def check_disposable(host: str, named: str, facts: Facts) -> TestResult:
    live = sorted({str(each["cluster_id"]) for each in facts["hdfs"]["active"] if each["is_default"]})
    message = f"smoke_disposable_cluster is {named}, but this cluster is {' and '.join(live) or 'unknown'}"
    findings = [] if live == [named] else [Finding(Status.WARNED, f"{message}, so CLI cases stay confined")]
    return TestResult(PREFLIGHT, "this is the disposable cluster", host, findings)


def missing_baseline(host: str, path: Path) -> TestResult:
    finding = Finding(Status.ERROR, f"there is no baseline at {path}", next=f"ls {shlex.quote(str(path.parent))}")
    return TestResult(PREFLIGHT, "the baseline that was asked for exists", host, [finding])


def files_not_taken(host: str, paths: list[Path]) -> TestResult:
    why = "a folder gives only its own .yml, .yaml and .xml files"
    findings = [Finding(Status.SKIPPED, why, subject=short(path)) for path in paths]
    return TestResult(PREFLIGHT, "every suite file in the named folders is run", host, findings, checked=False)
