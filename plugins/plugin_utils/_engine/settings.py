"""The `smoke_*` variables, checked and typed."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from ...module_utils._hadoop import access
from ...module_utils._hadoop.masking import SHORTEST
from .._model.errors import Refusal
from .._model.text import nearest
from .._policy.waivers import Waiver, read_waiver

PREFIX = "smoke_"
RESULT_VARIABLE = "smoke_result"
DEBUGGING_SECONDS = 3600
_PASSWORD_IN_A_URL = re.compile(r"password=([^;&\s]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Settings:
    suites: list[str]
    tags: list[str]
    skip_tags: list[str]
    environment: dict[str, str]
    user: str
    queue: str
    hdfs_dir: str
    timeout: float
    parallel: int
    seed: str
    report_dir: str
    clients_group: str
    masters_group: str
    workers_group: str
    datanodes_group: str
    nodemanagers_group: str
    expected_version: str
    per_host_properties: list[str]
    down_hosts: list[str]
    waivers: list[Waiver]
    baseline: str
    baseline_paths: list[str]
    comparators: dict[str, str]
    disposable_cluster: str
    debug_port: int
    secrets: dict[str, str]
    rerun: str
    principal: str
    keytab: str
    trust_store: str
    allow_failover: bool

    @property
    def hidden(self) -> list[str]:
        """The values that no screen or report may show."""
        in_urls = [found for value in self.environment.values() for found in _PASSWORD_IN_A_URL.findall(value)]
        return [*self.secrets.values(), *in_urls]

    @property
    def for_modules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in access.ARGUMENTS}


VARIABLES = [PREFIX + each.name for each in fields(Settings)]


def read(lookup: Callable[[str], Any]) -> Settings:
    values = {}
    for each in fields(Settings):
        try:
            values[each.name] = _CONVERTERS[each.type](lookup(PREFIX + each.name))
        except (TypeError, ValueError) as problem:
            raise Refusal(f"{PREFIX}{each.name}: {problem}") from None
    settings = Settings(**values)
    if settings.timeout <= 0:
        raise Refusal("smoke_timeout: it must be more than 0")
    if not re.fullmatch(r"(/[^][{}*?\\:/]*)+", settings.hdfs_dir):
        raise Refusal(
            f"smoke_hdfs_dir: it must be an absolute path without a scheme or wildcards, not '{settings.hdfs_dir}'"
        )
    if not re.fullmatch("[0-9]{0,9}", settings.seed):
        raise Refusal(f"smoke_seed: it must be a whole number of at most 9 digits, not '{settings.seed}'")
    if short := [name for name, value in settings.secrets.items() if len(value.strip()) < SHORTEST]:
        raise Refusal(f"smoke_secrets: {short[0]} has fewer than {SHORTEST} characters, so it cannot be hidden")
    if bool(settings.principal) != bool(settings.keytab):
        raise Refusal("smoke_principal and smoke_keytab: set both, or neither")
    if settings.debug_port:
        settings = replace(settings, timeout=max(settings.timeout, DEBUGGING_SECONDS))
    return replace(settings, hdfs_dir="/" + posixpath.normpath(settings.hdfs_dir).lstrip("/"))


def check_names(names: Iterable[str]) -> list[str]:
    """Refuses a likely misspelling, which could switch a check off. Returns warnings about other unknown names."""
    warnings = []
    for name in sorted(names):
        if name.startswith(PREFIX) and name not in (*VARIABLES, RESULT_VARIABLE):
            short_names = [variable.removeprefix(PREFIX) for variable in VARIABLES]
            message = f"{name} is not a variable of this role; the nearest is {PREFIX}"
            if close := nearest(name.removeprefix(PREFIX), short_names, 0.75):
                raise Refusal(message + close)
            warnings.append(message + nearest(name.removeprefix(PREFIX), short_names))
    return warnings


def check_agreement(own: Settings, of_the_run: Settings) -> None:
    """These are read from the first host. Set for other hosts alone, they would be without effect, and unnoticed."""
    for name in ("suites", "expected_version", "baseline", "baseline_paths"):
        if getattr(own, name) != getattr(of_the_run, name):
            raise Refusal(f"{PREFIX}{name} differs from that of the play's first host; set it for `all`, or with -e")


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise TypeError(f"it must be text, not {value!r}")
    return "" if value is None else str(value).strip()


def _list(value: Any) -> list[str]:
    return list(filter(None, map(_text, value if isinstance(value, list) else _text(value).split(","))))


def _mapping(value: Any) -> dict[str, str]:
    if isinstance(value, str) and value.startswith("{"):
        value = json.loads(value)
    if value and not isinstance(value, dict):
        raise TypeError("it must be a mapping of names to values")
    for name, text in (value or {}).items():
        if not re.fullmatch("[^=\0]+", name) or isinstance(text, dict | list | None):
            raise ValueError(f"'{name}' must be a name with text as its value")
    return {name: str(text).lower() if isinstance(text, bool) else str(text) for name, text in (value or {}).items()}


def _waivers(value: Any) -> list[Waiver]:
    return [read_waiver(entry) for entry in (value if isinstance(value, list) else [value] if value else [])]


def _switch(value: Any) -> bool:
    if _text(value).lower() not in ("true", "yes", "false", "no"):
        raise ValueError(f"it must be true or false, not {value!r}")
    return _text(value).lower() in ("true", "yes")


def _seconds(value: Any) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", _text(value)):
        raise ValueError(f"it must be a number of seconds, not {value!r}")
    return float(value)


def _whole_number(value: Any) -> int:
    if not re.fullmatch("[0-9]{1,5}", _text(value)):
        raise ValueError(f"it must be a whole number, not {value!r}")
    return int(value)


_CONVERTERS: dict[Any, Callable[[Any], Any]] = {
    str: _text,
    bool: _switch,
    list[str]: _list,
    dict[str, str]: _mapping,
    list[Waiver]: _waivers,
    float: _seconds,
    int: _whole_number,
}
