"""Whether names resolve and ports accept connections, as seen from this host."""

import socket
from typing import List, Optional
from urllib.parse import urlsplit

_SECONDS = 4


def listens(host: str, port: int) -> Optional[bool]:
    """Whether a port accepts connections. None when there is no answer at all, which may be a firewall's doing."""
    try:
        socket.create_connection((host, port), _SECONDS).close()
    except OSError as problem:
        return False if isinstance(problem, ConnectionRefusedError) else None
    return True


def is_open(host: str, port: Optional[int]) -> bool:
    return port is not None and bool(listens(host, port))


def is_open_address(address: Optional[str]) -> bool:
    parts = urlsplit(address if address and "//" in address else f"//{address or ''}")
    return bool(parts.hostname) and is_open(str(parts.hostname), parts.port)


def resolve(name: str) -> List[str]:
    try:
        return sorted({str(entry[4][0]) for entry in socket.getaddrinfo(name, None)})
    except (OSError, UnicodeError):
        return []


def own_names() -> List[str]:
    return [socket.gethostname(), socket.getfqdn(), *resolve(socket.gethostname())]
