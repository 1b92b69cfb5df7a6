"""What a run owns in the cluster: its HDFS folder, its applications, and their staging folders."""

import contextlib
import posixpath
import re
import threading
from typing import List, Optional, Set
from urllib.parse import quote

from .._hadoop import addresses, applications, scratch, web
from .._hadoop.discovery import Client
from .._hadoop.helper import Helper, HelperError
from .._system.process import Output, run_once
from . import dead_runs, removal

_BEING_SUBMITTED = re.compile(r"JobResourceUploader: Disabling Erasure Coding for path: \S+/\.staging/job_(\d+_\d+)")
# A run that needs no cluster must not wait for one that is down.
_WITHOUT_WAITING = ("-Dipc.client.connect.max.retries=0", "-Ddfs.client.failover.max.attempts=3")
_LOOKING_SECONDS = 20


class ClusterResources:
    def __init__(self, client: Client, root: str) -> None:
        """The last part of `root` is also the tag of all of the run's applications."""
        self._client, self._root, self._tag = client, root, posixpath.basename(root)
        self._folders: Set[str] = set()
        self._may_have_jobs = self._has_run_tests = self._could_start_java = False
        self._searching: Optional[threading.Thread] = None
        self._of_dead_runs: Optional[dead_runs.DeadRuns] = None

    def create(self, folders: List[str], helper: Optional[Helper], closing: threading.Event) -> Output:
        if scratch.is_local(self._client):
            return Output(1, "", f"the default file system is the local disk: {self._client.default_fs}", [], 0.0)
        self._searching = threading.Thread(target=self._search, args=(helper,), daemon=True)
        self._searching.start()
        threading.Thread(target=dead_runs.keep_alive, args=(self._client, self._root, closing), daemon=True).start()
        output = scratch.create(self._client, self._root, folders)
        failures = sum(line.startswith("mkdir: ") for line in output.stderr.splitlines())
        if failures <= len(folders):  # otherwise the root failed as well
            self._folders.add(self._root)
        return output

    def end_applications(self, tag: str, submits: bool, interrupted: List[Output]) -> List[applications.Application]:
        """Kills the unfinished applications that carry `tag`, and returns all of them. Raises WebError."""
        self._may_have_jobs |= submits or bool(interrupted)
        found = applications.tagged(self._client, tag)
        self._may_have_jobs |= bool(found)
        applications.kill_unfinished(self._client, found)
        self._folders.update(applications.staging_folders(self._client, found))
        # A client that was killed while it uploaded a job leaves a folder, but no application.
        for number in _BEING_SUBMITTED.findall("".join(output.stderr for output in interrupted)):
            if applications.is_unknown(self._client, "application_" + number):
                self._folders.add(applications.staging_folder(self._client, "application_" + number, self._client.user))
        return found

    def note_test(self, could_start_java: bool) -> None:
        """Notes that a test has run. Any test can make the HDFS folder, since all of them get its path."""
        self._has_run_tests = True
        self._could_start_java |= could_start_java

    def of_dead_runs(self) -> Optional[dead_runs.DeadRuns]:
        if self._searching:
            self._searching.join(5)
        return self._of_dead_runs

    def remove(self) -> List[str]:
        """Removes it all, and returns what is or may be left."""
        if self._has_run_tests and self._root not in self._folders and self._was_made_by_a_test():
            self._folders.add(self._root)
        return removal.from_cluster(self._client, [self._tag] if self._may_have_jobs else [], sorted(self._folders))

    def _was_made_by_a_test(self) -> bool:
        """Whether a test may have made the HDFS folder.

        Commands too quick for Java can only have used HTTP, so a run of those does not pay for a JVM.
        """
        if scratch.is_local(self._client):
            return False
        if self._could_start_java:
            command = ["hadoop", "fs", *_WITHOUT_WAITING, "-test", "-e", self._root]
            if run_once(command, self._client.environment, _LOOKING_SECONDS).rc == 0:
                return True
        for namenode in addresses.namenodes(self._client.conf):
            with contextlib.suppress(web.WebError):
                web.get(self._client, f"{namenode.url}/webhdfs/v1{quote(self._root)}", 3, op="GETFILESTATUS")
                return True
        return False

    def _search(self, helper: Optional[Helper]) -> None:
        with contextlib.suppress(HelperError):  # the tests that use it will say so
            self._of_dead_runs = dead_runs.everywhere(self._client, posixpath.dirname(self._root), helper)
