"""The container cluster that `molecule converge` leaves running."""

import json
import subprocess

from support import ROOT, play, start, wait_until

WORKERS = ["worker1", "worker2", "worker3"]
HOSTS = ["master", *WORKERS]
HADOOP = "/opt/hadoop-test"
AS_ADMIN = {"ansible_user": "admin", "ansible_pipelining": True}


def podman(*arguments, check=True):
    done = subprocess.run(["podman", *arguments], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


class Lab:
    def __init__(self, folder, scenario="default"):
        self.folder, self.scenario = folder, scenario
        self.is_secure = scenario in ("secure", "kerberized")
        self.masters = ["master", "master2"] if self.is_secure else ["master"]

    def play(self, *arguments, inventory=None, **options):
        return play(self.folder, inventory or ROOT / "molecule" / self.scenario / "inventory", *arguments, **options)

    def start(self, *arguments, **options):
        return start(self.folder, ROOT / "molecule" / self.scenario / "inventory", *arguments, **options)

    def shell(self, host, script, user="root", check=True):
        return podman("exec", "--user", user, f"clustersmoke-{host}", "bash", "-elc", script, check=check).stdout

    def control(self, host, *arguments):
        self.shell(host, f"{HADOOP}/control {' '.join(arguments)}")

    def hdfs(self, command):
        login = "kinit -kt /etc/hadoop-keys/hdfs.keytab hdfs/master; " if self.is_secure else ""
        return self.shell("master", login + command, "hdfs")

    def get(self, url):
        return json.loads(self.shell("master", f"{HADOOP}/control get '{url}'", check=False) or "{}")

    def namenode(self, bean, host="master"):
        address = f"https://{host}:9871" if self.is_secure else f"http://{host}:9870"
        return (self.get(f"{address}/jmx?qry=Hadoop:service=NameNode,name={bean}").get("beans") or [{}])[0]

    def resourcemanager(self, path, host="master"):
        return self.get(
            (f"https://{host}:8090" if self.is_secure else f"http://{host}:8088") + f"/ws/v1/cluster/{path}"
        )

    def applications(self, states="ACCEPTED,RUNNING"):
        return [app["id"] for app in (self.resourcemanager(f"apps?states={states}")["apps"] or {}).get("app", [])]

    def states(self):
        """The NameNodes' and the ResourceManagers' states, by host."""
        managers = {host: self.resourcemanager("info", host).get("clusterInfo", {}) for host in self.masters}
        return {
            "namenode": {host: self.namenode("NameNodeStatus", host).get("State") for host in self.masters},
            "resourcemanager": {host: info.get("haState", "").lower() for host, info in managers.items()},
        }

    def wait_until_ready(self, nodemanagers=3):
        def serves(host):
            info = self.namenode("NameNodeInfo", host)
            heard = sum(node["lastContact"] < 5 for node in json.loads(info.get("LiveNodes", "{}")).values())
            return heard == 3 and not info["Safemode"]

        def is_ready():
            metrics = self.resourcemanager("metrics").get("clusterMetrics", {})
            has_active = any(self.namenode("NameNodeStatus", host).get("State") == "active" for host in self.masters)
            return metrics.get("activeNodes") == nodemanagers and has_active and all(map(serves, self.masters))

        wait_until(is_ready, 180)

    def state(self, file_systems=("/",)):
        """HDFS, each host's temporary folders, and the test accounts' processes. Not Hadoop's history and logs."""
        paths = [line.split()[-1] for line in self.hdfs(f"hdfs dfs -ls -R {' '.join(file_systems)}").splitlines()]
        own = ("/app-logs/", "/job-history/")
        staging_parents = [p for p in paths if p.startswith("/tmp/hadoop-yarn/staging/") and p.count("/") <= 5]
        staging_parents += [path for path in paths if path.endswith("/.staging")]
        folders = "/tmp /var/tmp /dev/shm /home/*/.ansible/tmp /home/*/.local/state/clustersmoke/copies"
        local = f"find {folders} -mindepth 1 2>/dev/null; pgrep -au tester,batch java"
        return {
            "hdfs": [path for path in paths if not path.startswith(own) and path not in staging_parents],
            **{
                host: sorted(self.shell(host, f"set +e; {local}", check=False).splitlines())
                for host in self.masters + WORKERS
            },
        }
