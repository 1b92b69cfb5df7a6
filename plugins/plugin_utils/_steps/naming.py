"""Puts the inventory's names in place of the addresses and registered names in what Hadoop says."""

import re
from collections import defaultdict
from dataclasses import replace

from .._model.facts import Cluster, Daemon
from .._model.results import Finding

# Java writes `name/address`, or `/address`.
_ADDRESS = re.compile(r"(?:(?<![\w./:-])[\w.-]*/)?(?<![\w.])(\d{1,3}(?:\.\d{1,3}){3})(?!\w|\.\d)")


class Naming:
    def __init__(self, facts: Cluster) -> None:
        hdfs, yarn = facts["hdfs"], facts["yarn"]
        daemons: list[Daemon] = [*hdfs["namenodes"], *hdfs["journalnodes"], *yarn["resourcemanagers"]]
        daemons += [*(hdfs["datanodes"] or []), *(yarn["nodemanagers"] or [])]
        hosts: dict[str, set[str]] = defaultdict(set)
        for each in daemons:
            for name in (each["name"], str(each.get("address")).rpartition(":")[0], *(each["addresses"] or [])):
                hosts[name].add(each["host"])
        self._hosts = {name: min(own) for name, own in hosts.items() if len(own) == 1 and not name.startswith("127.")}

    def in_text(self, text: str) -> str:
        return _ADDRESS.sub(lambda found: self._hosts.get(found.group(1), found.group()), text)

    def in_finding(self, finding: Finding) -> Finding:
        """A comparison of a command's output is left as it is, since an address may be what it compares."""
        if finding.is_mismatch and not finding.is_said:
            return finding
        message = self.in_text(finding.message)
        return replace(finding, message=message, host=finding.host if finding.is_mismatch else self._host(finding.host))

    def _host(self, name: str) -> str:
        return self._hosts.get(name, name)
