"""What each daemon and client runs with: the usual values of its role, and the few in which it differs."""

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...module_utils._hadoop.configuration import Configuration
from ...module_utils._hadoop.masking import shown
from .._model import facts
from . import guards

Record = dict[str, Any]
Properties = dict[str, str]
_SAMPLE = 500


@dataclass
class View:
    """One daemon's or client's properties."""

    site: Mapping[str, str | None]  # as the site's files set them
    effective: Mapping[str, str | None]
    has_files: bool = True  # otherwise `site` is what the daemon says that it took from them

    def value(self, name: str) -> str | None:
        """Hadoop lists a deprecated property under its new name only."""
        found = self.effective.get(name)
        return self.site.get(name) if found is None else found

    def guarded(self, name: str, guard: guards.Guard) -> str | None:
        """The value with its variables filled in, or the default."""
        found = self.value(name)
        if found is None:
            return guard.default
        return self._configuration.get(name, found) if "${" in found else found

    @functools.cached_property
    def _configuration(self) -> Configuration:
        return Configuration({name: value for name, value in self.effective.items() if value is not None}, {}, {})


def differing(one: Properties, other: Properties) -> set[str]:
    return {name for name, _ in one.items() ^ other.items()}


def usual_of(cluster: facts.Cluster, role: str) -> tuple[Properties, Properties]:
    """The role's usual site properties and effective properties."""
    site, effective = (dict(each or {}).get(role) for each in (cluster["site"], cluster["effective"]))
    return site if isinstance(site, dict) else {}, effective if isinstance(effective, dict) else {}


def view_of(cluster: facts.Cluster, member: facts.Configuration) -> View:
    site, effective = usual_of(cluster, member["role"])
    own_site, own_effective = member["own_site"] or {}, member["own_effective"] or {}
    return View({**site, **own_site}, {**effective, **own_effective}, member["folder"] is not None)


def pack(surveys: Iterable[Record], defaults: Mapping[str, Properties]) -> dict[str, dict[str, Properties]]:
    """Returns the facts `site` and `effective`, and gives each survey its `own_site` and `own_effective`."""
    by_role: dict[str, list[Record]] = defaultdict(list)
    for survey in surveys:
        if survey.get("defaults") in defaults:
            by_role[survey["role"]].append(survey)
    packed: dict[str, dict[str, Properties]] = {"site": {}, "effective": {}}
    for role, members in by_role.items():
        sites = list(map(_site, members))
        tops = [member.get("loaded", site) for member, site in zip(members, sites, strict=True)]
        commonest = defaults[Counter(member["defaults"] for member in members).most_common(1)[0][0]]
        usual_site, usual_top = _usual(sites), _usual(tops)
        usual = commonest | usual_top
        other_defaults = {key: differing(defaults[key], commonest) for key in {each["defaults"] for each in members}}
        for member, site, top in zip(members, sites, tops, strict=True):
            member["own_site"] = _shown({name: site.get(name) for name in differing(site, usual_site)})
            below, names = defaults[member["defaults"]], differing(top, usual_top) | other_defaults[member["defaults"]]
            own = {name: top.get(name, below.get(name)) for name in names}
            member["own_effective"] = _shown({name: value for name, value in own.items() if value != usual.get(name)})
        packed["site"][role], packed["effective"][role] = _shown(usual_site), _shown(usual)
    return packed


def weaker_than_namenode(cluster: facts.Cluster, client: facts.Configuration) -> list[str]:
    """Where a client is weaker than the NameNodes' own files. Their defaults say nothing of what the site wants."""
    site, _ = usual_of(cluster, "NameNode")
    view, found = view_of(cluster, client), []
    for name, wanted in site.items():
        guard = guards.of(name, "client")
        if guard and not guard.is_overridden and "${" not in wanted:
            value = view.guarded(name, guard)
            if value is not None and guard.weaker.holds(wanted, value):
                found.append(f"{name} is {value} here and {wanted} on the NameNode, so {guard.why}")
    return found


def _site(survey: Record) -> Properties:
    """What its files said when it read them."""
    site = survey["properties"]
    if waiting := survey.get("not_loaded"):
        site = {name: value for name, value in site.items() if name not in waiting}
        site |= {name: survey["loaded"][name] for name in waiting if name in survey["loaded"]}
    return guards.with_current_names(site)


def _usual(members: list[Properties]) -> Properties:
    """The commonest value of each property that most of them have. A sample will do, since each keeps what differs."""
    members = members[:: 1 + len(members) // _SAMPLE]
    pairs = Counter(itertools.chain.from_iterable(member.items() for member in members))
    having: Counter[str] = Counter()
    usual: Properties = {}
    for (name, value), number in pairs.most_common():
        usual.setdefault(name, value)
        having[name] += number
    return {name: value for name, value in usual.items() if 2 * having[name] > len(members)}


def _shown(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value and shown(value) for name, value in sorted(properties.items())}
