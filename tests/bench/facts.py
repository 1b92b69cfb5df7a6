"""Times the facts and the rules on recorded answers grown to 5,000 workers, a tenth of them broken."""

import json
import time

import recorded
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Report
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import (
    html_report,
    json_report,
    junit_report,
    screen,
    summary,
)

NODES, MOST_SECONDS, MOST_LINES = 5000, 5, 40


def break_some(live):
    for number, node in enumerate(list(live.values())[::10]):
        node.update([{"lastContact": 100 + number}, {"volfails": 1, "capacity": 1}, {"version": "3.3.6"}][number % 3])


def compare():
    workers = [f"worker{number}" for number in range(1, NODES + 1)]
    answers = recorded.grown(recorded.answers("3.5.0"), NODES)
    properties = {f"property.{number}": "value" for number in range(100)}
    surveys = [
        {"host": host, "role": role, "properties": properties | {"x": str(host == "worker7")}, "not_loaded": []}
        for host in workers
        for role in ("DataNode", "NodeManager")
    ]
    clocks = [{"host": host, "offset": 0.0, "uncertainty": 0.1} for host in workers]
    before = recorded.baseline_of(recorded.facts_of(answers, workers, surveys, clocks))
    recorded.edit_datanodes(answers, break_some)
    text = json.dumps(answers)

    started = time.perf_counter()
    facts = recorded.facts_of(json.loads(text), workers, surveys, clocks, before)
    results, verdict, reason, _ = recorded.judge(facts)
    report = Report("bench", verdict, reason, 0, summary=summary.of_cluster(facts, results), tests=results)
    lines = screen.last_screen(report, "smoke-reports")
    for renderer in (json_report, html_report, junit_report):
        renderer.render(report)
    seconds = time.perf_counter() - started

    assert report.verdict.value == "no-go"
    yield f"facts, rules and reports of {NODES:,} workers, in seconds", seconds, None, MOST_SECONDS
    yield "lines of their last screen", len(lines), None, MOST_LINES
