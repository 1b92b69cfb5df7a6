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
