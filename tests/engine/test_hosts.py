import json

PASSING = "tests: [{name: fine, steps: ['true']}]"


def test_an_unreachable_client_gives_a_report(project):
    project.inventory({"hadoop_clients": ["dead"]})
    run = project.smoke(PASSING)
    assert run.verdict == "no-go"
    assert [(test["host"], "refused" in test["message"]) for test in run.tests("failed")] == [("dead", True)]
    assert run.test("fine")["status"] == "skipped"


def test_another_client_does_the_work_of_one_that_is_down(project):
    project.inventory({"edge": ["dead", "alive"], "unrelated": ["dead too"]})
    run = project.smoke(PASSING, smoke_clients_group="edge")
    assert run.verdict == "no-go"
    assert [test["host"] for test in run.tests("failed")] == ["dead"]
    assert (run.test("fine")["status"], run.test("fine")["host"]) == ("passed", "alive")


def test_host_patterns_and_limits(project):
    project.inventory({"hadoop_clients": ["c"], "hadoop_workers": ["w1", "w2", "w3"]})
    run = project.smoke("hosts: hadoop_workers:!w2\n" + PASSING)
    assert run.verdict == "go"
    assert [test["host"] for test in run.report["tests"] if test["name"] == "fine"] == ["w1", "w3"]

    limited = project.smoke(None, "--limit=c")
    assert limited.verdict == "incomplete"
    assert "not the hosts w1, w3" in limited.last_screen


def test_a_host_that_ansible_drops_is_a_failure(project):
    project.inventory({"hadoop_clients": ["alive", "dead"]})
    play = [{"hosts": "all", "gather_subset": "!all,!min", "roles": ["clustersmoke.hadoop.smoke"]}]
    earlier = project.smoke(PASSING, playbook=project.write("own.yml", json.dumps(play)))
    project.inventory({"hadoop_clients": ["alive", "dropped"]})
    project.write("host_vars/dropped.yml", "ansible_connection: lokal")
    for run, host in [(earlier, "dead"), (project.smoke(PASSING), "dropped")]:
        assert run.verdict == "no-go"
        assert f"{host}: Ansible dropped this host" in run.output


def test_a_pattern_with_a_misspelt_part_is_refused(project):
    project.inventory({"hadoop_masters": ["m"], "hadoop_workers": ["w"]})
    run = project.smoke("hosts: hadoop_masters,hadoop_wokers\n" + PASSING)
    assert run.verdict == "incomplete"
    assert "'hadoop_wokers' matches no host" in run.last_screen


def test_a_setting_of_the_run_on_other_hosts_than_the_first_is_an_error(project):
    project.inventory({"all": ["first", "own", "typo"]})
    project.write("host_vars/own.yml", "smoke_expected_version: 3.5.0")
    project.write("host_vars/typo.yml", "smoke_expectd_version: 3.5.0")
    run = project.smoke("hosts: all\n" + PASSING)
    assert run.verdict == "incomplete"
    assert "own: smoke_expected_version differs" in run.last_screen
    assert "typo: smoke_expectd_version is not a variable" in run.last_screen
