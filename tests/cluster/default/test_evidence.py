"""What a NO-GO saves of the hosts' logs, and what it must not."""

import shlex

from faults.tools import stopped
from lab import HADOOP

LOG = f"{HADOOP}/data/hdfs/logs/hadoop-hdfs-datanode.log"
# What other people's requests could put into a log.
ENTRIES = """\
2027-01-01 10:00:00,000 WARN web.Handler: <b>aside</b> \x1b[2J GET /webhdfs/v1/f?op=OPEN&delegation=qzxmark1
2027-01-01 10:00:01,000 WARN web.Handler: Authorization: Negotiate qzxmark2qzxmark2
2027-01-01 10:00:02,000 WARN FSNamesystem.audit: allowed=false ugi=qzxmark3
2027-01-01 10:00:03,000 INFO web.Handler: qzxmark4
"""


def test_a_no_go_saves_warnings_and_stacks_without_secrets_beside_the_reports(lab):
    lab.shell("worker2", f"printf %s {shlex.quote(ENTRIES)} >> {LOG}")
    with stopped(lab, "worker2", "datanode"):
        run = lab.play(smoke_suites="health")
    lab.wait_until_ready()
    folder = lab.folder / "smoke-reports/latest"
    saved = {path.name: path.read_text() for path in (folder / "evidence").iterdir()}
    reports = "".join(path.read_text() for path in folder.glob("*.*"))

    assert run.verdict == "no-go"
    assert "logs and stacks of master, worker2 in" in run.last_screen
    assert "it was stopped with SIGTERM" in run.last_screen
    assert "<b>aside</b>" in saved["worker2-DataNode.log.txt"]
    assert "Process Thread Dump" in saved["worker2-NodeManager.stacks.txt"]
    assert not any("qzxmark" in text or "\x1b" in text for text in (*saved.values(), reports, run.output))
    assert "aside" not in reports + run.output
    assert "Thread Dump" not in reports
    assert not any(path.stat().st_mode & 0o077 for path in folder.glob("evidence/**/*"))
