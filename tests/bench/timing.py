import contextlib
import re
import subprocess
import threading
import time
from pathlib import Path

from support import start


def seconds(*command, **options):
    started = time.monotonic()
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True, **options)
    return time.monotonic() - started


def playbook(folder, inventory, **options):
    """The seconds of a whole run, and the most megabytes that Ansible's own processes shared out among them."""
    started, peak = time.monotonic(), [0]
    controller = start(folder, inventory, **options)

    def sample():
        while controller.poll() is None:
            time.sleep(1)
            peak.append(sum(map(_megabytes, [controller.pid, *_children(controller.pid)])))

    threading.Thread(target=sample, daemon=True).start()
    output = controller.communicate()[0]
    assert controller.returncode == 0, output
    return time.monotonic() - started, max(peak)


def _children(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return []


def _megabytes(pid):
    with contextlib.suppress(OSError, TypeError):
        return int(re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)[1]) / 1024
    return 0
