"""Chooses the hosts whose logs and stacks are read, and puts what they show into the results and the report folder."""

import re
import shlex
from dataclasses import replace
from typing import Any

from .._model.facts import Facts
from .._model.results import Finding, Status, TestResult, Verdict
from .._model.text import printable
from .._policy.decision import Decision
from .._steps import known_causes
from .._steps.causes import tidy
from .state import Evidence, State, Visit

MOST_HOSTS = 5
FOLDER = "evidence"
_AS_SAID = {"JobHistoryServer": "JobHistory server"}


def down_daemons(facts: Facts) -> dict[str, list[str]]:
    """The roles of each host's daemons that do not run. An unhealthy NodeManager does."""
    hdfs, yarn = facts["hdfs"], facts["yarn"]
    masters = [*hdfs["namenodes"], *hdfs["routers"], *hdfs["journalnodes"], *yarn["resourcemanagers"]]
    masters += filter(None, [hdfs["secondary"], facts["history"], facts["timeline"]])
    workers = [*(hdfs["datanodes"] or []), *(yarn["nodemanagers"] or [])]
    down = [(each["host"], each["role"]) for each in masters if not each["up"]]
    down += [(each["host"], "failover controller") for each in hdfs["namenodes"] if each["controller_up"] is False]
    down += [(each["host"], each["role"]) for each in workers if each["condition"] == "down" and not each["answers"]]
    roles: dict[str, list[str]] = {}
    for host, role in down:
        roles.setdefault(host, []).append(role)
    return roles


def wanted(state: State, facts: Facts, decision: Decision) -> dict[str, Evidence]:
    """The first hosts that have a daemon down, and then on a NO-GO the others that failures name."""
    down, is_saved = down_daemons(facts), decision.verdict is Verdict.NO_GO
    found = [(result, each) for result in decision.results for each in result.findings]
    named = [
        host
        for status in (Status.FAILED, Status.WARNED)
        for _, each in found
        if each.status is status
        for host, _ in _down_in(each, down)
    ]
    if is_saved:
        named += [each.host for _, each in found if each.status is Status.FAILED and each.host]
        named += [result.host for result, each in found if each.status is Status.FAILED]
    with_daemons = down.keys() | {each["host"] for each in facts["daemons"]}
    hosts = [host for host in dict.fromkeys(named) if host in with_daemons][:MOST_HOSTS]

    before = state.baseline.facts["configurations"] if hosts and state.baseline else []
    files = {(e["host"], e["role"]): path for e in [*before, *facts["configurations"]] if (path := e.get("log_file"))}
    of_each_role = list({role: path for (_, role), path in files.items()}.values())
    chosen = {}
    for host in hosts:
        running = [each for each in facts["daemons"] if each["host"] == host] if is_saved else []
        chosen[host] = Evidence(
            host,
            down.get(host, []),
            # A daemon that is down may have had another log since the baseline, so that is searched for.
            {each["role"]: files.get((host, each["role"]), "") for each in running}
            | dict.fromkeys(down.get(host, []), ""),
            [path for (other, _), path in files.items() if other == host] + of_each_role,
            sorted({e["folder"] for e in [*before, *facts["configurations"]] if e["host"] == host and e["folder"]}),
            {each["role"]: each["url"] for each in running if each["url"]},
            is_saved,
        )
    return chosen


def can_log_in(state: State, host: str) -> bool:
    visit = state.get(Visit, host)
    return bool(visit and visit.usable)


def explained(results: list[TestResult], evidence: list[Evidence]) -> list[TestResult]:
    """Adds to each rule's finding that a daemon is down what its log says of that."""
    down, of_host = {each.host: each.down for each in evidence}, {each.host: each for each in evidence}

    def with_log(finding: Finding) -> Finding:
        for host, role in _down_in(finding, down):
            return _with_ending(finding, host, of_host[host].logs.get(role) or {"problem": of_host[host].problem})
        return finding

    return [
        replace(result, findings=list(map(with_log, result.findings)))
        if down and any(command.phase == "facts" for command in result.commands)
        else result
        for result in results
    ]


def files(evidence: list[Evidence]) -> dict[str, str]:
    """The text of each file that is to be saved, by its name."""
    texts = {}
    for each in (each for each in evidence if each.is_saved):
        for role in each.files:
            log = each.logs.get(role) or {"problem": each.problem}
            text = f"The log could not be read: {log['problem']}\n" if "problem" in log else log["entries"]
            texts[f"{each.host}-{role}.log.txt"] = text or f"{log['file']} has no entry of WARN or above at its end.\n"
        texts |= {f"{each.host}-{role}.stacks.txt": text for role, text in each.stacks.items()}
    return {re.sub(r"[^\w.-]", "_", name): printable(text) for name, text in texts.items()}


def _down_in(finding: Finding, down: dict[str, list[str]]) -> list[tuple[str, str]]:
    """The stopped daemons that a finding is about. One about a set of masters has their hosts in its text."""
    if finding.status not in (Status.FAILED, Status.WARNED):
        return []
    if finding.host:
        roles = down.get(finding.host, [])
        return [(finding.host, r) for r in roles if re.search(rf"\b{_AS_SAID.get(r, r)}\b", finding.message)]
    said = re.findall(r"the (\w+) on (\S+) does not answer", finding.message)
    return [(host, role) for role, host in said if role in down.get(host, [])]


def _with_ending(finding: Finding, host: str, log: dict[str, Any]) -> Finding:
    first, newline, rest = finding.message.partition("\n")
    whose = "its log" if finding.host else f"the log on {host}"
    command = shlex.join(["ssh", host, "tail", "-n", "50", log["file"]]) if "file" in log else finding.next
    if "problem" in log:
        said, command = f"{whose} was not read: {log['problem']}", command.replace(" tail ", " sudo tail ", 1)
    elif not (ending := log["ending"])["line"]:
        said = (
            f"{whose} ends{ending['time'] and ' at '}{ending['time']} with no fatal entry, as after kill -9 or a hang"
        )
    else:
        # The fatal entry may only sum up, where a warning before it has the cause.
        line = next(filter(known_causes.find, [ending["line"], *reversed(ending["before"])]), ending["line"])
        said = f"{whose} says{ending['time'] and ' at '}{ending['time']}: {tidy(line)}"
        if known := known_causes.find(line):
            cause, found = known
            said = f"{found.expand(cause.say)}; {said}"
            command = command if cause.whose == "nobody" else cause.command(host)
    return replace(finding, message=f"{first}; {said}{newline}{rest}", next=command)
