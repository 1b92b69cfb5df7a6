"""Every HTTP request from a host goes through curl, with the options that are here."""

import calendar
import contextlib
import email.utils
import json
import re
import time
import uuid
from typing import Any, Dict, List, Optional, Tuple
from urllib.parse import urlencode

from .._system.process import Output, run_once
from .discovery import Client

_OPTIONS = (
    ("silent",),
    ("show-error",),
    ("globoff",),
    ("noproxy", "*"),
    ("proto", "=http,https"),
    ("connect-timeout", "5"),
)
_SLOW_OR_CUT = (28, 52, 56)
_NOT_TRUSTED = (51, 60)
_LIMIT = 256 * 1024 * 1024


class WebError(Exception):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def curl_config(client: Client) -> str:
    """The options as a file, for suites' own curl commands."""
    lines = ([name, *(json.dumps(each, ensure_ascii=False) for each in values)] for name, *values in _options(client))
    return "".join(" = ".join(line) + "\n" for line in lines)


def get(client: Client, url: str, seconds: float = 20, accept: str = "application/json", **query: str) -> str:
    argv = [*_curl(client, seconds, accept, "\n%{http_code}"), "--url", _address(client, url, query)]
    output = run_once(argv, client.environment, seconds + 2, _LIMIT)
    if output.rc in _SLOW_OR_CUT:  # a pause of the daemon's is no fault
        output = run_once(argv, client.environment, seconds + 2, _LIMIT)
    if output.rc != 0:
        raise WebError(f"{url}: {_reason(output.stderr)}")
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
    argv = _curl(client, 8, "application/json", marker + "%{http_code}")
    argv += [word for url, query in requests for word in ("--url", _address(client, url, query))]
    pieces = re.split(marker + r"(\d{3})", run_once(argv, client.environment, deadline - time.monotonic()).stdout)
    answers: List[Any] = [None] * len(requests)
    for position, (body, status) in enumerate(zip(pieces[::2], pieces[1::2])):
        with contextlib.suppress(ValueError):
            answers[position] = json.loads(body) if status == "200" else None
    return answers


def certificate(client: Client, url: str) -> Dict[str, Any]:
    """Whether the server's certificate is trusted, and when it expires. Both are None if the server is down."""
    output = _head(client._replace(principal=""), url)
    if output.rc in _NOT_TRUSTED:
        return {"trusted": False, "problem": _reason(output.stderr), "days_left": None}
    expiry = _time_after(r"expir\w+ date: ", output.stderr)
    days = None if expiry is None else int((expiry - time.time()) // 86400)
    return {"trusted": True if output.rc == 0 else None, "problem": None, "days_left": days}


def clock(client: Client, url: str) -> Optional[float]:
    """The server's time. With Kerberos, only the answer to a request that has logged in tells it."""
    return _time_after(r"(?m)^Date: ", _head(client, _address(client, url + "/jmx", {"qry": "none:name=none"})).stdout)


def dig(document: Any, *keys: str) -> Any:
    """The value at `keys`, or None."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def items(document: Any, *keys: str) -> List[Any]:
    """The list at `keys`. Hadoop may give null, {}, "" or nothing for an empty list, and a bare item for one."""
    found = dig(document, *keys)
    return found if isinstance(found, list) else [found] if found else []


def _head(client: Client, url: str) -> Output:
    argv = [*_curl(client, 8, "*/*", ""), "--verbose", "--head", "--url", url]
    return run_once(argv, dict(client.environment, LC_ALL="C"), 10)


def _time_after(label: str, text: str) -> Optional[float]:
    found = re.search(label + "(.+)", text)
    parts = email.utils.parsedate(found.group(1)) if found else None
    return None if parts is None else calendar.timegm(parts)


def _reason(stderr: str) -> str:
    found = re.search(r"^curl: \(\d+\) (.*)", stderr, re.MULTILINE)
    return re.sub(r" after \d+ ms", "", found.group(1) if found else stderr.strip()) or "no answer"


def _options(client: Client) -> List[Tuple[str, ...]]:
    negotiate = [("negotiate",), ("user", ":")] if client.principal else []
    return [*_OPTIONS, *negotiate, *([("cacert", client.trusted)] if client.trusted else [])]


def _curl(client: Client, seconds: float, accept: str, trailer: str) -> List[str]:
    options = [*_options(client), ("max-time", str(seconds)), ("header", "Accept: " + accept), ("write-out", trailer)]
    return ["curl", "--disable", *(word for name, *values in options for word in ("--" + name, *values))]


def _address(client: Client, url: str, query: Dict[str, str]) -> str:
    """Adds the account's name, which a cluster with Kerberos may still want for HTTP.

    After a real login, WebHDFS refuses a name that differs from what the principal maps to.
    """
    named = {} if client.principal and "/webhdfs/" in url else {"user.name": client.user}
    return url + "?" + urlencode(dict(named, **query), safe=":=,*")
