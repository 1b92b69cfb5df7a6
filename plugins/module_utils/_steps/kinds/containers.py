"""Runs a `containers` step: the container probe, on the workers that the test's files list."""

import json
import os
from typing import List

from ..._system.process import Output
from .. import peers
from ..records import Command
from ..runner import Limit, Runner


def run(runner: Runner, command: Command, limit: Limit) -> Output:
    folder = runner.context.folder
    with open(os.path.join(folder, "tasks"), "w", encoding="utf-8") as file:
        for node, its_peers in peers.plan(_nodes(folder, "nodemanagers"), _nodes(folder, "datanodes")):
            fields = [field for kind, peer in its_peers for field in (kind, peer.host, peer.name, peer.address)]
            print(node.host, node.address, "chosen" if node.is_chosen else "witness", *fields, sep="\t", file=file)
    seconds = command.spec["seconds"]
    return runner.bash(f'hadoop jar "$SMOKE_HELPER_JAR" containers {seconds} scheduling tasks "$SMOKE_HDFS_DIR"', limit)


def _nodes(folder: str, name: str) -> List[peers.Node]:
    with open(os.path.join(folder, name), encoding="utf-8") as file:
        return [peers.Node(*json.loads(line)) for line in file]
