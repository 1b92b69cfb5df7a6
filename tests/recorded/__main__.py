"""Records the answers of the running container cluster, under the name of its release."""

import json
from pathlib import Path

from lab import Lab

lab = Lab(None)
answers = {name: lab.namenode(name) for name in ("NameNodeInfo", "FSNamesystem", "NameNodeStatus")}
answers |= {name: lab.resourcemanager(name) for name in ("info", "nodes", "scheduler")}
answers["nodes"]["nodes"]["node"].sort(key=lambda node: node["id"])
path = Path(__file__).with_name(answers["NameNodeInfo"]["SoftwareVersion"] + ".json")
path.write_text(json.dumps(answers, separators=(",", ":")) + "\n")
