import json

import jsonschema
import pytest
import yaml
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader as yaml_reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal
from support import ROOT

SCHEMA = json.loads((ROOT / "docs/schemas/suite.json").read_text())
SUITES = [*ROOT.glob("roles/smoke/suites/**/*.yml"), *ROOT.glob("examples/*.yml"), ROOT / "tests/sandbox/code/odd.yml"]


def test_it_is_a_schema():
    assert jsonschema.Draft202012Validator.check_schema(SCHEMA) is None


@pytest.mark.parametrize("path", SUITES, ids=lambda path: path.name)
def test_the_shipped_suites_are_valid(path):
    jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)


@pytest.mark.parametrize("step", ["{rnu: a}", "{run: a, fs: b}", "{run: a, rc: x}", "{run: a, expect: [exat: b]}"])
def test_both_refuse_a_wrong_step(step):
    text = f"tests: [{{name: t, steps: [{step}]}}]"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text), SCHEMA)
    with pytest.raises(Refusal):
        yaml_reader.read(text.encode(), ROOT / "s.yml")
