"""What record.yml does differently from smoke.yml: it stores output as the files that `recorded` names."""

from pathlib import Path
from typing import Any

from ..._ansible import console
from ..._model.errors import Refusal
from ..._model.results import Status, TestResult
from ..._model.suite import Suite
from ..._model.text import count
from ..._reports import screen, store


def check_files(suites: list[Suite], is_recording: bool) -> None:
    steps = [(suite, step) for suite in suites for t in suite.tests for step in t.setup + t.steps + t.cleanup]
    missing = [(s, e.recorded) for s, step in steps for e in step.expect if e.recorded and e.text is None]
    if missing and not is_recording:
        suite, path = missing[0]
        raise Refusal(f"{suite.source}: {path} has not been recorded; run record.yml on a good cluster")
    if is_recording and not missing:
        raise Refusal("no `recorded` file of these suites is missing; to record one anew, delete it")


def conclude(results: list[TestResult]) -> dict[str, Any]:
    console.show(screen.problem_lines(results))
    if any(result.status in (Status.FAILED, Status.ERROR) or result.blocked for result in results):
        return {"failed": True, "msg": "Nothing was recorded, because not every test passed."}
    texts: dict[Path, str] = {}
    for path, text in (pair for result in results for pair in result.recordings.items()):
        if texts.setdefault(path, text) != text:
            return {"failed": True, "msg": f"Nothing was recorded: two tests or hosts gave {path} different output."}
    for path, text in texts.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            store.write_new(path, text)
        except OSError as problem:
            return {"failed": True, "msg": f"Cannot write {path}: {problem.strerror}"}
        console.say(f"Recorded {path}: {count(len(text.splitlines()), 'line')}")
    return {"changed": bool(texts), "failed": not texts, "msg": f"Recorded {count(len(texts), 'file')}."}
