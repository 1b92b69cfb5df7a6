"""What a healthy set-up is, and a site that combines some: how to bring it about, and what the run must say."""

from collections.abc import Callable
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field

from .configuration import CLIENT_CONF, configure

ALL_PROVED = "3 of 3 DataNodes proved; 3 of 3 NodeManagers proved"
COMPARED = (
    "no protection or safeguard of data is weaker",
    "the listed paths have their metadata",
    "no other setting, queue, heap or limit has changed",
    "a forbidden read is still denied",
)


@dataclass
class Setup:
    what: str
    files: dict = field(default_factory=dict)  # each file's properties, or the lines to add to a script
    on_client: dict = field(default_factory=dict)  # the same, for the client alone
    on_daemons: dict = field(default_factory=dict)  # and for all but the client
    before: Callable = nullcontext  # gets the lab before the daemons restart
    context: Callable = nullcontext  # gets it after that
    during: Callable = nullcontext  # gets it just before the run
    options: dict = field(default_factory=dict)  # of the run
    source: str = ""


@dataclass
class Site:
    name: str
    setups: list[Setup]
    verdict: str = "go"
    says: str = ""  # on the last screen
    warning: str = ""  # the name of the one test that must warn
    nodes: str = ALL_PROVED
    passes: tuple = ()  # tests that must have run
    is_partial: bool = False
    seconds: float = 600
    file_systems: tuple = ("/",)
    has_baseline: bool = False

    def faults_of(self, run):
        """How the run differs from what it should be."""
        warned, errors = [test["name"] for test in run.tests("warned")], run.tests("error")
        passed = {test["name"] for test in run.tests("passed")}
        wanted = {*self.passes, *(COMPARED if self.has_baseline else ())}
        checks = {
            f"the verdict is {run.verdict}": run.verdict == self.verdict,
            f"the warnings are {warned}": warned == ([self.warning] if self.warning else []),
            f"{len(errors)} errors": len(errors) == (self.verdict == "incomplete"),
            f"the screen does not say: {self.says}": self.says in run.last_screen,
            "not every node is proved": self.nodes in run.report["summary"].get("Nodes", ""),
            f"not passed: {wanted - passed}": passed >= wanted,
            f"partial is {run.report['partial']}": self.verdict != "go" or run.report["partial"] == self.is_partial,
            "the run reports leftovers": not run.report["leftovers"],
            f"it took {run.seconds:.0f} s": run.seconds <= self.seconds,
        }
        return [fault for fault, is_right in checks.items() if not is_right]


@contextmanager
def applied(lab, setups):
    """Yields the run's options. The files stay as they are afterwards, until `configure` is called again."""
    with ExitStack() as stack:
        for setup in setups:
            stack.enter_context(setup.before(lab))
        on_daemons = [each for setup in setups for each in (setup.files, setup.on_daemons)]
        configure(lab, on_daemons, [each for setup in setups for each in (setup.files, setup.on_client)])
        for setup in setups:
            stack.enter_context(setup.context(lab))
        options = {"smoke_environment": {"HADOOP_CONF_DIR": CLIENT_CONF}}
        yield options | {name: value for setup in setups for name, value in setup.options.items()}


@contextmanager
def baseline(lab, arguments, options):
    login = "kinit -kt ~/tester.keytab tester; " if lab.is_secure else ""
    lab.shell("master", f"{login}hdfs dfs -put /etc/skel /tmp/listed", "tester")
    try:
        run = lab.play(*arguments, playbook="baseline.yml", smoke_baseline_paths="/tmp/listed", **options)
        assert (run.rc, "WARNED" in run.output) == (0, False), run.output
        yield
    finally:
        assert lab.play(*arguments, playbook="forget_baseline.yml", **options).rc == 0
        lab.shell("master", f"{login}hdfs dfs -rm -r -skipTrash /tmp/listed; {login and 'kdestroy'}", "tester")


def try_site(lab, site):
    """Gives the site the whole default run. Returns that, and its faults."""
    with applied(lab, site.setups) as options:
        before = lab.state(site.file_systems)
        arguments = options.pop("arguments", ())
        with baseline(lab, arguments, options) if site.has_baseline else nullcontext(), ExitStack() as stack:
            for setup in site.setups:
                stack.enter_context(setup.during(lab))
            run = lab.play(*arguments, **options)
        after = lab.state(site.file_systems)
    left = [each for place in after for each in after[place] if each not in before[place]]
    return run, site.faults_of(run) + ([f"left behind: {left}"] if left else [])
