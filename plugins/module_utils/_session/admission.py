"""Asks YARN, before any job is submitted, whether it would take this account's jobs, and how many at once."""

import threading
from typing import Tuple

from .._facts import yarn
from .._hadoop.discovery import Client
from .._hadoop.helper import Helper

_WAIT_SECONDS = 110
_SCHEDULING = ("minimum_mb", "step_mb", "kill_wait_ms", "monitor_interval_ms", "fair_threshold")


def ask(client: Client, helper: Helper, tries_queue: bool, stop: threading.Event) -> Tuple[int, str]:
    """Returns how many jobs fit, and why the run's queue takes none. Raises HelperError."""
    scheduling = yarn.scheduling_of(client)
    seconds = _WAIT_SECONDS if tries_queue else 0
    (answer,) = helper.ask(["admit", str(seconds), *(str(scheduling[key]) for key in _SCHEDULING)], seconds + 60, stop)
    return answer["jobs"], answer["detail"]
