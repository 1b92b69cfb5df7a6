"""Finds a host's Hadoop client: its launchers, configuration, Java, version and job jars."""

import glob
import os
import re
import shutil
from typing import Callable, Dict, List, NamedTuple, Optional

from .._system.login import account
from .._system.process import run_once, to_text
from . import configuration

_SECONDS = 30
_HOMES = (
    "/usr/hdp/current/hadoop-client",
    "/usr/bigtop/current/hadoop-client",
    "/opt/cloudera/parcels/CDH/lib/hadoop",
    "/usr/lib/hadoop",
    "/opt/tdp/hadoop",
    "/opt/hadoop",
    "/usr/local/hadoop",
)
_JAR_FOLDERS = ("share/hadoop/mapreduce", "share/hadoop/tools/lib", "tools/lib", "../hadoop-mapreduce", ".")
_LAUNCHER_FOLDERS = ("bin", "../hadoop-hdfs/bin", "../hadoop-yarn/bin", "../hadoop-mapreduce/bin")
JOB_JARS = {
    "HADOOP_EXAMPLES_JAR": ("hadoop-mapreduce-examples", ""),
    "HADOOP_STREAMING_JAR": ("hadoop-streaming", ""),
    "HADOOP_TESTS_JAR": ("hadoop-mapreduce-client-jobclient", "-tests"),
}


class DiscoveryError(Exception):
    pass


class Client(NamedTuple):
    exports: Dict[str, str]  # what was found, as environment variables
    environment: Dict[str, str]  # the login environment and the exports
    conf: configuration.Configuration
    user: str
    principal: str = ""  # once it has a Kerberos ticket
    trusted: str = ""  # a file of certificates, in place of the system's

    @property
    def default_fs(self) -> str:
        return self.conf.get("fs.defaultFS", "file:///")


def from_files(environment: Dict[str, str]) -> Dict[str, str]:
    """What the site files themselves say. That needs no JVM, but misses what only Hadoop can resolve."""
    return configuration.site_properties(*site_files(environment))


def site_files(environment: Dict[str, str]) -> List[str]:
    return [os.path.join(environment["HADOOP_CONF_DIR"], name) for name in configuration.SITE_FILES]


def discover(
    login: Dict[str, str], given: Dict[str, str], read_site: Callable[[Dict[str, str]], Dict[str, str]] = from_files
) -> Client:
    """Describes this host's Hadoop client. A variable in `given` is taken as it is, in place of what would be found.

    `read_site` gets the client's environment, and returns the properties that the site sets.
    """
    launcher = _launcher(login, given)
    environment = dict(login)
    if launcher != shutil.which("hadoop", path=login["PATH"]):
        environment["PATH"] = os.path.dirname(launcher) + ":" + login["PATH"]
    entries = classpath(environment)
    jars = [jar for entry in entries for jar in _jars_of(entry)]
    common = configuration.find_jar(jars, "hadoop-common")
    if common is None:
        raise DiscoveryError(f"`{launcher} classpath` names no hadoop-common jar")
    try:
        version = _version(jars)
        home = re.sub("/share/hadoop/common$", "", os.path.dirname(common))
        folders = [os.path.dirname(jar) for jar in jars] + _beside(home, _JAR_FOLDERS)
        found = {
            "HADOOP_HOME": home,
            "HADOOP_CONF_DIR": conf_folder(entries),
            "HADOOP_VERSION": version,
            "JAVA_HOME": _java_home(environment),
        }
        found.update({name: _job_jar(folders, version, *kind) for name, kind in JOB_JARS.items()})
        exports = {name: given.get(name) or value or "" for name, value in found.items() if given.get(name) or value}
        environment.update(exports)
        environment["PATH"] = ":".join([environment["PATH"], *_beside(home, _LAUNCHER_FOLDERS)])
        user = environment.get("HADOOP_USER_NAME") or account()
        variables = {"env." + name: value for name, value in environment.items()}
        conf = configuration.load(read_site(environment), jars, dict(variables, **{"user.name": user}))
    except configuration.ConfigurationError as problem:
        raise DiscoveryError(str(problem)) from None
    return Client(exports, environment, conf, user)


