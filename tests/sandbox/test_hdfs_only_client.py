import shutil


def test_a_client_without_the_jars_of_yarn_and_mapreduce(sandbox):
    home = sandbox.folder / "hadoop"
    shutil.copytree(sandbox.root / "current/bin", home / "bin")
    (home / "share/hadoop").mkdir(parents=True)
    for part in ("common", "hdfs"):
        (home / "share/hadoop" / part).symlink_to(sandbox.root / "current/share/hadoop" / part)
    sandbox.environment["HADOOP_HOME"] = str(home)
    sandbox.configure_client("core-site.xml", {})
    for name in ("yarn-site.xml", "mapred-site.xml"):
        (sandbox.folder / "conf" / name).unlink()
    run = sandbox.smoke(smoke_suites="hdfs")
    assert (run.verdict, run.report["leftovers"]) == ("go", [])
