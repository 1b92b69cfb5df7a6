"""What a run owns in the cluster: its HDFS folders, its applications, and their staging folders."""

import contextlib
import posixpath
import re
import threading
from typing import Any, Callable, Dict, List, Optional, Set, Tuple
from urllib.parse import quote

from .._hadoop import addresses, applications, scratch, web
from .._hadoop.diagnosis import diagnose
from .._hadoop.discovery import Client
from .._hadoop.helper import Helper, HelperError, NoAnswer
from .._system.process import Output
from . import dead_runs, nameservices, removal

_BEING_SUBMITTED = re.compile(r"JobResourceUploader: Disabling Erasure Coding for path: \S+/\.staging/job_(\d+_\d+)")
# A run that needs no cluster must not wait for one that is down.
_WITHOUT_WAITING = ("-Dipc.client.connect.max.retries=0", "-Ddfs.client.failover.max.attempts=3")
_LOOKING_SECONDS = 20


class ClusterResources:
    def __init__(self, client: Client, helper: Helper, root: str, record: Callable[[List[str]], None]) -> None:
        """The last part of `root` is also the tag of all of the run's applications.

        `helper` is not the tests', so that none of them can keep it busy. `record` notes folders before they are made.
        """
        self._client, self.helper, self.root, self._record = client, helper, root, record
        self._tag = posixpath.basename(root)
        self._folders: Set[str] = set()
        self._further_roots: List[str] = []  # in other nameservices
        self.may_have_jobs = self._has_run_tests = self._could_start_java = False
        self._searching: Optional[threading.Thread] = None
        self._of_dead_runs: Optional[dead_runs.DeadRuns] = None

    @property
    def client(self) -> Client:
        """The client, with the account's short name once Hadoop has worked that out."""
        return self._client._replace(user=self.helper.user or self._client.user)

    def create(self, names: List[str], closing: threading.Event) -> Output:
        """Makes the run's folder, with these in it. That may change `root`."""
        if scratch.is_local(self._client):
            return Output(1, "", f"the default file system is the local disk: {self._client.default_fs}", [], 0.0)
        try:
            self.root = posixpath.join(scratch.parent_for(self.helper, posixpath.dirname(self.root)), self._tag)
        except NoAnswer as problem:
            if problem.output.rc is None:
                return problem.output
        self._record([self.root])
        alive = (self._client, lambda: [self.root, *self._further_roots], closing)
        threading.Thread(target=dead_runs.keep_alive, args=alive, daemon=True).start()
        output = scratch.create(self.helper, [self.root, *(f"{self.root}/{name}" for name in names)])
        failures = sum(line.startswith("mkdir: ") for line in output.stderr.splitlines())
        if failures <= len(names):  # otherwise the root failed as well
            self._folders.add(self.root)
        return output

    def spread(self, wanted: Dict[str, Dict[str, Any]]) -> Tuple[Dict[str, str], List[Dict[str, Any]]]:
        """As `nameservices.spread`."""

        def own(folder: str) -> None:
            self._folders.add(folder)
            self._further_roots.append(folder)
            self._record([self.root, *self._further_roots])

        root = self.root if scratch.split(self.root)[0] else self._client.default_fs.rstrip("/") + self.root
        described = {name: nameservices.Nameservice(**fields) for name, fields in wanted.items()}
        return nameservices.spread(self.helper, root, described, own)

    def search_for_dead_runs(self) -> None:
        def search() -> None:
            self._of_dead_runs = dead_runs.everywhere(self.client, self.helper, posixpath.dirname(self.root))

        self._searching = threading.Thread(target=search, daemon=True)
        self._searching.start()

    def end_applications(self, tag: str, submits: bool, interrupted: List[Output]) -> List[applications.Application]:
        """Kills the unfinished applications that carry `tag`, and returns all of them. Raises HelperError."""
        self.may_have_jobs |= submits or bool(interrupted)
        if not addresses.has_yarn(self._client.conf):
            raise HelperError("the client names no ResourceManager")
        found = applications.end(self.helper, tag, is_patient=submits)
        self.may_have_jobs |= bool(found)
        self._folders.update(applications.staging_folders(self.client, found))
        # A client that was killed while it uploaded a job leaves a folder, but no application.
        for number in _BEING_SUBMITTED.findall("".join(output.stderr for output in interrupted)):
            if applications.is_unknown(self.helper, "application_" + number):
                self._folders.add(applications.staging_folder(self.client, "application_" + number, self.client.user))
        return found

    def diagnose(self, application: applications.Application) -> applications.Application:
        return diagnose(self._client, self.helper, application)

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
        if self._has_run_tests and self.root not in self._folders and self._was_made_by_a_test():
            self._folders.add(self.root)
        tags = [self._tag] if self.may_have_jobs else []
        try:
            return removal.from_cluster(self.client, self.helper, tags, sorted(self._folders))
        finally:
            self.helper.close()

    def _was_made_by_a_test(self) -> bool:
        """Whether a test may have made the HDFS folder.

        Commands too quick for Java can only have used HTTP, so a run of those does not pay for a JVM.
        """
        if scratch.is_local(self._client):
            return False
        command = [*_WITHOUT_WAITING, "-test", "-e", self.root]
        if self._could_start_java and self.helper.shell(command, _LOOKING_SECONDS).rc == 0:
            return True
        for namenode in addresses.namenodes(self._client.conf):
            with contextlib.suppress(web.WebError):
                url = f"{namenode.url}/webhdfs/v1{quote(scratch.split(self.root)[1])}"
                web.get(self._client, url, 3, op="GETFILESTATUS")
                return True
        return False
