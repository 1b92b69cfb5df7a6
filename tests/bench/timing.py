import contextlib
import re
import statistics
import subprocess
import threading
import time
from pathlib import Path

from support import start


def seconds(*command, codes=(0,), **options):
    started = time.monotonic()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, **options)
    assert done.returncode in codes, done
    return time.monotonic() - started


def medians(*measures):
    """Takes three rounds of each in turn, so that a slow spell of the machine meets them all."""
    rounds = [[measure() for measure in measures] for _ in range(3)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def playbook(folder, inventory, *arguments, watch=lambda controller: None, **options):
    """The seconds of a whole run."""
    started = time.monotonic()
    controller = start(folder, inventory, *arguments, **options)
    threading.Thread(target=watch, args=(controller,), daemon=True).start()
    output = controller.communicate()[0]
    assert controller.returncode == 0, output
    return time.monotonic() - started


class PeakMemory:
    """The most megabytes that Ansible's main process and its workers shared out among them."""

    megabytes = 0

    def watch(self, controller):
        while controller.poll() is None:
            now = sum(map(_megabytes, [controller.pid, *_children(controller.pid)]))
            self.megabytes = max(self.megabytes, now)
            time.sleep(0.5)


def _children(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return []


def _megabytes(pid):
    with contextlib.suppress(OSError, TypeError):
        return int(re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)[1]) / 1024
    return 0
