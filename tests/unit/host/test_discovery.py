"""Folder layouts only: the launcher here prints a classpath. The sandbox's tests discover a real Hadoop."""

import zipfile

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import addresses, configuration, discovery

TARBALL = ("share/hadoop/common", "share/hadoop/mapreduce", "share/hadoop/tools/lib")
BESIDE = (".", "../hadoop-mapreduce", "../hadoop-mapreduce")
LAYOUTS = {
    "tarball": ("opt/hadoop", *TARBALL),
    "TDP": ("opt/tdp/hadoop", *TARBALL),
    "Bigtop": ("usr/lib/hadoop", ".", "../hadoop-mapreduce", "tools/lib"),
    "Bigtop under Ambari": ("usr/bigtop/3.2.0/usr/lib/hadoop", ".", "../hadoop-mapreduce", "tools/lib"),
    "HDP": ("usr/hdp/3.1.5.0-152/hadoop", *BESIDE),
    "CDP": ("data/parcels/CDH-7/lib/hadoop", *BESIDE),
    "EMR": ("usr/lib/hadoop", ".", "../hadoop-mapreduce", "."),
}


def install(root, layout, versions=("3.2.0", "3.3.6", "3.4.0")):
    home, *parts = LAYOUTS[layout]
    common, jobs, tools = ((root / home / part).resolve() for part in parts)
    for folder in (common, jobs, tools, root / "conf", root / "bin"):
        folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(common / "hadoop-common-3.3.6.jar", "w") as jar:
        jar.writestr("common-version-info.properties", "# licence\nversion=3.3.6\n")
    (common / "hadoop-common-3.3.6-tests.jar").touch()
    for version in versions:
        for ending in (".jar", "-sources.jar"):
            (jobs / f"hadoop-mapreduce-examples-{version}{ending}").touch()
            (tools / f"hadoop-streaming-{version}{ending}").touch()
        for ending in (".jar", "-tests.jar"):
            (jobs / f"hadoop-mapreduce-client-jobclient-{version}{ending}").touch()
    (root / "conf/core-site.xml").write_text("<configuration/>")
    (root / "bin/hadoop").write_text(f"#!/bin/sh\necho 'WARNING: see /etc'; echo '{root}/conf:{common}/.//*'\n")
    (root / "bin/hadoop").chmod(0o755)
    return {"PATH": f"{root}/bin:/usr/bin:/bin"}, jobs, tools


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_running_versions_jars_are_found(tmp_path, layout):
    login, jobs, tools = install(tmp_path, layout)
    exports = discovery.discover(login, {}).exports
    assert exports["HADOOP_HOME"] == str(tmp_path / LAYOUTS[layout][0])
    assert exports["HADOOP_CONF_DIR"] == str(tmp_path / "conf")
    assert exports["HADOOP_EXAMPLES_JAR"] == str(jobs / "hadoop-mapreduce-examples-3.3.6.jar")
    assert exports["HADOOP_STREAMING_JAR"] == str(tools / "hadoop-streaming-3.3.6.jar")
    assert exports["HADOOP_TESTS_JAR"] == str(jobs / "hadoop-mapreduce-client-jobclient-3.3.6-tests.jar")


def test_it_does_not_guess_between_other_versions_and_takes_an_override(tmp_path):
    login, _, _ = install(tmp_path, "HDP", versions=("3.1.0", "3.2.0"))
    exports = discovery.discover(login, {"HADOOP_STREAMING_JAR": "/mine.jar"}).exports
    assert "HADOOP_EXAMPLES_JAR" not in exports
    assert exports["HADOOP_STREAMING_JAR"] == "/mine.jar"


def test_configuration_follows_includes_finals_and_variables(tmp_path):
    (tmp_path / "more.xml").write_text('<configuration><property name="nn" value="master"/></configuration>')
    (tmp_path / "core-site.xml").write_text(
        '<configuration xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="more.xml"/><property>'
        "<name> fs.default.name </name><value>hdfs://${nn}:${env.PORT:-9000}</value><final>true</final>"
        "</property></configuration>"
    )
    (tmp_path / "hdfs-site.xml").write_text(
        '<configuration><property name="fs.defaultFS" value="file:///"/>'
        '<property name="dfs.namenode.http-address" value="0.0.0.0:50070"/></configuration>'
    )
    conf = configuration.load(discovery.from_files({"HADOOP_CONF_DIR": str(tmp_path)}), [], {})
    assert addresses.namenodes(conf) == [addresses.Master("master", 9000, "http://master:50070")]
