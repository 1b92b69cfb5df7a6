"""What a healthy set-up is, and a site that combines some: how to bring it about, and what the run must say."""

from collections.abc import Callable
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field

from .configuration import CLIENT_CONF, configure

ALL_PROVED = "3 of 3 DataNodes proved; 3 of 3 NodeManagers proved"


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

    def faults_of(self, run):
        """How the run differs from what it should be."""
        warned, errors = [test["name"] for test in run.tests("warned")], run.tests("error")
        passed = {test["name"] for test in run.tests("passed")}
        checks = {
            f"the verdict is {run.verdict}": run.verdict == self.verdict,
            f"the warnings are {warned}": warned == ([self.warning] if self.warning else []),
            f"{len(errors)} errors": len(errors) == (self.verdict == "incomplete"),
            f"the screen does not say: {self.says}": self.says in run.last_screen,
            "not every node is proved": self.nodes in run.report["summary"].get("Nodes", ""),
            f"not passed: {set(self.passes) - passed}": passed >= set(self.passes),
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


def try_site(lab, site):
    """Gives the site the whole default run. Returns that, and its faults."""
    with applied(lab, site.setups) as options:
        before = lab.state(site.file_systems)
        with ExitStack() as stack:
            for setup in site.setups:
                stack.enter_context(setup.during(lab))
            run = lab.play(*options.pop("arguments", ()), **options)
        after = lab.state(site.file_systems)
    left = [each for place in after for each in after[place] if each not in before[place]]
    return run, site.faults_of(run) + ([f"left behind: {left}"] if left else [])
