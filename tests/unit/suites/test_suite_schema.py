import json

import jsonschema
import pytest
import yaml
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._compare import comparators
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import expectations as yaml_expectations
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader as yaml_reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import steps as yaml_steps
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import suite as model
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import driver as yaml_driver
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import job as yaml_job
from support import ROOT

SCHEMA = json.loads((ROOT / "docs/schemas/suite.json").read_text())
PARTS = SCHEMA["$defs"]
SUITES = [*ROOT.glob("roles/smoke/suites/**/*.yml"), *ROOT.glob("examples/*.yml"), ROOT / "tests/sandbox/code/odd.yml"]


def test_the_schema_has_exactly_the_keys_that_the_reader_takes():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    options = {"options", *(name for names in comparators.OPTIONS.values() for name in names)}
    for part, keys in [
        (SCHEMA, yaml_reader.SUITE_KEYS),
        (PARTS["test"], yaml_reader.TEST_KEYS),
        (PARTS["step"], yaml_steps.STEP_KEYS),
        (PARTS["job"], yaml_job.KEYS),
        (PARTS["input"]["anyOf"][1], yaml_job.SOURCES),
        (PARTS["driver"], yaml_driver.KEYS),
        (PARTS["expected"]["anyOf"][1], [*yaml_expectations.SOURCES, "allow_empty"]),
        (PARTS["expectation"], [*comparators.BUILT_IN, *yaml_expectations.COMMON_KEYS, *options]),
    ]:
        assert part["properties"].keys() == set(keys)
    assert PARTS["services"]["anyOf"][0]["enum"] == list(model.SERVICES)
    assert PARTS["expectation"]["properties"]["stream"]["enum"] == list(yaml_expectations.STREAMS)


@pytest.mark.parametrize("path", SUITES, ids=lambda path: path.name)
def test_the_shipped_suites_are_valid(path):
    jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)


@pytest.mark.parametrize("step", ["{rnu: a}", "{run: a, fs: b}", "{run: a, rc: x}", "{run: a, expect: [exat: b]}"])
def test_both_refuse_a_wrong_step(step):
    text = f"tests: [{{name: t, steps: [{step}]}}]"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text), SCHEMA)
    with pytest.raises(model.Refusal):
        yaml_reader.read(text.encode(), ROOT / "s.yml")
