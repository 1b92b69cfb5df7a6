"""A driver test as its host gets it."""

from typing import Any, Dict, List, NamedTuple, Optional


class Source(NamedTuple):
    """One input of a stage. After the first stage it has no records, and takes the pairs of the stage before."""

    settings: Dict[str, str]  # path, and perhaps mapper, key_type and value_type
    records: List[List[str]]  # `line`, `pair` or `more`, a key and a value; for Java, as Literal.java reads them


class Stage(NamedTuple):
    sources: List[Source]
    settings: Dict[str, str]  # perhaps combiner, reducer, sort and group

    @property
    def code(self) -> List[str]:
        """Its classes or commands, in the order in which they run."""
        own = [self.settings[role] for role in ("combiner", "reducer") if role in self.settings]
        return [each.settings["mapper"] for each in self.sources if "mapper" in each.settings] + own


class Driver(NamedTuple):
    stages: List[Stage]
    properties: Dict[str, str]
    is_streaming: bool
    cache: Optional[List[List[str]]]  # `file` or `archive`, its name and its link's; None for all of the test's files
    outputs: List[str]  # the names of those that are expected
    wanted: List[List[str]]  # the expected keys and values that are compared as objects, as Outputs.java takes them


def decode(spec: Dict[str, Any]) -> Driver:
    driver = Driver(*(spec[name] for name in Driver._fields))
    stages = [Stage([Source(**source) for source in each["sources"]], each["settings"]) for each in spec["stages"]]
    return driver._replace(stages=stages)
