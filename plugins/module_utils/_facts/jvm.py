"""Turns the beans of a daemon's JVM into facts."""

import contextlib
import os
import re
from typing import Any, Dict, List, Optional

from .._hadoop import configuration, masking, web
from .._hadoop.discovery import Client
from . import daemons, log_files

_HEAP = re.compile(r"-Xmx(\d+)([kmgtKMGT]?)")
_MEGABYTES = {"": 2**-20, "k": 2**-10, "m": 1, "g": 2**10, "t": 2**20}


def read(client: Client, url: str, runtime: Dict[str, Any]) -> Dict[str, Any]:
    """`runtime` is the bean Runtime."""
    options = list(map(masked_option, runtime.get("InputArguments") or []))
    heap, system = given_heap_mb(options), {}
    with contextlib.suppress(web.WebError, KeyError):
        system = daemons.bean(client, url, qry="java.lang:type=OperatingSystem")
        if not heap:
            memory = daemons.bean(client, url, get="java.lang:type=Memory::HeapMemoryUsage")["HeapMemoryUsage"]
            heap = memory["max"] >> 20 if memory["max"] > 0 else None
    jar = configuration.find_jar(runtime.get("ClassPath", "").split(":"), "hadoop-common")
    release = re.fullmatch(r"hadoop-common-(.+)\.jar", os.path.basename(jar or ""))
    limit, used = system.get("MaxFileDescriptorCount"), system.get("OpenFileDescriptorCount")
    return {
        "started": runtime.get("StartTime", 0) / 1000,
        "heap_mb": heap,
        "jvm_options": options,
        "java_home": system_properties(runtime).get("java.home"),
        "log_file": log_files.of_running(system_properties(runtime)),
        "release": release and release.group(1),
        "jar_folder": jar and os.path.dirname(jar),
        "open_files_limit": limit,
        "open_files": used,
        "open_files_percent": round(100 * used / limit) if used and limit else None,
    }


def system_properties(runtime: Dict[str, Any]) -> Dict[str, str]:
    return {each["key"]: each["value"] for each in runtime.get("SystemProperties", [])}


def masked_option(option: str) -> str:
    name, _, value = option.partition("=")
    is_secret = value and (masking.is_secret(name, value) or re.search(r"[^\s:]:[^\s@/]+@", value))
    return f"{name}={masking.MASK}" if is_secret else option


def given_heap_mb(options: List[str]) -> Optional[int]:
    """The last -Xmx. What the JVM itself reports is less, by a share that depends on its garbage collector."""
    sizes = list(filter(None, map(_HEAP.fullmatch, options)))
    return int(int(sizes[-1].group(1)) * _MEGABYTES[sizes[-1].group(2).lower()]) if sizes else None
