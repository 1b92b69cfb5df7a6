"""Every HTTP request from a host goes through curl, with the options that are here."""

import contextlib
import json
import re
import time
import uuid
from typing import Any, Dict, List, Tuple
from urllib.parse import urlencode

from .._commands.process import run_once
from .discovery import Client

_OPTIONS = (
    ("silent",),
    ("show-error",),
    ("globoff",),
    ("noproxy", "*"),
    ("proto", "=http,https"),
    ("connect-timeout", "5"),
)
_COULD_NOT_CONNECT = (6, 7)
_LIMIT = 256 * 1024 * 1024


class WebError(Exception):
    def __init__(self, message: str, status: int = 0, refused: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.refused = refused


def curl_config() -> str:
    """The options as a file, for suites' own curl commands."""
    return "".join(" = ".join([name, *map(json.dumps, values)]) + "\n" for name, *values in _OPTIONS)


def get(client: Client, url: str, seconds: float = 20, accept: str = "application/json", **query: str) -> str:
    argv = [*_curl(seconds, accept, "\n%{http_code}"), "--url", _address(client, url, query)]
    output = run_once(argv, client.environment, seconds + 2, _LIMIT)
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


def get_each(client: Client, requests: List[Tuple[str, Dict[str, str]]], deadline: float) -> List[Any]:
    """Makes many small requests with one curl. Each gives its JSON, or None."""
    marker = uuid.uuid4().hex
    argv = _curl(8, "application/json", marker + "%{http_code}")
    argv += [word for url, query in requests for word in ("--url", _address(client, url, query))]
    pieces = re.split(marker + r"(\d{3})", run_once(argv, client.environment, deadline - time.monotonic()).stdout)
    answers: List[Any] = [None] * len(requests)
    for position, (body, status) in enumerate(zip(pieces[::2], pieces[1::2])):
        with contextlib.suppress(ValueError):
            answers[position] = json.loads(body) if status == "200" else None
    return answers


def dig(document: Any, *keys: str) -> Any:
    """The value at `keys`, or None: YARN gives null, {} or nothing for an empty list."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _curl(seconds: float, accept: str, trailer: str) -> List[str]:
    options = [*_OPTIONS, ("max-time", str(seconds)), ("header", "Accept: " + accept), ("write-out", trailer)]
    return ["curl", "--disable", *(word for name, *values in options for word in ("--" + name, *values))]


def _address(client: Client, url: str, query: Dict[str, str]) -> str:
    return url + "?" + urlencode(dict(query, **{"user.name": client.user}), safe=":=,*")
