"""`health` on the sandbox with many more hosts, against Ansible's ping. The hosts are aliases of this machine."""

import json
import os
import tempfile
from pathlib import Path

from support import ANSIBLE_BIN, ROOT

from .engine import LOCAL, saved
from .timing import PeakMemory, medians, playbook, seconds

SANDBOX = ROOT / "inventories/sandbox"
DAEMONS = [
    {"role": "DataNode", "url": "http://localhost:22209"},
    {"role": "NodeManager", "url": "http://localhost:20387"},
]


def more_hosts(folder, count):
    """They are visited like every member of the cluster, and have no daemon to survey."""
    hosts = {f"host{n}": LOCAL for n in range(count - 1)}
    return saved(folder, f"{count}.json", {"hadoop_masters": {"hosts": hosts}})


def health(folder, count, **options):
    return playbook(folder, SANDBOX, "-i", more_hosts(folder, count), smoke_suites="health", **options)


def module(folder, count, name="ping", **arguments):
    command = [ANSIBLE_BIN / "ansible", "all", "-i", SANDBOX, "-i", more_hosts(folder, count), "-m", name]
    environment = os.environ | {"ANSIBLE_COLLECTIONS_PATH": str(ROOT / "collections")}
    return seconds(*command, "-a", json.dumps(arguments) if arguments else "", env=environment)


def survey(folder, count):
    """What each real worker adds. Here this machine does the hosts' part of it, and the daemons'."""
    return module(folder, count, "clustersmoke.hadoop.daemon_info", daemons=DAEMONS, find_client=False)


def compare():
    with tempfile.TemporaryDirectory() as name:
        folder, memory = Path(name), PeakMemory()
        health(folder, 2)
        few, pinged, surveyed = medians(
            lambda: health(folder, 50), lambda: module(folder, 50), lambda: survey(folder, 50)
        )
        yield "`health` on 50 hosts, against `ping`", few, pinged, 1.5
        yield "`health` on 200 hosts, against `ping`", health(folder, 200), module(folder, 200), 1.5
        yield "50 surveys of two daemons, against `ping`", surveyed, pinged, 4
        yield "`health` on 1,000 hosts, against 100", health(folder, 1000, watch=memory.watch), health(folder, 100), 11
        yield "the controller's peak memory with 1,000 hosts, in MB", memory.megabytes, None, 500
