"""Keeps secrets in Hadoop's configuration on their host."""

import hashlib
import hmac
import re

MASK = "(secret)"
_SECRET_NAME = re.compile(
    r"pass(word|wd|phrase)|secret|credential|(access|account|api|private|encryption)[._-]?key|[._-](key|auth|token)$|\.sas\.",
    re.IGNORECASE,
)
_SECRET_VALUE = re.compile(r"(pass(word|wd)?|pwd|secret|token|key)\w*\s*=|://[^/\s]*:[^/\s]*@", re.IGNORECASE)


def mask(name: str, value: str, salt: str) -> str:
    """A secret becomes a keyed hash, so that hosts can still be compared within one run."""
    if not (_SECRET_NAME.search(name) or _SECRET_VALUE.search(value)):
        return value
    return MASK + hmac.new(salt.encode(), value.encode(), hashlib.sha256).hexdigest()[:16]


def shown(value: str) -> str:
    return MASK if value.startswith(MASK) else value
