"""The engine against other ways to run one-command tests, and against itself at ten times the size."""

import json
import sys
import tempfile
from pathlib import Path

from .timing import PeakMemory, medians, playbook, seconds

LOCAL = {"ansible_connection": "local", "ansible_pipelining": True, "ansible_python_interpreter": sys.executable}


def saved(folder, name, document):
    (folder / name).write_text(json.dumps(document))
    return folder / name


def inventory(folder, hosts=1):
    return saved(folder, "hosts.json", {"all": {"hosts": {f"host{n}": LOCAL for n in range(hosts)}}})


def ours(folder, tests, hosts=1, **options):
    each = [{"name": str(n), "steps": [{"run": f"echo {n}", "expect": [{"exact": n}]}]} for n in range(tests)]
    suite = saved(folder, "suite.yml", {"hosts": "all", "tests": each})
    return playbook(folder, inventory(folder, hosts), smoke_suites=str(suite), **options)


def bats(folder, tests):
    each = (f'@test "{n}" {{\n  run bash -c "echo {n}"\n  [ "$output" = {n} ]\n}}\n' for n in range(tests))
    (folder / "suite.bats").write_text("".join(each))
    return seconds("bats", folder / "suite.bats")


def task_pairs(folder, tests):
    pairs = [
        [{"shell": f"echo {n}", "register": "r"}, {"assert": {"that": f"r.stdout == '{n}'"}}] for n in range(tests)
    ]
    play = [{"hosts": "all", "gather_facts": False, "tasks": [task for pair in pairs for task in pair]}]
    return playbook(folder, inventory(folder), playbook=saved(folder, "pairs.yml", play))


def compare():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours(folder, 1)  # compiles the Python files
        small, in_bats, few = medians(lambda: ours(folder, 500), lambda: bats(folder, 500), lambda: ours(folder, 1, 20))
        yield "500 tests, against bats", small, in_bats, 0.5
        yield "500 tests, against `shell` + `assert` pairs", small, task_pairs(folder, 500), 0.05
        memory = PeakMemory()
        yield "5,000 tests, against 500", ours(folder, 5000, watch=memory.watch), small, 11
        yield "200 hosts, against 20", ours(folder, 1, 200, watch=memory.watch), few, 11
        yield "the controller's peak memory in those two, in MB", memory.megabytes, None, 500
