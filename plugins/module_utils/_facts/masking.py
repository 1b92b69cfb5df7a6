"""Keeps secrets in Hadoop's configuration on their host."""

import contextlib
import hashlib
import hmac
import re
from typing import Dict, Set

MASK = "(secret)"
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


def shown(value: str) -> str:
    return MASK if value.startswith(MASK) else value
