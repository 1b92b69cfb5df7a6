import json
import subprocess

import yaml
from support import ANSIBLE_BIN, ROOT

FILTERS = [path.stem for path in (ROOT / "plugins/filter").glob("*.yml")]


def documentation(kind, names):
    listed = subprocess.run(
        [ANSIBLE_BIN / "ansible-doc", "--json", "--playbook-dir", ROOT, "--type", kind]
        + [f"clustersmoke.hadoop.{name}" for name in names],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    found = json.loads(listed.stdout)
    assert len(found) == len(names), listed.stderr
    return {name.rpartition(".")[2]: entry for name, entry in found.items()}


def run_tasks(project, tasks):
    playbook = project.write("own.yml", yaml.dump([{"hosts": "all", "gather_facts": False, "tasks": tasks}]))
    return project.smoke(playbook=playbook)


def test_every_plugin_and_role_answers_to_ansible_doc():
    for kind, pattern in {"module": "plugins/modules/*.py", "lookup": "plugins/lookup/*.py", "role": "roles/*"}.items():
        assert documentation(kind, [path.stem for path in ROOT.glob(pattern)])


def test_the_documented_examples_run(project):
    examples = [entry["examples"] for entry in documentation("filter", FILTERS).values()]
    examples.append(documentation("module", ["command_set"])["command_set"]["examples"])
    run = run_tasks(project, [task for text in examples for task in yaml.safe_load(text)])
    assert run.rc == 0
    assert run.output.count('"msg": true') == 11
    assert "wrong: tea: expected 3, got 2" in run.output


def test_false_filters_and_wrong_exit_codes_fail_a_task(project):
    wrong = {"steps": ["exit 3", "echo never"], "cleanup": ["echo tidy"]}
    checks = [
        "result is failed",
        "result.command_sets[0].steps | map(attribute='rc') | list == [3]",
        "result.command_sets[0].cleanup[0].stdout | trim == 'tidy'",
        "('a' | clustersmoke.hadoop.exact('b')) is sameas false",
    ]
    tasks = [
        {"clustersmoke.hadoop.command_set": {"command_sets": [wrong]}, "register": "result", "ignore_errors": True},
        {"ansible.builtin.assert": {"that": checks, "success_msg": "as documented"}},
        {"ansible.builtin.assert": {"that": "not 'a' | clustersmoke.hadoop.regexp('(')"}},
    ]
    run = run_tasks(project, tasks)
    assert run.rc != 0
    assert "as documented" in run.output
    assert "bad pattern" in run.output
