import ast
import base64
import hashlib
import io
import re
import zipfile

import generated
import pytest
import yaml
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import helper_jar
from support import ROOT

HOST_CODE = sorted(path for part in ("modules", "module_utils") for path in (ROOT / "plugins" / part).rglob("*.py"))


@pytest.mark.parametrize("path", HOST_CODE, ids=lambda path: path.name)
def test_host_code_is_python_3_6_and_imports_nothing_of_the_controller(path):
    tree = ast.parse(path.read_text(), feature_version=(3, 6))
    imported = " ".join(ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    for forbidden in ("__future__", "dataclasses", "plugin_utils", "yaml", "jmespath"):
        assert forbidden not in imported


@pytest.mark.parametrize("name", generated.FILES)
def test_a_generated_file_is_not_stale(name):
    assert (ROOT / name).read_text() == generated.FILES[name](), "run make generated"


def test_provisioning_s_defaults_specification_and_docs_name_the_same_variables():
    defaults = yaml.safe_load((ROOT / "roles/hadoop/defaults/main.yml").read_text())
    specification = yaml.safe_load((ROOT / "roles/hadoop/meta/argument_specs.yml").read_text())
    assert defaults.keys() == specification["argument_specs"]["main"]["options"].keys()
    assert [name for name in defaults if f"`{name}`" not in (ROOT / "docs/provisioning.md").read_text()] == []


def test_ansible_s_private_api_is_used_in_one_file():
    def private_uses(path):
        attributes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Attribute))
        return [
            ast.unparse(node)
            for node in attributes
            if re.match("_[^_]", node.attr) and ast.unparse(node.value) != "self"
        ]

    plugins = [
        path
        for part in ("action", "lookup", "filter", "plugin_utils/_ansible")
        for path in (ROOT / "plugins" / part).glob("*.py")
    ]
    assert [use for path in plugins if path.name != "private.py" for use in private_uses(path)] == []


def test_the_helper_jar_was_built_from_its_source_for_java_8():
    folder = ROOT / "roles/smoke/helper"
    source = {str(p.relative_to(folder)): hashlib.sha256(p.read_bytes()).hexdigest() for p in folder.rglob("*.java")}
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(helper_jar.BASE64))) as jar:
        built = dict(reversed(line.split()) for line in jar.read("source.sha256").decode().splitlines())
        assert built == source, "run roles/smoke/helper/build"
        assert {jar.read(name)[7] for name in jar.namelist() if name.endswith(".class")} == {52}


def test_the_runbook_shows_the_rolling_play_that_is_shipped():
    assert (ROOT / "playbooks/rolling.yml").read_text().removeprefix("---\n") in (ROOT / "docs/upgrade.md").read_text()
