"""What counts as a secret: in Hadoop's configuration, in variables, on a command line and in any other text."""

import contextlib
import functools
import hashlib
import hmac
import re
from typing import Dict, List, Match, Set

MASK = "(secret)"
SHORTEST = 4  # hiding less would garble all output, and show by its gaps what was hidden

_SECRET_WORDS = r"pass(?:word|wd|phrase)|secret|(?:access|account|api|private|encryption)[._-]?key|keypass|storepass"
_SECRET_NAME = re.compile(
    _SECRET_WORDS + r"|credential|[._-](key|auth|token|pwd)$|(?<!by)(?<!com)pass$|pw$|\.sas\.",
    re.IGNORECASE,
)
_SUSPECT_NAME = re.compile("token|pwd", re.IGNORECASE)
_SWITCH_OR_SPAN = re.compile(r"true|false|\d{1,10}[a-z]{0,2}", re.IGNORECASE)
_HOLDS_A_KEY = re.compile(r"(pass(word|wd)?|pwd|secret|token|key)\w*\s*=", re.IGNORECASE)
# In free text, a name must end in the word, so that `secret.file=...` and `key1=3` stay readable.
_ASSIGNED = re.compile(
    rf"""((?:{_SECRET_WORDS}|secret[._-]?key|token|delegation|pwd|[._-]pass)=["']?)"""
    r"""((?<=")[^"\n]+|(?<=')[^'\n]+|[^\s;&"'`]+)""",
    re.IGNORECASE,
)
_IN_A_JDBC_URL = re.compile(r";\w*password=([^;?#]+)", re.IGNORECASE)
_IN_A_URL = re.compile(r"(://[^/\s:@]*:)([^/\s]+)(?=@)")


@functools.lru_cache(maxsize=4096)  # a host's daemons share a thousand defaults
def is_secret(name: str, value: str) -> bool:
    if _SECRET_NAME.search(name) or _HOLDS_A_KEY.search(value) or _IN_A_URL.search(value):
        return True
    return bool(_SUSPECT_NAME.search(name)) and not _SWITCH_OR_SPAN.fullmatch(value.strip())


def secret_names(properties: Dict[str, str]) -> Set[str]:
    """The names of properties that look like secrets, or that the site tells Hadoop to hide."""
    names = {name for name, value in properties.items() if is_secret(name, value)}
    for pattern in filter(None, re.split(r"\s*[,\n]\s*", properties.get("hadoop.security.sensitive-config-keys", ""))):
        with contextlib.suppress(re.error):
            names.update(filter(re.compile(pattern.strip()).search, properties))
    return names


def secret_values(properties: Dict[str, str]) -> List[str]:
    """The secrets in these properties. Of a URL or a list of options, only the passwords in it are secret."""
    values: Set[str] = set()
    for name in secret_names(properties):
        inside = credentials_in(properties[name])
        values.update(inside, _IN_A_JDBC_URL.findall(properties[name]) if "jdbc:" in properties[name] else ())
        if not inside or _SECRET_NAME.search(name):
            values.add(properties[name].strip())
    return sorted(value for value in values - {"true", "false"} if len(value) >= SHORTEST)


def credentials_in(text: str) -> List[str]:
    """The values that text gives as `password=VALUE`, `scheme://user:VALUE@host` and the like."""
    return [
        found.group(2) for pattern in (_ASSIGNED, _IN_A_URL) for found in pattern.finditer(text) if _is_given(found)
    ]


def without_credentials(text: str) -> str:
    def mask(found: Match[str]) -> str:
        return found.group(1) + MASK if _is_given(found) else found.group()

    return _IN_A_URL.sub(mask, _ASSIGNED.sub(mask, text) if "=" in text else text)


def without(secrets: List[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, MASK)
    return text


def masked(properties: Dict[str, str], salt: str) -> Dict[str, str]:
    """A copy in which each secret is a keyed hash, so that hosts can still be compared within one run."""
    shown = {name: value.strip() for name, value in properties.items()}
    for name in secret_names(properties):
        shown[name] = MASK + hmac.new(salt.encode(), shown[name].encode(), hashlib.sha256).hexdigest()[:16]
    return shown


def shown(value: str) -> str:
    return MASK if value.startswith(MASK) else value


def _is_given(found: Match[str]) -> bool:
    """Whether the match holds a value, and not just a shell variable that stands for one."""
    return not re.fullmatch(r"\$\{?[A-Z_][A-Z0-9_]*\}?|true|false", found.group(2))
