"""The client's effective settings, which only Hadoop's own classes can work out.

Site files may include URLs, use old names and refer to Java's properties, and the classpath may hold more of them.
"""

import contextlib
import os
from typing import Dict, Optional

from .._system.process import private_folder
from . import configuration, helper, masking
from .discovery import Client, DiscoveryError, discover, from_files, site_files

# The argument with which the smoke role spares a module the JVM.
ARGUMENT = {"site": {"type": "dict"}}


def client_of(login: Dict[str, str], given: Dict[str, str], site: Optional[Dict[str, str]] = None) -> Client:
    """This host's client. `site` is what `shareable` gave earlier in the run, if anything. Raises DiscoveryError."""
    return discover(login, given, _ask if site is None else lambda _: dict(site))


def as_written(environment: Dict[str, str]) -> Dict[str, str]:
    """The site's properties with their variables, which takes no JVM unless the files include a URL."""
    return _ask(environment) if configuration.includes_urls(*site_files(environment)) else from_files(environment)


def shareable(client: Client) -> Optional[Dict[str, str]]:
    """The site's properties without their secrets. None if a secret could not be found again, to be masked."""
    hidden = masking.secret_names(client.conf.site)
    with contextlib.suppress(configuration.ConfigurationError):
        if set(masking.secret_values(client.conf.site)) <= set(masking.secret_values(from_files(client.environment))):
            return {name: value for name, value in client.conf.site.items() if name not in hidden}
    return None


def _ask(environment: Dict[str, str]) -> Dict[str, str]:
    try:
        with private_folder("clustersmoke-settings-") as folder:
            rows = helper.ask_once(environment, os.path.join(folder, "helper.jar"), ["settings"])
    except (OSError, helper.HelperError) as problem:
        raise DiscoveryError(f"Hadoop cannot read its configuration: {problem}") from None
    return {row["name"]: row["value"] for row in rows}
