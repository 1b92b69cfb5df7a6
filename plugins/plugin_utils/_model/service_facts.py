"""The part of the facts document that describes the other services."""

from typing import TYPE_CHECKING, Annotated, TypedDict

from ...module_utils._services.declared import SERVICES

NOT_SET = "null when it is not set"


class Instance(TypedDict):
    """One of a service's servers, or one installation of Spark."""

    host: Annotated[str, "The inventory's name for its host, or else its own."]
    name: Annotated[str, "`HiveServer2`, `broker` and so on."]
    address: Annotated[str, "Its own name for its host, and its port."]
    id: Annotated[str, "A broker's id, a Spark's command, or empty."]
    state: Annotated[str | None, "`leader`, `backup` and so on. A dead one that no list has is `removed`."]
    fault: Annotated[str | None, "What is wrong with it, or empty. One that the baseline had may be gone."]
    problem: Annotated[str | None, "Why `fault` is null.", NOT_SET]
    version: Annotated[str | None, "Its release. Of a broker, the versions of six kinds of request."]
    wanted_version: Annotated[str | None, "The commonest among its peers. One newer than the baseline's comes first."]
    takes_ticket: Annotated[bool | None, "Of a ZooKeeper member: whether the run's Kerberos login works."]
    offsets_kept_minutes: Annotated[int | None, "Of a broker: its `offsets.retention.minutes`."]


class Trouble(TypedDict):
    """A stuck region, or partitions that lack a leader or a replica."""

    host: Annotated[str, "The host at fault, or empty."]
    name: Annotated[str, "What it belongs to."]
    count: Annotated[int, "How many regions or partitions."]
    text: Annotated[str, "The trouble in words."]


class SiteObject(TypedDict):
    """A database, table or topic of the site's own."""

    type: Annotated[str, "`database`, `table` or `topic`."]
    name: Annotated[str, "Its name."]
    partitions: Annotated[int | None, "How many it has."]
    schema: Annotated[str | None, "A hash of its columns or families."]


class Service(TypedDict):
    """One of the other services. It is asked once, before the rules, if a chosen rule requires it."""

    instances: Annotated[list[Instance] | None, "Those that answer, and those that should."]
    troubles: Annotated[list[Trouble] | None, "What else is wrong."]
    topics: Annotated[int | None, "Of Kafka: how many this account may describe."]
    objects: Annotated[list[SiteObject] | None, "What this account can see. It is listed only for a baseline."]
    last_names: Annotated[dict[str, str], "For each type with more than 20,000 names, the last that is listed."]
    canary: Annotated[str, "The name of the baseline's canary in it."]


class Loss(TypedDict):
    """How much of one type of a service's objects is no longer as at the baseline."""

    service: Annotated[str, "The service."]
    name: Annotated[str, "`tables`, `partitions of tables`, `schemas of tables` and so on."]
    percent: Annotated[float | None, "The share that is gone. Of schemas, the share that has changed."]
    is_gone: Annotated[bool, "Whether they are gone, as against changed."]
    text: Annotated[str, "The loss in words, with names."]
    problem: Annotated[str | None, "Why `percent` is null.", NOT_SET]


if TYPE_CHECKING:
    Services = dict[str, Service | None]
else:
    Services = TypedDict(
        "Services", dict.fromkeys(SERVICES, Annotated[Service | None, "As its suite finds it.", NOT_SET])
    )
    Services.__doc__ = "The other services."
