"""How many jobs can run at once, without their ApplicationMasters taking the memory that their tasks need."""

from typing import Any, Dict, Iterator

from . import web
from .applications import ask_resourcemanager
from .configuration import Configuration
from .discovery import Client


def ask(client: Client, queue: str) -> int:
    """Asks the ResourceManager how many jobs fit in the queue now. Raises WebError."""
    metrics, scheduler = (ask_resourcemanager(client, path) for path in ("metrics", "scheduler"))
    return jobs_that_fit(client.conf, metrics, scheduler, queue)


def jobs_that_fit(conf: Configuration, metrics: Any, scheduler: Any, queue: str) -> int:
    """Counts jobs that each get memory for an ApplicationMaster and a task.

    Each also leaves memory for a second ApplicationMaster, so that another run can start.
    """
    free, total = (web.dig(metrics, "clusterMetrics", key) or 0 for key in ("availableMB", "totalMB"))
    name = (queue or conf.get("mapreduce.job.queuename", "default")).rpartition(".")[2]
    for each in _queues(scheduler):
        if each["queueName"].rpartition(".")[2] == name:
            free = min(free, _free_in(each, total))
    application_master = conf.number("yarn.app.mapreduce.am.resource.mb", 1536)
    task = max(conf.number(f"mapreduce.{kind}.memory.mb", 1024) for kind in ("map", "reduce"))
    least = conf.number("yarn.scheduler.minimum-allocation-mb", 1024)
    return max(1, int(free // (2 * max(application_master, least) + max(task, least))))


def _free_in(queue: Dict[str, Any], total: int) -> float:
    """The memory that is free in a queue.

    Under the capacity scheduler, one user by default gets no more than the queue's guaranteed share.
    """
    if "absoluteCapacity" in queue:
        return total * (queue["absoluteCapacity"] - queue.get("absoluteUsedCapacity", 0)) / 100
    return (web.dig(queue, "maxResources", "memory") or total) - (web.dig(queue, "usedResources", "memory") or 0)


def _queues(document: Any) -> Iterator[Dict[str, Any]]:
    if isinstance(document, dict) and "queueName" in document:
        yield document
    for part in document.values() if isinstance(document, dict) else document if isinstance(document, list) else ():
        yield from _queues(part)
