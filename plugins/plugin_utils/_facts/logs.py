"""Gathers the errors that daemons have logged, and picks those of a kind that the baseline does not have."""

from collections.abc import Iterable, Iterator
from typing import Any

from .._model.facts import Cluster, LogError, NewError
from .._model.text import some
from .._steps import known_causes
from .._steps.causes import tidy
from .._steps.naming import Naming

_MOST_HOSTS_BY_NAME = 50


def gather(surveys: Iterable[dict[str, Any]]) -> list[LogError]:
    kinds: dict[tuple[str, str], LogError] = {}
    for survey in surveys:
        for each in survey.get("log_errors") or []:
            role, signature = survey["role"], each["signature"]
            kind = kinds.setdefault((role, signature), {"role": role, "signature": signature, "line": "", "first": {}})
            if each["first"]:
                kind["first"][survey["host"]] = each["first"]
                kind["line"] = kind["line"] or each["line"]
    return list(kinds.values())


def as_recorded(errors: list[LogError]) -> list[LogError]:
    return [{"role": each["role"], "signature": each["signature"], "line": "", "first": {}} for each in errors]


def roles_read(cluster: Cluster) -> list[str]:
    return sorted({each["role"] for each in cluster["configurations"] if each.get("log_problem") == ""})


def new_errors(before: Cluster, now: Cluster) -> Iterator[NewError]:
    """What one daemon of a role had logged is known for them all, since chance decides which of them meets it."""
    roles, known = roles_read(before), {(each["role"], each["signature"]) for each in before["log_errors"] or []}
    errors = [each for each in now["log_errors"] or [] if each["role"] in roles and each["first"]]
    errors = [each for each in errors if (each["role"], each["signature"]) not in known]
    if not errors:
        return
    naming = Naming(now)
    files = {(each["host"], each["role"]): each["log_file"] or "" for each in now["configurations"]}
    for each in (each for each in errors if known_causes.whose(each["line"]) != "nobody"):
        role, line, hosts = each["role"], tidy(naming.in_text(each["line"])), list(each["first"])
        if len(hosts) > _MOST_HOSTS_BY_NAME:
            hosts, line = hosts[:1], f"{line}; also on {some(hosts[1:], 2)}"
        for host in hosts:
            yield {"host": host, "name": role, "first": each["first"][host], "line": line, "file": files[host, role]}
