"""The queues, as a scheduler shows them and as its file declares them. Both give a limit the same name."""

import os
import re
from typing import Any, Dict, Iterator, List, Optional, Tuple
from xml.etree import ElementTree

from .._hadoop import configuration
from .._hadoop.web import dig, items

Facts = Dict[str, Any]
CAPACITY = "yarn.scheduler.capacity."
_PLAIN_LIMITS = {
    "userLimitFactor": "user-limit-factor",
    "userLimit": "minimum-user-limit-percent",
    "configuredMaxAMResourceLimit": "maximum-am-resource-percent",
    "maxParallelApps": "max-parallel-apps",
    "maxApplicationLifetime": "maximum-application-lifetime",
}
_ACLS = {"SUBMIT_APP": "acl_submit_applications", "ADMINISTER_QUEUE": "acl_administer_queue"}


def of_scheduler(answer: Facts) -> Optional[List[Facts]]:
    scheduler = dig(answer, "scheduler", "schedulerInfo")
    if not isinstance(scheduler, dict):
        return None
    return list(_queues(scheduler.get("rootQueue", scheduler), {}, ""))


def file_of(loaded: Dict[str, str], folders: List[str]) -> Optional[str]:
    """The local file from which a ResourceManager takes its queues, or would. None if they are elsewhere."""
    name = "capacity-scheduler.xml"
    if loaded.get("yarn.resourcemanager.scheduler.class", "").endswith("FairScheduler"):
        name = re.sub("^file:/+", "/", loaded.get("yarn.scheduler.fair.allocation.file", "fair-scheduler.xml"))
    elif loaded.get("yarn.scheduler.configuration.store.class", "file") != "file":
        return None
    paths = [os.path.join(folder, name) for folder in folders]
    return None if ":" in name else next(filter(os.path.isfile, paths), paths[0])


def in_file(path: str) -> Dict[str, str]:
    """Raises ConfigurationError."""
    root = configuration.parse(path)
    if root is None or root.tag != "allocations":
        return configuration.site_properties(path)
    declared: Dict[str, str] = {}
    for name, value in _allocations(root, ""):
        declared[name] = f"{declared[name]}; {value}" if name in declared else value
    return declared


def normal(name: str, value: Any) -> str:
    """One spelling of a limit's value."""
    text = str(value)
    if ".acl" in name:
        users, _, groups = (_sorted(part) for part in text.partition(" "))
        return "*" if "*" in (users, groups) else f"{users or 'nobody'} {groups}".rstrip()
    if name.endswith(".queues"):
        return _sorted(text)
    number = re.fullmatch(r"(-?\d+(?:\.\d*)?)[f%]?(w?)", text.strip())
    return f"{round(float(number.group(1)), 3):.12g}{number.group(2)}" if number else text.strip()


def _sorted(names: str) -> str:
    return ",".join(sorted(set(filter(None, map(str.strip, names.split(","))))))


def _queues(queue: Facts, parent: Facts, parent_path: str) -> Iterator[Facts]:
    """Lists this queue and those below it.

    The capacity scheduler gives short names and states. The fair scheduler gives paths and no states.
    """
    name = queue.get("queueName", "root")
    path = name if not parent_path or name.startswith(parent_path + ".") else f"{parent_path}.{name}"
    # An older fair scheduler lists its children without the wrapper `queue`.
    entries = items(queue, "queues") + items(queue, "childQueues")
    children = [child for entry in entries for child in ([entry] if "queueName" in entry else items(entry, "queue"))]
    if _is_declared(queue):
        is_fair = "schedulingPolicy" in queue
        limits = _fair_limits(queue) if is_fair else _capacity_limits(queue, parent, children)
        named = {f"{'' if is_fair else CAPACITY}{path}.{key}": value for key, value in limits.items()}
        known = {key: normal(key, value) for key, value in named.items() if value is not None}
        yield {"name": path, "state": queue.get("state"), "limits": known}
    for child in children:
        yield from _queues(child, queue, path)


def _is_declared(queue: Facts) -> bool:
    return queue.get("creationMethod", "static") == "static" and queue.get("isAutoCreatedLeafQueue") is not True


def _capacity_limits(queue: Facts, parent: Facts, children: List[Facts]) -> Facts:
    """Only what is configured. Whatever follows from the cluster's size changes by itself."""
    limits = {name: queue.get(key) for key, name in _PLAIN_LIMITS.items()}
    for entry in items(queue, "queueAcls", "queueAcl"):
        if entry.get("accessType") in _ACLS:
            limits[_ACLS[entry["accessType"]]] = entry.get("accessControlList")
    limits["queues"] = ",".join(each["queueName"].rpartition(".")[2] for each in children if _is_declared(each))
    if not parent:
        return limits
    partitions = items(queue, "capacities", "queueCapacitiesByPartition")
    own: Facts = next((each for each in partitions if not each.get("partitionName")), {})
    shares = {each["resourceValue"] for each in items(queue, "queueCapacityVectorInfo", "capacityVectorEntries")}
    if dig(own, "configuredMinResource", "memory") or queue.get("isAbsoluteResource"):
        least, most = _size(own.get("configuredMinResource")), _size(own.get("configuredMaxResource"))
    else:
        least = f"{queue['weight']}w" if queue.get("weight", -1) >= 0 else queue.get("capacity")
        least, most = shares.pop() if len(shares) == 1 else least, queue.get("maxCapacity")
    largest, inherited = (dig(each, "maximumAllocation", "memory") for each in (queue, parent))
    largest = inherited and ("inherited" if largest == inherited else largest)
    return dict(limits, **{"capacity": least, "maximum-capacity": most, "maximum-allocation-mb": largest})


def _fair_limits(queue: Facts) -> Facts:
    most, cluster = (queue.get(key) or {} for key in ("maxResources", "clusterResources"))
    limited = {key: most.get(key) if most.get(key) != cluster.get(key) else "all" for key in ("memory", "vCores")}
    return {
        "minResources": _size(queue.get("minResources")),
        "maxResources": _size(limited) if cluster.get("memory") else None,
        "maxRunningApps": queue.get("maxApps"),
        "schedulingPolicy": str(queue["schedulingPolicy"]).lower(),
    }


def _size(resource: Optional[Facts]) -> Optional[str]:
    return f"[memory={resource.get('memory')},vcores={resource.get('vCores')}]" if resource else None


def _allocations(parent: ElementTree.Element, path: str) -> Iterator[Tuple[str, str]]:
    """The fair scheduler's file. A queue may leave out `root`."""
    for element in parent:
        name = element.get("name", "")
        if element.tag in ("queue", "pool"):
            own = "root" if name == "root" and not path else f"{path or 'root'}.{name}"
            yield f"{own}.type", "parent" if element.get("type") == "parent" else "queue"
            yield from _allocations(element, own)
        elif element.tag == "rule":
            rules = (" ".join(f"{key}={each.get(key)}" for key in sorted(each.attrib)) for each in element.iter())
            yield path, " > ".join(rules)
        elif len(element):
            yield from _allocations(element, ".".join(filter(None, (path, element.tag, name))))
        else:
            yield ".".join(filter(None, (path, element.tag))), element.text or ""
