from faults import tools


def test_ten_runs_in_a_row_give_go_without_warnings(lab):
    with tools.baseline(lab):
        runs = [lab.play() for _ in range(10)]
    print("seconds:", *(round(run.seconds) for run in runs))
    assert [(run.verdict, run.tests("warned"), run.report["leftovers"]) for run in runs] == [("go", [], [])] * 10
