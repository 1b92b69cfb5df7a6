import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import results
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Finding, Report, Status, Verdict
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import screen


@pytest.mark.parametrize("length", [40, 130, 400])
@pytest.mark.parametrize(("failures", "warnings"), [(1, 0), (3, 3), (4, 2), (9, 9)])
def test_long_lines_that_wrap_do_not_push_the_verdict_off_a_terminal(failures, warnings, length):
    def result(number, status):
        findings = [
            Finding(status, f"cause {number}.{n} ".ljust(length, "x"), f"host{n}", "a command") for n in range(9)
        ]
        return results.TestResult("suite", f"{status.value} {number}", "client", findings)

    tests = [result(n, Status.WARNED) for n in range(warnings)] + [result(n, Status.FAILED) for n in range(failures)]
    summary = {f"Label{n}": "text" for n in range(7)}
    report = Report("run", Verdict.NO_GO, "why", 0, summary=summary, tests=tests, rerun="r" * 250)
    lines = [line.text for line in screen.last_screen(report, "reports")]
    assert sum(1 + len(line) // 120 for line in lines) < 40
    for number in range(min(failures, 4)):
        assert lines[lines.index(f"FAILED  suite: failed {number}") + 1].startswith(f"  host0: cause {number}.0")
