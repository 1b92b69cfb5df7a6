"""Which findings a waiver covers."""

from collections.abc import Collection, Iterable

from .._facts.names import Names
from .._model.errors import Refusal
from .._model.results import PREFLIGHT
from .._model.settings import Waiver
from .._model.suite import Suite


def names_test(waiver: Waiver, suite: str, names: Collection[str]) -> bool:
    return waiver.test in names or waiver.test.removeprefix(f"{suite}: ") in names


def covers(waiver: Waiver, suite: str, names: Collection[str], host: str) -> bool:
    if waiver.has_expired or not names_test(waiver, suite, names):
        return False
    return not waiver.host or Names({waiver.host: []}).host_of(host) is not None


def require_one_suite_each(waivers: Iterable[Waiver], suites: list[Suite]) -> None:
    """Refuses a waiver whose bare name two suites share, since it was written for only one of them."""
    for waiver in (each for each in waivers if not each.has_expired and not each.test.startswith(f"{PREFLIGHT}: ")):
        covered = [s.name for s in suites if any(names_test(waiver, s.name, test.names) for test in s.tests)]
        if len(covered) > 1:
            raise Refusal(
                f"smoke_waivers: the suites {' and '.join(covered)} each have a test '{waiver.test}';"
                f" name one, as in '{covered[0]}: {waiver.test}'"
            )
