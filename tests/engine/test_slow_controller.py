"""A host gives up a run whose controller has gone, but not one whose controller is slow."""

import pytest

pytestmark = pytest.mark.long
SLOW_FILTER = """
    import time

    class FilterModule:
        def filters(self):
            return {"slow": lambda a, b: time.sleep(50) or a == b}
"""
LATER = "{name: later, needs: [first], steps: ['true']}"


def test_one_comparison_that_takes_longer_than_a_host_waits(project):
    project.write("other/ansible_collections/site/checks/plugins/filter/mine.py", SLOW_FILTER)
    suite = f"tests: [{{name: first, steps: [{{run: echo a, expect: [site.checks.slow: a]}}]}}, {LATER}]"
    assert project.smoke(suite, environment={"ANSIBLE_COLLECTIONS_PATH": str(project.folder / "other")}).verdict == "go"


def test_one_slow_login(project):
    shell = project.write("shell", '#!/bin/sh\nif rm "$MARKS/slow" 2> /dev/null; then sleep 30; fi; exec /bin/sh "$@"')
    shell.chmod(0o755)
    suite = f"""tests: [{{name: first, steps: ['touch "$MARKS/slow"']}}, {LATER}]"""
    run = project.smoke(suite, environment={"ANSIBLE_EXECUTABLE": str(shell)})
    assert (run.verdict, run.seconds > 30) == ("go", True)
