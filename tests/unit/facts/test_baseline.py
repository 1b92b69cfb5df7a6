import contextlib
import json
from pathlib import Path

import pytest
import recorded
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._facts import baseline
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal

WORKERS = ["worker1", "worker2", "worker3"]
# Written by the first release's own code, from the recorded answers of 3.5.0 with the changes of `ailing`.
FORMAT_1 = Path(__file__).with_name("baseline-format-1.json")


def ailing():
    answers = recorded.answers("3.5.0")
    answers["FSNamesystem"]["MissingBlocks"] = 5
    answers["NameNodeInfo"].update(Used=999, Free=1)
    answers["nodes"]["nodes"]["node"][0]["state"] = "LOST"
    recorded.edit_datanodes(answers, lambda live: live[min(live)].update(volfails=1))
    return answers


@pytest.fixture
def saved(tmp_path):
    taken = recorded.baseline_of(recorded.facts_of(recorded.answers("3.5.0"), WORKERS))
    baseline.save(taken, tmp_path / "baseline.json")
    return taken, tmp_path / "baseline.json"


def test_it_is_private_is_never_replaced_and_opens_whole(saved):
    taken, path = saved
    with pytest.raises(FileExistsError):
        baseline.save(taken, path)
    assert baseline.load(path) == taken
    assert (path.stat().st_mode & 0o777, list(path.parent.iterdir())) == (0o600, [path])


def test_format_1_opens_whole_and_its_problems_are_known_even_after_a_failover():
    before, old = baseline.load(FORMAT_1), json.loads(FORMAT_1.read_text())
    hdfs, yarn = before.facts["hdfs"], before.facts["yarn"]
    kept = {**hdfs, **yarn, "namenodes": hdfs["active"], "daemons": before.facts["daemons"], "files": before.files}
    for name in ("namenodes", "datanodes", "nodemanagers", "queues", "daemons", "files"):
        assert all(one.items() <= other.items() for one, other in zip(old[name], kept[name], strict=True))
    reading = recorded.reading_of(ailing())
    reading["hdfs"]["namenodes"][0]["name"] = "master2"
    decision = recorded.judge(recorded.facts_of(None, WORKERS, baseline=before, reading=reading), known=before.problems)
    findings = [each for result in decision.results for each in result.findings if each.status.value == "warned"]
    assert decision.verdict.value == "go"
    assert len([each for each in findings if "already so at the baseline" in each.message]) == len(findings) == 7


def damaged_copies(value):
    """Copies in which one value, at any depth, has the wrong type or is missing."""
    yield [[]] if isinstance(value, list) else []
    for key in value if isinstance(value, dict) else range(len(value[:1])) if isinstance(value, list) else ():
        for wrong in damaged_copies(value[key]):
            yield value | {key: wrong} if isinstance(value, dict) else [wrong]


def test_a_wrong_type_anywhere_is_refused_with_the_way_out_or_changes_no_result(saved):
    text, reading = saved[1].read_text(), recorded.reading_of(recorded.answers("3.5.0"))
    for damaged in [text[:200], "[" * 100_000, *map(json.dumps, damaged_copies(json.loads(FORMAT_1.read_text())))]:
        with pytest.raises(Refusal, match=r"x\.json: the baseline is damaged: .*forget_baseline\.yml"):
            baseline.parse(damaged.encode(), "x.json")
    opened = []
    for document in damaged_copies(json.loads(text)):
        with contextlib.suppress(Refusal):
            opened.append(baseline.parse(json.dumps(document).encode(), "x.json"))
    assert len(opened) > 60
    for before in opened:
        assert recorded.facts_of(None, WORKERS, baseline=before, reading=reading)["baseline"]["changes"] == []


@pytest.mark.parametrize(
    ("change", "folder"),
    [({"files": 1}, "/a/clustersmoke-baseline"), ({"canary_folder": "/data"}, ""), ({"canary_folder": 1}, "")],
)
def test_a_damaged_one_still_names_its_canaries_but_no_other_folder(saved, change, folder):
    _, path = saved
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert baseline.canary_folder_in(path.read_bytes()) == folder
