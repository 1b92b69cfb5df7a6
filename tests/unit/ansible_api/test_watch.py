import contextlib
import subprocess

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._ansible.watch import Overdue, watched


def test_a_call_that_hangs_gives_signs_of_life_and_ends_even_if_it_catches_exceptions():
    def retry():
        for _ in range(3):
            with contextlib.suppress(Exception):
                subprocess.run(["sleep", "10"])

    ticks = []
    with pytest.raises(Overdue), watched(1.9, lambda: ticks.append(1)):
        retry()
    assert ticks
