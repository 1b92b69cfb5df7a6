"""The step `driver`: a user's mappers and reducers, run on given pairs without a job."""

from ....module_utils._steps.records import NOT_FOUND
from ....module_utils._steps.shuffle import Shuffle, require_text_records
from ....module_utils._steps.stages import Driver, Stage
from ..._model import schema
from ..._model.node import Node
from ..._model.suite import Step
from ..._model.text import one_line
from .. import driver_stages, expected_pairs, pairs, user_code
from ..kind import Kind, Source
from ..requirements import CLIENT

KEYS: schema.Keys = {
    **driver_stages.KEYS,
    "jar": schema.TEXTS,
    "properties": user_code.PROPERTIES,
    "cache_files": schema.described(schema.TEXTS, "Of the test's files, in place of all: NAME or NAME#LINK"),
    "cache_archives": schema.described(schema.TEXTS, "The same for those that are unpacked"),
    "output": expected_pairs.PAIRS,
    **expected_pairs.KEYS,
    "throws": schema.TEXT,
}


def read(node: Node, where: Source) -> Step:
    suite, suite_jar, has_expectations = where
    keys = node.mapping("a driver", KEYS)
    stages, is_streaming = driver_stages.read(node, keys)
    properties = user_code.read_properties(keys.get("properties"))
    try:
        if is_streaming:
            require_text_records(properties)
        if is_streaming and _has_a_shuffle(stages):
            Shuffle(properties)
    except ValueError as problem:
        raise keys["properties"].refuse(str(problem)) from None
    expected, as_objects = expected_pairs.read(keys, has_objects=not is_streaming)
    if not (expected.outputs or expected.throws or has_expectations):
        raise node.refuse("the driver expects nothing; give it `output`, `outputs`, `throws` or `expect`")
    code = [each for stage in stages for each in stage.code]
    named = list(filter(None, expected.outputs))
    return Step(
        "driver " + one_line(" | ".join(code)),
        # `throws` names the exit code of a streaming command, which may be that of one that was not found.
        rc=(0, NOT_FOUND) if str(NOT_FOUND) in expected.throws else (0,),
        kind="driver",
        spec=Driver(stages, properties, is_streaming, _cache(keys), named, as_objects)._asdict(),
        jars=() if is_streaming else user_code.read_jars(keys.get("jar") or suite_jar, suite.parent),
        files=user_code.files_of(code, suite) if is_streaming else {},
        requires=frozenset([] if is_streaming else [CLIENT]),
        uses_helper=not is_streaming,
        expected=expected,
    )


def _has_a_shuffle(stages: list[Stage]) -> bool:
    is_grouped = "mapper" not in stages[0].sources[0].settings  # a reducer alone gets its input as it is given
    return any("reducer" in stage.settings for stage in stages[is_grouped:])


def _cache(keys: dict[str, Node]) -> list[list[str]] | None:
    given = [(kind, keys[key]) for kind in ("file", "archive") if (key := f"cache_{kind}s") in keys]
    entries = []
    for kind, item in ((kind, item) for kind, node in given for item in node.items()):
        name, _, link = item.filled_text("a side file").partition("#")
        link = link or name.rstrip("/").rpartition("/")[2]
        if name.startswith("/") or ".." in name.split("/") or "/" in link or link in ("", ".", ".."):
            raise item.refuse("a side file is one of the test's `files`, perhaps with # and a plain name for its link")
        entries.append([kind, name, link])
    return entries if given else None


KIND = Kind(
    "driver", schema.record(KEYS), read, is_command=False, has_counters=True, has_status=True, judge=pairs.judge
)
