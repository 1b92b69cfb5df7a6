"""Finds the filters of other collections, for suites that use them as comparators."""

from collections.abc import Callable
from typing import Any

from ansible.plugins.loader import filter_loader


def find(name: str) -> Callable[..., Any] | None:
    try:
        return getattr(filter_loader.get(name), "j2_function", None)
    except Exception:  # the class depends on the version of Ansible and on what is missing
        return None
