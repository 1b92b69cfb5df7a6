"""What the controller and the host tell each other. On the wire these are JSON objects."""

from typing import Any, Dict, List, NamedTuple, Optional, Sequence

from .._hadoop.applications import Application
from .._hadoop.applications import decode as decode_application
from .._system.process import Output

PHASES = ("setup", "steps", "cleanup")
# Bash that stops at a failure, with pipefail; plain bash; Hadoop's CLI tests, with merged streams; the same in a
# throwaway HDFS home.
STYLES = ("", "plain", "cli", "confined")
QUEUE = "queue"  # a requirement: that the run's queue takes this account's jobs, and has room
NOT_FOUND = 127  # bash's exit code for a command that it cannot find
BIGTOP_TEST_FOLDER = "/tmp/testcli"  # some of its CLI cases spell it out, so output shows ours under this name


class Command(NamedTuple):
    run: str
    rc: Optional[List[int]]  # None accepts any exit code
    retries: int
    delay: float
    references: List[str]
    kind: str  # of step
    arguments: List[str]  # with ${NAME} for a variable
    jars: List[str]  # paths with ${NAME} for a variable, or keys in the run's contents
    spec: Dict[str, Any]  # what else that kind needs

    def accepts(self, output: Output) -> bool:
        return ended_well(output, self.rc)


def ended_well(output: Output, codes: Optional[Sequence[int]]) -> bool:
    """Whether a command ran to its end, and gave one of the exit codes. None stands for any."""
    if output.rc is None or output.stopped_at or lacks_command(output, codes):
        return False
    return codes is None or output.rc in codes


def lacks_command(output: Output, codes: Optional[Sequence[int]]) -> bool:
    return bool(output.missing) and NOT_FOUND not in (codes or ())


class CommandSet(NamedTuple):
    name: str
    setup: List[Command]
    steps: List[Command]
    cleanup: List[Command]
    timeout: float
    cleanup_timeout: float  # 0 for the usual limit, which is shorter after an interruption
    requires: List[str]
    files: Dict[str, str]  # a name, and base64 content or its key in the run's contents
    style: str  # one of STYLES
    shared: str  # command-sets with the same one have the same folders
    submits: bool  # whether it may start a YARN application
    environment: Dict[str, str]


class Order(NamedTuple):
    """Asks for one attempt at a command-set."""

    number: int
    attempt: int
    alone: bool


class Executed(NamedTuple):
    phase: str
    position: int
    run: str
    output: Output
    tries: int
    references: List[Output]


class Outcome(NamedTuple):
    number: int
    started: float  # seconds since the session began
    duration: float
    executed: List[Executed]
    applications: Optional[List[Application]]  # None when the ResourceManager could not say
    problem: str  # why the command-set could not be run to its end
    unconfirmed: str = ""  # why its applications could not be listed
    values: Optional[Dict[str, str]] = None  # of the placeholders of a CLI test
    own_names: Optional[Dict[str, str]] = None  # the variables that differ from run to run
    passwords: Optional[List[str]] = None  # those of Hadoop's configuration that its commands printed


class Preparation(NamedTuple):
    """Whether the host is ready. A service that was not required is None."""

    hdfs: Optional[Output]
    yarn: Optional[str]  # the problem, or empty
    yarn_refused: bool
    queue: Optional[str]  # why the run's queue takes no job of this account's, or empty
    staging: str  # why those jobs have no staging folder
    hdfs_folder: str


def encode(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    return [encode(item) for item in value] if isinstance(value, (list, tuple)) else value


def decode_outcome(data: Dict[str, Any]) -> Outcome:
    executed = [
        Executed(**item)._replace(output=Output(**item["output"]), references=[Output(**r) for r in item["references"]])
        for item in data["executed"]
    ]
    applications = data["applications"] and list(map(decode_application, data["applications"]))
    return Outcome(**data)._replace(executed=executed, applications=applications)


def decode_preparation(data: Dict[str, Any]) -> Preparation:
    return Preparation(**data)._replace(hdfs=data["hdfs"] and Output(**data["hdfs"]))


def decode_command_set(data: Dict[str, Any], timeout: float) -> CommandSet:
    """Reads a command-set, also in the short forms that a playbook's author writes. Raises ValueError or TypeError."""
    _only(data, CommandSet._fields)
    setup, steps, cleanup = ([_decode_command(item) for item in _list(data.get(phase))] for phase in PHASES)
    if not steps:
        raise ValueError("a command-set needs steps")
    requires = _list(data.get("requires"))
    _only(requires, ("hdfs", "yarn", QUEUE))
    timeout = float(data.get("timeout", timeout))
    name, style, shared = (str(data.get(key, "")) for key in ("name", "style", "shared"))
    _only([style], STYLES)
    cleanup_timeout, files = float(data.get("cleanup_timeout", 0)), data.get("files", {})
    submits = bool(data.get("submits", "yarn" in requires))
    environment = {str(key): str(value) for key, value in dict(data.get("environment", {})).items()}
    return CommandSet(
        name, setup, steps, cleanup, timeout, cleanup_timeout, requires, files, style, shared, submits, environment
    )


def _decode_command(data: Any) -> Command:
    data = data if isinstance(data, dict) else {"run": data}
    _only(data, Command._fields)
    references = _list(data.get("references"))
    if not all(isinstance(command, str) for command in [data.get("run"), *references]):
        raise TypeError(f"a command must be text; put it in quotes: {data}")
    rc = data.get("rc", 0)
    codes = None if rc in (None, "any") else [int(code) for code in _list(rc)]
    retries, delay = int(data.get("retries", 0)), float(data.get("delay", 1))
    kind, arguments, jars = data.get("kind", "run"), _list(data.get("arguments")), _list(data.get("jars"))
    return Command(data["run"], codes, retries, delay, references, kind, arguments, jars, data.get("spec", {}))


def _list(value: Any) -> list:
    return value if isinstance(value, list) else [] if value is None else [value]


def _only(words: Any, known: tuple) -> None:
    for word in words:
        if word not in known:
            raise ValueError(f"{word!r} is not one of: {', '.join(known)}")
