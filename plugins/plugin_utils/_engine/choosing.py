"""Reads the suites that `smoke_suites` names, for the modes that run them."""

from dataclasses import replace
from pathlib import Path

from .._formats import loading
from .._model.suite import OTHER_SERVICES, ReadOptions, Suite
from .._model.text import some
from . import selection
from .plan import BaselineUse, Choice, Request


def named_suites(request: Request) -> Choice:
    settings = request.settings
    entries = settings.suites or ["default"]
    loaded = loading.load(entries, ReadOptions(settings.comparators, bool(settings.disposable_cluster)))
    loaded = [replace(suite, tests=tuple(test for test in suite.tests if not test.during)) for suite in loaded]
    suites = selection.by_tags(loaded, settings.tags, settings.skip_tags)
    limits = []
    if not set(loading.DEFAULT_SUITES) <= {suite.name for suite in loaded if suite.is_built_in}:
        limits.append(f"covers only {some([suite.name for suite in loaded], 3)}")
    if _size(suites) < _size(loaded):
        limits += [f"covers only the tags {some(settings.tags, 3)}"] if settings.tags else []
        limits += [f"leaves out the tags {some(settings.skip_tags, 3)}"] if settings.skip_tags else []
    by_default = set(loading.DEFAULT_SUITES) - set(entries) if "default" in entries else set()
    named = [suite.name for suite in suites if suite.name not in by_default]
    return Choice(suites, named_suites=named, limits=limits, files_not_taken=loading.not_taken(entries))


def with_baseline(choice: Choice) -> Choice:
    """Asks for the baseline, if a test could be compared with it."""
    has_services = any(test.requires & OTHER_SERVICES for suite in choice.suites for test in suite.tests)
    choice.baseline_use = BaselineUse.COMPARE if choice.uses_facts or has_services else None
    choice.reads_paths = any(not suite.is_built_in or suite.name.endswith("baseline") for suite in choice.suites)
    return choice


def unrecorded(suites: list[Suite]) -> list[tuple[Suite, Path]]:
    """The files that `recorded` names, and that record.yml has yet to write."""
    steps = [
        (suite, step) for suite in suites for test in suite.tests for step in test.setup + test.steps + test.cleanup
    ]
    return [
        (suite, each.recorded) for suite, step in steps for each in step.expect if each.recorded and each.text is None
    ]


def _size(suites: list[Suite]) -> int:
    return sum(len(suite.tests) for suite in suites)
