"""Keeps secrets in Hadoop's configuration on their host."""

import contextlib
import hashlib
import hmac
import os
import re
from typing import Dict, List, Set

from . import configuration
from .discovery import Client

MASK = "(secret)"
SHORTEST = 4  # hiding less would garble all output, and show by its gaps what was hidden
_SECRET_NAME = re.compile(
    r"pass(word|wd|phrase)|secret|credential|(access|account|api|private|encryption)[._-]?key"
    r"|[._-](key|auth|token|pass|pwd|pw)$|keypass|storepass|\.sas\.",
    re.IGNORECASE,
)
_SUSPECT_NAME = re.compile("token|pwd", re.IGNORECASE)
_SWITCH_OR_SPAN = re.compile(r"true|false|\d{1,10}[a-z]{0,2}", re.IGNORECASE)
_SECRET_VALUE = re.compile(r"(pass(word|wd)?|pwd|secret|token|key)\w*\s*=|://[^/\s]*:[^/\s]*@", re.IGNORECASE)


def secret_names(properties: Dict[str, str]) -> Set[str]:
    names = {
        name
        for name, value in properties.items()
        if _SECRET_NAME.search(name)
        or _SECRET_VALUE.search(value)
        or (_SUSPECT_NAME.search(name) and not _SWITCH_OR_SPAN.fullmatch(value.strip()))
    }
    for pattern in filter(None, re.split(r"\s*[,\n]\s*", properties.get("hadoop.security.sensitive-config-keys", ""))):
        with contextlib.suppress(re.error):
            names.update(filter(re.compile(pattern.strip()).search, properties))
    return names


def masked(properties: Dict[str, str], salt: str) -> Dict[str, str]:
    """A secret becomes a keyed hash, so that hosts can still be compared within one run."""
    shown = {name: value.strip() for name, value in properties.items()}
    for name in secret_names(properties):
        shown[name] = MASK + hmac.new(salt.encode(), shown[name].encode(), hashlib.sha256).hexdigest()[:16]
    return shown


def values_in(client: Client) -> List[str]:
    """The secrets that a command could print from the client's configuration."""
    properties = dict(client.conf.site)
    for name in ("ssl-client.xml", "ssl-server.xml"):
        with contextlib.suppress(configuration.ConfigurationError):
            properties.update(configuration.site_properties(os.path.join(client.exports["HADOOP_CONF_DIR"], name)))
    values = {properties[name].strip() for name in secret_names(properties)} - {"true", "false"}
    return sorted(value for value in values if len(value) >= SHORTEST)


def shown(value: str) -> str:
    return MASK if value.startswith(MASK) else value
