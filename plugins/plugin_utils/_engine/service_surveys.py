"""Asks the other services how they are, and tells the account's trouble from theirs."""

from collections import defaultdict
from typing import Any

from ...module_utils._services.declared import SERVICES
from .._ansible.host import Host
from .._facts import baseline
from .._facts.services import as_output, cause_in
from .._model.errors import HostError
from .._model.results import Finding, Status
from .._steps import known_causes
from .._steps.causes import denial, own_trouble
from .._steps.requirements import FACTS
from . import preflight
from .plan import BaselineUse
from .result_sink import ResultSink
from .state import Discovery, Reading, ServiceSurveys, State


def take(host: Host, state: State, answer: Reading, client: Discovery, sink: ResultSink) -> None:
    """Asks those that a test with facts requires. One that gives no answer blocks its tests."""
    plan = state.plan
    required = {
        name for suite in plan.suites for test in suite.tests if FACTS in test.requires for name in test.requires
    }
    names = [name for name in SERVICES if name in required and client.services.get(name) == ""]
    if not names:
        return
    had = state.baseline.facts["services"] if state.baseline else {}
    is_taken = plan.choice.baseline_use is BaselineUse.TAKE
    objects = [name for name in names if is_taken or ((old := had.get(name)) and old["objects"])]
    ids = sorted({each.get("cluster_id") or "" for each in answer.cluster["hdfs"]["namenodes"] if each["is_default"]})
    canary = baseline.canary_name("".join(ids), plan.settings.hdfs_dir)
    host.run_as(client.user)
    host.activity = "asking " + ", ".join(names)
    try:
        surveys = host.module(
            "service_info",
            services=names,
            objects=objects,
            canary=canary,
            site=client.site,
            **host.settings.for_modules,
        )["services"]
        for each in (each for survey in surveys.values() for each in (survey, *survey["rows"]) if each.get("said")):
            each["said"] = host.settings.hidden.hide(each["said"])
        state.add(ServiceSurveys(surveys), key="services")
        findings = {name: _finding(name, survey) for name, survey in surveys.items()}
    except HostError as problem:
        findings = dict.fromkeys(names, Finding(Status.ERROR, str(problem)))
    for name, finding in findings.items():
        sink.check(preflight.check_answer(client, name, finding))


def _finding(name: str, survey: dict[str, Any]) -> Finding | None:
    """If only some servers of a role refuse the account, those are at fault, and a rule says so."""
    by_role = defaultdict(list)
    for row in survey["rows"]:
        if row["kind"] == "instance" and (row["fault"] == "" or row["said"]):
            by_role[row["role"]].append(row["said"])
    said = survey["said"] or next((each[0] for each in by_role.values() if all(denial(as_output(e)) for e in each)), "")
    if not said:
        return None
    if own := own_trouble(as_output(said)):
        return Finding(Status.ERROR, own)
    if denied := denial(as_output(said)):
        return Finding(Status.ERROR, f"this account needs {SERVICES[name].get('right', 'to log in')}\n{denied}")
    return known_causes.explained(
        Finding(Status.FAILED, f"{name} does not answer: {cause_in(said)}", next=SERVICES[name].get("next", ""))
    )
