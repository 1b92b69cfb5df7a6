"""The configuration folder of one job test. Unlike -D, it reaches any main class."""

import os
import zipfile
from typing import Dict

from .._hadoop import configuration, overlay
from .runner import Runner

_PROVIDERS = "org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider"
_CLUSTER_SCHEMES = ("hdfs", "webhdfs", "swebhdfs", "viewfs")


def create(runner: Runner, given: Dict[str, str], is_local: bool, own: str) -> Dict[str, str]:
    """Returns the job's extra environment. `own` is a folder for this job alone."""
    folder, counters = os.path.join(own, "conf"), os.path.join(own, "counters")
    if is_local:
        fixed = _without_cluster(own)
        variables = overlay.replacing(runner.client, folder, dict(given, **fixed), fixed)
    else:
        home = overlay.of_a_home(runner.client, runner.context.environment["SMOKE_HDFS_DIR"])
        properties = {**home, **given, **runner.context.job_properties}
        variables = overlay.create(runner.client, folder, properties, configuration.SITE_FILES)

    # This folder is first on the classpath, so Hadoop finds JobWatcher before its own runners.
    for name in (counters, f"{folder}/clustersmoke", f"{folder}/META-INF", f"{folder}/META-INF/services"):
        os.mkdir(name)
    with zipfile.ZipFile(runner.helper.jar) as jar:
        jar.extractall(folder, [name for name in jar.namelist() if name.startswith("clustersmoke/")])
    with open(f"{folder}/META-INF/services/{_PROVIDERS}", "w", encoding="utf-8") as file:
        file.write("clustersmoke.JobWatcher\n")
    variables["HADOOP_CLASSPATH"] = runner.context.environment.get("HADOOP_CLASSPATH", "")
    return dict(variables, SMOKE_JOB_COUNTERS=counters, SMOKE_JOB_RUNNER="local" if is_local else "yarn")


def _without_cluster(own: str) -> Dict[str, str]:
    properties = {
        "fs.defaultFS": "file:///",
        "mapreduce.framework.name": "local",
        "hadoop.tmp.dir": own + "/tmp",
        "mapreduce.jobtracker.staging.root.dir": own + "/staging",
        "mapreduce.client.completion.pollinterval": "100",
        "mapreduce.client.progressmonitor.pollinterval": "100",
    }
    for scheme in _CLUSTER_SCHEMES:
        for name in (f"fs.{scheme}.impl", f"fs.AbstractFileSystem.{scheme}.impl"):
            properties[name] = "TheLocalRunnerMustNotReachTheCluster"
    return properties
