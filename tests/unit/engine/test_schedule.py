from pathlib import Path

from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine.schedule import Schedule
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader as yaml_reader

TESTS = """
tests:
  - {name: quick, steps: [ls]}
  - {name: job, steps: [hadoop jar a]}
  - {name: later job, needs: [quick], steps: [hadoop jar a]}
"""


def order(**suites):
    read = [yaml_reader.read(f"parallel: {parallel}{TESTS}".encode(), Path(name)) for name, parallel in suites.items()]
    work = [(suite, test) for suite in read for test in suite.tests]
    schedule, names = Schedule(work), []
    while not schedule.is_finished:
        for number in list(schedule.release()):
            names.append(f"{work[number][0].name}: {work[number][1].name}")
            schedule.ended(number)
    return names


def test_jobs_start_first_unless_they_need_another_test():
    assert order(a=True, b=True) == ["b: job", "a: job", "a: quick", "b: quick", "b: later job", "a: later job"]


def test_file_order_is_kept_where_it_is_promised():
    assert order(a=False) == ["a: quick", "a: job", "a: later job"]
