"""Where a service's commands and configuration are on this host."""

import contextlib
import glob
import os
import re
import shutil
import socket
from typing import Dict, List

from .._hadoop import configuration
from .._system.process import to_text
from .declared import SERVICES

Variables = Dict[str, str]
NONE = "none"  # a variable's value for something that the site does not have, since an empty one is asked for
_NO_OTHER_HOST = re.compile(r"(\w+://)?(localhost|127\.0\.0\.1|0\.0\.0\.0|)(:\d+)?(/.*)?")
_ROOTS = ["/usr/hdp/current/{}-client", "/usr/hdp/current/{}-broker", "/usr/bigtop/current/{}-client"]
_ROOTS += ["/usr/bigtop/current/{}-broker", "/opt/cloudera/parcels/CDH/lib/{}", "/usr/lib/{}", "/opt/tdp/{}", "/opt/{}"]
_FOLDERS = ["/etc/{}/conf", "/etc/{}"]


class Installation:
    def __init__(
        self, name: str, environment: Variables, hadoop: configuration.Configuration, package: str = ""
    ) -> None:
        """`package` is the name in its paths, where that is not the service's own."""
        self.name, self.environment, self.hadoop = name, environment, hadoop
        package = package or SERVICES[name].get("package", name)
        prefix = re.sub(r"\W", "_", package).upper()
        self._homes = list(filter(None, [environment.get(prefix + "_HOME")])) + [r.format(package) for r in _ROOTS]
        given = environment.get("ZOOCFGDIR" if name == "zookeeper" else prefix + "_CONF_DIR")
        packages = filter(None, [package, SERVICES[name].get("beside")])
        self.is_set_up = bool(given) or f"/etc/{package}/conf" in environment.get("HADOOP_CLASSPATH", "").split(":")
        self._folders = [given] if given else [each.format(own) for own in packages for each in _FOLDERS]
        self.commands = {key: self.command(names) for key, names in SERVICES[name].get("commands", {}).items()}

    def command(self, names: List[str], on_path: bool = True) -> str:
        """Finds the first of these commands. The command's own home may hold the configuration."""
        folders = [self.environment["PATH"]] * on_path + [home + "/bin" for home in self._homes]
        found = next(filter(None, (shutil.which(name, path=":".join(folders)) for name in names)), "")
        if found:
            self._homes.append(os.path.dirname(os.path.dirname(os.path.realpath(found))))
        return found

    def in_home(self, pattern: str) -> str:
        return next((path for home in self._homes for path in sorted(glob.glob(f"{glob.escape(home)}/{pattern}"))), "")

    def path(self, name: str) -> str:
        folders = self._folders + [f"{home}/{folder}" for home in self._homes for folder in ("conf", "config")]
        return next(filter(os.path.isfile, (os.path.join(folder, name) for folder in folders)), "")

    def text(self, name: str) -> str:
        with contextlib.suppress(OSError), open(self.path(name), "rb") as file:
            return to_text(file.read())
        return ""

    def settings(self, name: str) -> Variables:
        if name.endswith(".xml"):
            return self.site(name).site
        text = re.sub(r"\\\r?\n\s*", "", self.text(name).lstrip("\ufeff"))
        pairs = re.findall(r"^[ \t]*([\w.-]+)(?:[ \t]*[=:]|[ \t])[ \t]*(.*?)[ \t\r]*$", text, re.MULTILINE)
        return {key: value.replace("\\:", ":") for key, value in pairs}

    def site(self, name: str) -> configuration.Configuration:
        return configuration.Configuration(configuration.site_properties(self.path(name)), {}, {})


def elsewhere(addresses: List[str]) -> List[str]:
    """Those that name a host. A package's stock files have only the others."""
    return [each.strip() for each in addresses if not _NO_OTHER_HOST.fullmatch(each.strip())]


def own_host() -> str:
    return socket.getfqdn()


def with_port(member: str, port: str) -> str:
    member = member.strip().partition("/")[0]
    return member if re.search(r":\d+$", member) else f"{member}:{port}"
