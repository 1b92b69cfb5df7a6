import json
import os
import signal

from support import ROOT, wait_until

PASSING = "tests: [{name: t, steps: ['true']}]"


def test_a_dead_run_s_folder_is_reported_and_removed_and_a_live_one_s_is_not(project):
    def started(name):
        step = f'echo $PPID $$ > "$MARKS/{name}.new"; mv "$MARKS/{name}"{{.new,}}; '
        step += 'until [ -e "$MARKS/end" ]; do sleep 0.2; done'
        controller = project.start(json.dumps({"tests": [{"name": name, "steps": [step]}]}))
        wait_until((project.folder / name).exists, 60)
        return controller, map(int, (project.folder / name).read_text().split())

    dying, processes = started("dying")
    for pid in processes:
        os.kill(pid, signal.SIGKILL)
    assert dying.wait(60) != 0
    (dead,) = project.scratch_folders()
    live, _ = started("live")
    try:
        output = project.start(PASSING).communicate()[0]
        assert f"left here: local folder {dead}; remove with: ansible-playbook {ROOT}/cleanup.yml -i hosts" in output
        assert project.start(playbook="cleanup.yml").wait() == 0
        assert (len(project.scratch_folders()), dead.exists()) == (1, False)
    finally:
        (project.folder / "end").touch()
    assert live.wait(60) == 0
