"""Compares the databases, tables and topics that the baseline names with today's."""

from collections.abc import Iterator

from .._model.facts import Cluster
from .._model.service_facts import Loss, Service, SiteObject
from .._model.text import some
from .differences import LISTED, Difference, Sighting

_MOST_LISTED = 200  # of each service, in the table of changes
Pair = tuple[SiteObject, SiteObject | None]


def compare(before: Cluster, now: Cluster) -> tuple[list[Loss], list[Sighting]]:
    """Gives what rules judge, and each object's change for the report."""
    losses: list[Loss] = []
    sightings: list[Sighting] = []
    for name, service in now["services"].items():
        old = before["services"].get(name)
        if not service or (old and old["objects"] == []):
            continue
        had = old["objects"] if old else None
        if had is None or service["objects"] is None or before["run"]["account"] != now["run"]["account"]:
            why = (
                "the baseline has another account's list"
                if service["objects"] is not None
                else "they cannot be listed now"
            )
            why = "the baseline has no list" if had is None else why
            losses.append(Loss(service=name, name="objects", percent=None, is_gone=True, text="", problem=why))
            continue
        pairs = _pairs(had, service)
        for kind in dict.fromkeys(each["type"] for each, _ in pairs):
            losses += _losses(name, kind, [pair for pair in pairs if pair[0]["type"] == kind])
        changed = [each for pair in pairs for each in _differences(name, *pair)]
        sightings += map(Sighting, changed[:_MOST_LISTED])
    return losses, sightings


def _pairs(before: list[SiteObject], service: Service) -> list[Pair]:
    """Of a list that was cut, only the names up to its end can be missed."""
    now, ends = {(each["type"], each["name"]): each for each in service["objects"] or []}, service["last_names"]
    comparable = (each for each in before if each["name"] <= ends.get(each["type"], each["name"]))
    return [(each, now.get((each["type"], each["name"]))) for each in comparable]


def _losses(service: str, kind: str, pairs: list[Pair]) -> Iterator[Loss]:
    def loss(what: str, lost: dict[str, int], whole: int, is_gone: bool = True) -> Loss:
        names = sorted((name for name in lost if lost[name] > 0), key=lambda name: -lost[name])
        number, fate = sum(lost[name] for name in names), "are gone" if is_gone else "have changed"
        text = f"{number:,} of the {whole:,} {what} at the baseline {fate}: {some(names, 4)}"
        return Loss(service=service, name=what, percent=100 * number / whole, is_gone=is_gone, text=text, problem=None)

    yield loss(f"{kind}s", {old["name"]: 1 for old, new in pairs if new is None}, len(pairs))
    kept = [(old, new) for old, new in pairs if new]
    counts = [
        (old["name"], had, has)
        for old, new in kept
        if (had := old["partitions"]) and (has := new["partitions"]) is not None
    ]
    if counts:
        yield loss(
            f"partitions of {kind}s", {name: had - has for name, had, has in counts}, sum(each[1] for each in counts)
        )
    schemas = {old["name"]: int(old["schema"] != new["schema"]) for old, new in kept if old["schema"] and new["schema"]}
    if schemas:
        yield loss(f"schemas of {kind}s", schemas, len(schemas), is_gone=False)


def _differences(service: str, old: SiteObject, new: SiteObject | None) -> Iterator[Difference]:
    name = f"{service} {old['type']} {old['name']}"
    if new is None:
        yield Difference("object", name, "there", "gone", LISTED)
        return
    if old["schema"] and new["schema"] not in (None, old["schema"]):
        yield Difference("object", f"{name}: schema", old["schema"], str(new["schema"]), LISTED)
    if old["partitions"] and new["partitions"] is not None and new["partitions"] < old["partitions"]:
        yield Difference("object", f"{name}: partitions", str(old["partitions"]), str(new["partitions"]), LISTED)
