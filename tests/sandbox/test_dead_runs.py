import os
import signal

import pytest
from support import wait_until


@pytest.mark.long
def test_clean_up_keeps_the_evidence_until_it_can_reach_the_cluster_and_needs_no_yarn(sandbox):
    mark = sandbox.folder / "pids"
    controller = sandbox.start(
        f"tests: [{{name: t, requires: [hdfs], steps: ['echo $PPID $$ > {mark}; exec sleep 600']}}]"
    )
    for pid in wait_until(lambda: mark.exists() and mark.read_text().split(), 60):
        os.kill(int(pid), signal.SIGKILL)
    assert controller.wait(60) != 0
    left = sandbox.state()

    lost = sandbox.smoke(playbook="cleanup.yml", smoke_environment={"HADOOP_HOME": str(sandbox.folder)})
    assert lost.rc != 0
    assert "Not removed: HDFS folder /tmp/clustersmoke-" in lost.output
    assert "HDFS folder /tmp/clustersmoke-" in sandbox.smoke(None, "--check", playbook="cleanup.yml").output
    assert sandbox.state() == left

    sandbox.configure_client("core-site.xml", {})
    for name in ("yarn-site.xml", "mapred-site.xml"):
        (sandbox.folder / "conf" / name).unlink()
    assert sandbox.smoke(playbook="cleanup.yml").rc == 0
