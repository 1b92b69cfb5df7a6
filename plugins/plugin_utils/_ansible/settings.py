"""Reads the `smoke_*` variables, and checks them against the role's argument_specs.yml."""

import datetime
import functools
import math
import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ...module_utils._hadoop.masking import SHORTEST
from ...module_utils._hadoop.scratch import split
from .._model.errors import Refusal
from .._model.settings import PREFIX, RESULT_VARIABLE, Settings, Waiver
from .._model.text import nearest

DEBUGGING_SECONDS = 3600
# Without a value, each of these would leave a check out.
ASK_FOR_A_CHECK = ("smoke_suites", "smoke_expected_version", "smoke_baseline", "smoke_baseline_paths")
_SPECIFICATION = Path(__file__).resolve().parents[3] / "roles/smoke/meta/argument_specs.yml"
_LIKELY = 0.75


@functools.cache
def specification() -> dict[str, dict[str, Any]]:
    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    return dict(yaml.load(_SPECIFICATION.read_bytes(), loader)["argument_specs"]["main"]["options"])


def read(lookup: Callable[[str], Any]) -> Settings:
    """Reads and checks every setting. `lookup` gives a variable's value."""
    settings = Settings(**{name.removeprefix(PREFIX): _value(name, lookup(name)) for name in specification()})
    _check_ranges(settings)
    file_system, path = split(settings.hdfs_dir)
    return settings.replace(
        hdfs_dir=file_system + "/" + posixpath.normpath(path).lstrip("/"),
        timeout=max(settings.timeout, DEBUGGING_SECONDS if settings.debug_port else 0),
        waivers=list(map(_waiver, settings.waivers)),
    )


def check_names(names: Iterable[str]) -> list[str]:
    """Refuses a likely misspelling, which could switch a check off. Returns warnings about other unknown names."""
    warnings = []
    known = [name.removeprefix(PREFIX) for name in specification()]
    for name in sorted(map(str, set(names) - {*specification(), RESULT_VARIABLE})):
        prefix, _, rest = re.sub(r"(?<=[a-z])(?=[A-Z])|[-.\s]", "_", name).lower().partition("_")
        message = f"{name} is not a variable of this role; the nearest is {PREFIX}"
        if f"{prefix}_" == PREFIX and rest:
            shortened = (each.removeprefix(PREFIX) for each in ASK_FOR_A_CHECK if rest in each.split("_"))
            if close := nearest(rest, known, _LIKELY) or next(shortened, ""):
                raise Refusal(message + close)
            warnings.append(message + nearest(rest, known))
        elif rest in known and len(prefix) <= len(PREFIX) and nearest(prefix, [PREFIX[:-1]], _LIKELY):
            raise Refusal(message + rest)
    return warnings


def check_agreement(own: Settings, of_the_run: Settings) -> None:
    """Refuses a host's own value of a setting that is read from the first host, since it would have no effect."""
    for name in ASK_FOR_A_CHECK:
        if getattr(own, name.removeprefix(PREFIX)) != getattr(of_the_run, name.removeprefix(PREFIX)):
            raise Refusal(f"{name} differs from that of the play's first host; set it for `all`, or with -e")


def _value(name: str, given: Any) -> Any:
    option = specification()[name]
    if given is None and name in ASK_FOR_A_CHECK:
        raise Refusal(f"{name} has no value; give it one, or remove it")
    is_default = given is None or str(given) in ("", str(option["default"]))
    given = option["default"] if is_default else _validated(name, given, option)
    if isinstance(given, dict):
        return _variables(name, given)
    if option.get("elements") == "str":
        return [word.strip() for word in given if word.strip()]
    return given.strip() if isinstance(given, str) else given


def _validated(name: str, given: Any, option: dict[str, Any]) -> Any:
    # The validator would turn any of these into text.
    texts = given if option.get("elements") == "str" and isinstance(given, list) else [given]
    if "str" in (option["type"], option.get("elements")) and any(isinstance(each, dict | list) for each in texts):
        raise Refusal(f"{name}: it must be text, not {given!r}")
    result = ArgumentSpecValidator({name: option}).validate({name: given})
    if result.error_messages:
        why = "it must be a mapping of names to values" if option["type"] == "dict" else result.error_messages[0]
        raise Refusal(f"{name}: {why}")
    return result.validated_parameters[name]


def _variables(name: str, given: dict[str, Any]) -> dict[str, str]:
    for key, value in given.items():
        if not re.fullmatch("[^=\0]+", key) or isinstance(value, dict | list | None):
            raise Refusal(f"{name}: '{key}' must be a name with text as its value")
    return {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in given.items()}


def _waiver(entry: dict[str, Any]) -> Waiver:
    try:
        until = datetime.date.fromisoformat(str(entry["until"])[:10])
    except ValueError:
        raise Refusal(f"smoke_waivers: until must be a date such as 2030-01-31, not '{entry['until']}'") from None
    if not (entry["test"] and entry["reason"]):
        raise Refusal("smoke_waivers: each waiver needs a test and a reason")
    return Waiver(entry["test"].strip(), entry["reason"], until, entry["host"] or "")


def _check_ranges(settings: Settings) -> None:
    """Refuses values that have the right type and are out of range."""
    if not 0 < settings.timeout < math.inf:
        raise Refusal("smoke_timeout: it must be more than 0")
    if not 0 <= settings.wait < math.inf:
        raise Refusal("smoke_wait: it must be a number of seconds, 0 or more")
    for name in ("parallel", "debug_port"):
        if not 0 <= getattr(settings, name) <= 65535:
            raise Refusal(f"{PREFIX}{name}: it must be a whole number from 0 to 65535")
    if not re.fullmatch(r"((hdfs|viewfs)://[\w.:-]+)?(/[^][{}*?\\:/]*)+", settings.hdfs_dir):
        wanted = "an absolute path or an hdfs:// or viewfs:// URI, without wildcards"
        raise Refusal(f"smoke_hdfs_dir: it must be {wanted}, not '{settings.hdfs_dir}'")
    if not re.fullmatch("[0-9]{0,9}", settings.seed):
        raise Refusal(f"smoke_seed: it must be a whole number of at most 9 digits, not '{settings.seed}'")
    if short := [name for name, value in settings.secrets.items() if len(value.strip()) < SHORTEST]:
        raise Refusal(f"smoke_secrets: {short[0]} has fewer than {SHORTEST} characters, so it cannot be hidden")
    if bool(settings.principal) != bool(settings.keytab):
        raise Refusal("smoke_principal and smoke_keytab: set both, or neither")
