import json
import shlex

import pytest
from faults import tools
from support import ROOT

pytestmark = pytest.mark.long


def test_a_new_controller_with_only_a_client_sees_the_changes_and_can_declare_them(lab):
    inventory = lab.folder / "only-client"
    inventory.mkdir()
    (inventory / "hosts.json").write_text(json.dumps({"all": {"hosts": {"edge": {"ansible_host": "master"}}}}))
    (inventory / "group_vars").symlink_to(ROOT / "molecule/shared/inventory/group_vars")
    elsewhere = {"inventory": inventory, "environment": {"XDG_STATE_HOME": "/no/such/folder"}}
    mistakes = tools.settings({"dfs.datanode.max.transfer.threads": 64, "dfs.replication": 2})

    with tools.baseline(lab), tools.edited(lab, "worker2", "hdfs-site.xml", mistakes, "datanode"):
        lab.wait_until_ready()
        run = lab.play(smoke_suites="baseline", smoke_note="CHG-17", **elsewhere)
        judged = [(e["name"], e["status"], e["hosts"]) for e in run.report["changes"] if "status" in e]
        assert judged == [
            ("dfs.replication", "failed", ["worker2"]),
            ("dfs.datanode.max.transfer.threads", "warned", ["worker2"]),
        ]
        assert (run.verdict, len(run.tests("failed", "error")), run.report["ticket"]["Note"]) == ("no-go", 1, "CHG-17")

        pasted = json.loads(shlex.split(run.report["declare"])[1])["smoke_expected_changes"]
        assert pasted == ["dfs.datanode.max.transfer.threads"]
        run = lab.play(smoke_suites="baseline", smoke_expected_changes=[*pasted, "dfs.replication=2"], **elsewhere)
        assert (run.verdict, run.tests("warned")) == ("go", [])
        assert "would have FAILED: dfs.replication 3 -> 2" in run.last_screen
