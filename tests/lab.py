"""The container cluster that `molecule converge` leaves running."""

import json
import subprocess

from support import ROOT, play, wait_until

INVENTORY = ROOT / "molecule/default/inventory"
WORKERS = ["worker1", "worker2", "worker3"]
HOSTS = ["master", *WORKERS]
HADOOP = "/opt/hadoop-test"
AS_ADMIN = {"ansible_user": "admin", "ansible_pipelining": True}


def podman(*arguments, check=True):
    done = subprocess.run(["podman", *arguments], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


class Lab:
    def __init__(self, folder):
        self.folder = folder

    def play(self, *arguments, **options):
        return play(self.folder, INVENTORY, *arguments, **options)

    def shell(self, host, script, user="root", check=True):
        return podman("exec", "--user", user, f"clustersmoke-{host}", "bash", "-elc", script, check=check).stdout

    def control(self, host, *arguments):
        self.shell(host, f"{HADOOP}/control {' '.join(arguments)}")

    def hdfs(self, command):
        return self.shell("master", command, "hdfs")

    def get(self, url):
        return json.loads(self.shell("master", f"curl -s '{url}'", check=False) or "{}")

    def namenode(self, bean):
        return (self.get(f"master:9870/jmx?qry=Hadoop:service=NameNode,name={bean}").get("beans") or [{}])[0]

    def wait_until_ready(self, nodemanagers=3):
        def is_ready():
            live = json.loads(self.namenode("NameNodeInfo").get("LiveNodes", "{}")).values()
            metrics = self.get("master:8088/ws/v1/cluster/metrics").get("clusterMetrics", {})
            heard = sum(node["lastContact"] < 5 for node in live)
            return (heard, metrics.get("activeNodes")) == (3, nodemanagers) and not self.namenode("NameNodeInfo")[
                "Safemode"
            ]

        wait_until(is_ready, 180)

    def state(self):
        """HDFS, each host's temporary folders, and the test accounts' processes. Not Hadoop's history and logs."""
        paths = [line.split()[-1] for line in self.hdfs("hdfs dfs -ls -R /").splitlines()]
        own = ("/app-logs/", "/job-history/")
        staging_parents = [p for p in paths if p.startswith("/tmp/hadoop-yarn/staging/") and p.count("/") <= 5]
        local = "find /tmp /var/tmp /dev/shm /home/*/.ansible/tmp -mindepth 1 2>/dev/null; pgrep -au tester,batch java"
        return {
            "hdfs": [path for path in paths if not path.startswith(own) and path not in staging_parents],
            **{host: sorted(self.shell(host, f"set +e; {local}", check=False).splitlines()) for host in HOSTS},
        }
