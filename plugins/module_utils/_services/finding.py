"""Finds the distribution's other services in their own client configuration. A package's stock files do not count."""

import contextlib
import os
import re
from typing import Dict, Iterator, NamedTuple, Optional

from .._hadoop import configuration
from .declared import SERVICES
from .installation import Installation, Variables
from .registry import MODULES


class Found(NamedTuple):
    variables: Variables
    problems: Dict[str, str]  # for each configured service, why it cannot be tested, or nothing


def find(environment: Variables, hadoop: configuration.Configuration) -> Found:
    """Finds each service's client. A variable that `environment` already has is taken as it is."""
    found = Found({}, {})
    for name in SERVICES:
        installation = Installation(name, environment, hadoop)
        try:
            variables = getattr(MODULES.get(name), "find", _as_declared)(installation)
        except configuration.ConfigurationError as problem:
            found.problems[name] = str(problem)
            continue
        if variables is not None:
            variables = dict(variables, **installation.commands)
            variables = {variable: environment.get(variable) or value for variable, value in variables.items()}
            missing = next((variable for variable, value in variables.items() if not value), "")
            asks = f"{name} is configured, but {missing} cannot be worked out; set it in smoke_environment"
            found.problems[name] = missing and asks
            found.variables.update(variables)
    return found


def _as_declared(found: Installation) -> Optional[Variables]:
    """Finds a service by the settings that its suite declares under `service`."""
    declared = SERVICES[found.name]
    settings = {name: found.hadoop.get(name) for name in declared["when"]}  # for a service without a file of its own
    settings.update(pair for file in declared.get("files", []) for pair in found.settings(file).items())
    is_configured = all(re.fullmatch(pattern, settings.get(name, "")) for name, pattern in declared["when"].items())
    is_stock = "stock" in declared and declared["stock"].items() <= settings.items() and not found.is_set_up
    if not ((is_configured and not is_stock) or found.environment.get(declared["address"])):
        return None
    variables = {variable: settings.get(name, "") for variable, name in declared.get("variables", {}).items()}
    variables.update({variable: found.in_home(pattern) for variable, pattern in declared.get("jars", {}).items()})
    if "folder" in declared:
        variables[declared["folder"]] = os.path.dirname(found.path(declared["files"][0]))
    return variables


def client_settings(environment: Variables, hadoop: configuration.Configuration) -> Iterator[Variables]:
    """The settings in each file that a service's client reads, and its variables. Any of them can hold a password."""
    for name, declared in SERVICES.items():
        found = Installation(name, environment, hadoop)
        for file in declared.get("files", []):
            with contextlib.suppress(configuration.ConfigurationError):
                yield found.settings(file)
        yield {"url": environment.get(declared.get("address", ""), "")}
