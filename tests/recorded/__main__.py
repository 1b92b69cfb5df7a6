"""Records the answers of the running container cluster, under the name of its release."""

import json
import os
import subprocess
from pathlib import Path

from lab import Lab
from support import ANSIBLE_BIN, ROOT

lab = Lab(None)
answers = {name: lab.namenode(name) for name in ("NameNodeInfo", "FSNamesystem", "NameNodeStatus")}
answers |= {name: lab.resourcemanager(name) for name in ("info", "nodes", "scheduler")}
answers["nodes"]["nodes"]["node"].sort(key=lambda node: node["id"])
path = Path(__file__).with_name(answers["NameNodeInfo"]["SoftwareVersion"] + ".json")
path.write_text(json.dumps(answers, separators=(",", ":")) + "\n")

surveyed = {"daemons": [], "defaults": {}}
on_hosts = {
    "master": {"client": None, "NameNode": "http://master:9870", "ResourceManager": "http://master:8088"},
    "worker1": {"DataNode": "http://worker1:9864", "NodeManager": "http://worker1:8042"},
}
for host, urls in on_hosts.items():
    daemons = json.dumps({"daemons": [{"role": role, "url": url} for role, url in urls.items()]})
    command = [ANSIBLE_BIN / "ansible", host, "-i", ROOT / "molecule/default/inventory", "-a", daemons]
    environment = os.environ | {"ANSIBLE_COLLECTIONS_PATH": str(ROOT / "collections")}
    output = subprocess.check_output([*command, "-m", "clustersmoke.hadoop.daemon_info"], env=environment, text=True)
    answer = json.loads(output.partition("=>")[2])
    surveyed = {
        "daemons": surveyed["daemons"] + answer["daemons"],
        "defaults": surveyed["defaults"] | answer["defaults"],
    }
(path.parent / "surveys" / path.name).write_text(json.dumps(surveyed, separators=(",", ":")) + "\n")
