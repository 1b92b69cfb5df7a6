"""Every HTTP request from a host goes through curl, here."""

import json
import re
from typing import Any
from urllib.parse import urlencode

from .._commands.process import run_once
from .discovery import Client

_COULD_NOT_CONNECT = (6, 7)


class WebError(Exception):
    def __init__(self, message: str, status: int = 0, refused: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.refused = refused


def get(client: Client, url: str, seconds: float = 20, accept: str = "application/json", **query: str) -> str:
    # Hadoop's JMX servlet needs the bean's punctuation as it is.
    full_url = url + "?" + urlencode(dict(query, **{"user.name": client.user}), safe=":=,*")
    argv = ["curl", "--disable", "--silent", "--show-error", "--globoff", "--noproxy", "*", "--proto", "=http,https"]
    argv += ["--connect-timeout", "5", "--max-time", str(seconds), "--header", "Accept: " + accept]
    argv += ["--write-out", "\n%{http_code}", "--url", full_url]
    output = run_once(argv, client.environment, seconds + 2, limit=256 * 1024 * 1024)
    if output.rc != 0:
        reason = re.sub(r"^curl: \(\d+\) | after \d+ ms", "", output.stderr.strip()) or "no answer"
        raise WebError(f"{url}: {reason}", refused=output.rc in _COULD_NOT_CONNECT)
    body, _, status = output.stdout.rpartition("\n")
    if status != "200":
        raise WebError(f"{url}: HTTP {status[:3]}", int(status) if status.isdigit() else 0)
    return body


def get_json(client: Client, url: str, seconds: float = 20, **query: str) -> Any:
    try:
        return json.loads(get(client, url, seconds, "application/json", **query))
    except ValueError:
        raise WebError(f"{url}: the answer is not JSON") from None


def dig(document: Any, *keys: str) -> Any:
    """The value at `keys`, or None: YARN gives null, {} or nothing for an empty list."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document