def classpath(environment: Dict[str, str]) -> List[str]:
    output = run_once(["hadoop", "classpath"], environment, _SECONDS)
    lines = [line for line in output.stdout.splitlines() if "/" in line]
    if output.rc != 0 or not lines:
        raise DiscoveryError("`hadoop classpath` failed: " + (output.stderr.strip()[-300:] or "no answer"))
    return [os.path.normpath(entry) for entry in max(lines, key=len).split(":") if entry]


def _launcher(login: Dict[str, str], given: Dict[str, str]) -> str:
    if "HADOOP_HOME" in given:
        folders = [os.path.join(given["HADOOP_HOME"], "bin")]
        where = f"in {folders[0]}"
    else:
        homes = filter(None, (login.get("HADOOP_HOME"), login.get("HADOOP_PREFIX"), *_HOMES))
        folders = [login["PATH"]] + [os.path.join(home, "bin") for home in homes]
        where = f"on the login PATH of {account()} or in the usual folders"
    launcher = shutil.which("hadoop", path=":".join(folders))
    if launcher is None:
        raise DiscoveryError(f"no `hadoop` command {where}")
    return launcher


def _jars_of(entry: str) -> List[str]:
    if os.path.basename(entry) == "*":
        return list(filter(os.path.isfile, sorted(glob.glob(glob.escape(entry[:-1]) + "*.jar"))))
    return [entry] if entry.endswith(".jar") and os.path.isfile(entry) else []


def _beside(home: str, folders: tuple) -> List[str]:
    """Looks next to an installation's folder.

    Resolves links first: beside `/usr/hdp/current/hadoop-client` means beside the running version.
    """
    return list(filter(os.path.isdir, (os.path.normpath(os.path.join(os.path.realpath(home), f)) for f in folders)))


def conf_folder(entries: List[str]) -> str:
    """The first folder on the classpath that has a core-site.xml, which is the one that Hadoop reads."""
    folders = [entry for entry in entries if os.path.isfile(os.path.join(entry, "core-site.xml"))]
    return (folders or entries)[0]


def _version(jars: List[str]) -> str:
    data = configuration.jar_resource(jars, "hadoop-common", "common-version-info.properties") or b""
    found = re.search(r"^version=(\S+)", to_text(data), re.MULTILINE)
    return found.group(1) if found else ""


def _java_home(environment: Dict[str, str]) -> Optional[str]:
    """The Java that Hadoop runs on. Hadoop 3 says which Java its scripts chose. Hadoop 2 has no such command."""
    found = re.search(
        r"^JAVA_HOME='(.+)'$", run_once(["hadoop", "envvars"], environment, _SECONDS).stdout, re.MULTILINE
    )
    if found:
        return found.group(1)
    java = shutil.which("java", path=environment["PATH"])
    return environment.get("JAVA_HOME") or (java and os.path.dirname(os.path.dirname(os.path.realpath(java))))


def _job_jar(folders: List[str], version: str, artifact: str, classifier: str) -> Optional[str]:
    """The running version's jar, or else the installation's only one. Between other versions it does not guess."""
    pattern = re.compile(re.escape(artifact) + r"(-\d.*?)?(-tests|-test-sources|-sources|-javadoc)?\.jar")
    candidates: Dict[str, str] = {}
    for folder in dict.fromkeys(folders):
        for path in sorted(glob.glob(os.path.join(glob.escape(folder), artifact + "*.jar"))):
            found = pattern.fullmatch(os.path.basename(path))
            if found and (found.group(2) or "") == classifier and os.path.isfile(path):
                candidates.setdefault(os.path.basename(os.path.realpath(path)), path)
    only = next(iter(candidates.values())) if len(candidates) == 1 else None
    return candidates.get(f"{artifact}-{version}{classifier}.jar", only)
