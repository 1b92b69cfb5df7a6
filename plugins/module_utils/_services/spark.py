"""Spark: each installation whose jobs go to YARN."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from typing import Dict, List, Optional

from . import calls
from .installation import NONE, Installation, Variables, own_host

_PACKAGES = ("spark", "spark2", "spark3", "spark4")


def find(found: Installation) -> Optional[Variables]:
    """SMOKE_SPARKS lists the commands as PATH lists folders, and SMOKE_SPARK_SUBMIT is the first."""
    by_configuration: Dict[str, str] = {}
    for_hive = []
    for package in _PACKAGES:
        own = Installation("spark", found.environment, found.hadoop, package)
        command = own.command([package + "-submit"]) or own.command(["spark-submit"], on_path=False)
        if _master(own).startswith("yarn"):
            # A site with one Spark may call it spark-submit, whatever its package is called.
            command = command or own.command(["spark-submit"])
            file = os.path.realpath(own.path("spark-defaults.conf") or own.path("spark-env.sh"))
            if by_configuration.setdefault(file, command) == command and _shares_the_metastore(own):
                for_hive.append(command)
    given = found.environment.get("SMOKE_SPARKS") or found.environment.get("SMOKE_SPARK_SUBMIT")
    commands = given.split(":") if given else list({os.path.realpath(c): c for c in by_configuration.values()}.values())
    if not commands:
        return None
    return {
        "SMOKE_SPARK_SUBMIT": commands[0] if all(commands) else "",
        "SMOKE_SPARKS": ":".join(commands),
        "SMOKE_SPARK_FOR_HIVE": next((each for each in reversed(for_hive) if each and each in commands), NONE),
    }


def _master(own: Installation) -> str:
    in_script = re.search(r"""^\s*(?:export\s+)?MASTER=["']?(\w+)""", own.text("spark-env.sh"), re.MULTILINE)
    return own.settings("spark-defaults.conf").get("spark.master") or (in_script.group(1) if in_script else "")


def _shares_the_metastore(own: Installation) -> bool:
    """HDP 3 gives Spark a catalog of its own in Hive's metastore."""
    defaults = own.settings("spark-defaults.conf").items()
    settings = dict(own.settings("hive-site.xml"), **{re.sub(r"^spark\.(hadoop\.)?", "", k): v for k, v in defaults})
    of_hive = Installation("hive", own.environment, own.hadoop).site("hive-site.xml").names("hive.metastore.uris")
    is_shared = any(each in settings.get("hive.metastore.uris", "") for each in of_hive)
    return is_shared and settings.get("metastore.catalog.default", "hive").strip() == "hive"


def call(caller: calls.Caller, _: List[str]) -> List[calls.Row]:
    """Its only command is `survey`."""

    def ask(command: str) -> calls.Row:
        output = caller.run([command, "--version"], {})
        version = re.search(r"_\\ +version (\S+)", output.stderr + output.stdout)
        state = "shares the metastore" if command == caller.environment["SMOKE_SPARK_FOR_HIVE"] else None
        row = calls.instance("Spark", own_host() + ":0", id=command, version=version and version.group(1), state=state)
        return row if output.rc == 0 else dict(row, fault="does not start", said=calls.last_words(output))

    with ThreadPoolExecutor() as pool:
        return list(pool.map(ask, caller.environment["SMOKE_SPARKS"].split(":")))
