import subprocess
import time

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._running.host import Unreachable, deadline


def test_a_call_that_hangs_ends_as_unreachable_even_if_it_catches_exceptions():
    def retry_for_ever():
        while True:
            try:
                subprocess.run(["sleep", "60"])
            except Exception:
                continue

    started = time.monotonic()
    with pytest.raises(Unreachable, match=r"did not answer within 0\.2 s"), deadline(0.2):
        retry_for_ever()
    assert time.monotonic() - started < 10
