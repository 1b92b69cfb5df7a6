import json
import re

from lab import HOSTS

ENDED = "FINISHED,FAILED,KILLED"


def whoami(lab, name):
    step = (
        f"{{run: 'id -un; hdfs dfs -stat %u,%a $SMOKE_HDFS_DIR/..', expect: [ignore_whitespace: '{name} {name},700']}}"
    )
    (lab.folder / "who.yml").write_text(f"tests: [{{name: who, steps: [{step}]}}]")
    return "./who.yml"


def test_the_default_run_over_ssh_as_an_ordinary_user(lab):
    before, earlier = lab.state(), lab.applications(ENDED)
    run = lab.play()
    assert run.verdict == "go"
    assert (run.tests("warned"), run.report["partial"]) == ([], False)
    assert run.report["summary"]["Nodes"] == "3 of 3 DataNodes proved; 3 of 3 NodeManagers proved"
    assert run.report["summary"]["Peers"] == "3 of 3 pairs of workers tried"
    assert sum(len(test["applications"]) for test in run.report["tests"] if test["suite"] == "mapreduce") == 3
    # Beside those three: the queue's question, the container probe and the JobHistory server's job.
    assert len(lab.applications(ENDED)) - len(earlier) == 6
    (probe,) = run.test("every NodeManager runs a container")["applications"]
    assert probe not in lab.hdfs("hdfs dfs -ls -R /app-logs")
    assert not (lab.folder / "smoke-reports/latest/evidence").exists()
    assert lab.state() == before


def test_paramiko(lab):
    assert lab.play(smoke_suites=whoami(lab, "tester"), ansible_connection="paramiko_ssh").verdict == "go"


def test_smoke_user_through_become(lab):
    before = lab.state()
    (lab.folder / "all.yml").write_text("{hosts: all, tests: [{name: each, steps: ['test $(id -un) = batch']}]}")
    run = lab.play(smoke_suites=[whoami(lab, "batch"), "./all.yml"], ansible_user="admin", smoke_user="batch")
    assert run.verdict == "go"
    assert sorted(test["host"] for test in run.tests("passed") if test["name"] == "each") == HOSTS
    assert lab.state() == before


def test_an_inventory_that_becomes_root_and_a_suite_with_its_own_user(lab):
    own = (lab.folder / whoami(lab, "batch")).rename(lab.folder / "own.yml")
    own.write_text("user: batch\n" + own.read_text())
    run = lab.play(smoke_suites=[whoami(lab, "admin"), "./own.yml"], ansible_user="admin", ansible_become=True)
    assert (run.verdict, [test["suite"] for test in run.tests("passed") if test["name"] == "who"]) == (
        "go",
        ["who", "own"],
    )


def test_no_verbosity_shows_a_secret_over_ssh(lab):
    (lab.folder / "prints.yml").write_text("tests: [{name: t, steps: ['echo $URL $WORD']}]")
    given = {"smoke_environment": {"URL": "jdbc:a://h/;password=qzx.mark"}, "smoke_secrets": {"WORD": "qzx.mark2"}}
    (lab.folder / "vault.json").write_text(json.dumps(given))
    run = lab.play("-vvvv", "-e", "@vault.json", smoke_suites="./prints.yml")
    cleanup = lab.play("-vvvv", "-e", "@vault.json", "--limit=master", playbook="cleanup.yml")
    assert (run.verdict, cleanup.rc) == ("go", 0)
    assert not re.search(r"qzx\.mark|REPLY \w{20}", run.output + cleanup.output)
