import errno
import os

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Report, Verdict
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import store


def test_no_report_says_go_if_the_disk_fills_up_at_the_last(tmp_path, monkeypatch):
    folder = tmp_path / "run"
    store.begin(folder, Report("run", Verdict.INCOMPLETE, "the run has not finished", 0))
    before, room = {path: path.read_text() for path in folder.iterdir()}, [1, 2]

    def fsync(_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        store.write(folder, Report("run", Verdict.GO, "no test failed", 0))
    assert {path: path.read_text() for path in folder.iterdir()} == before
