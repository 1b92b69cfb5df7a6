import ast
import hashlib
import zipfile

import pytest
import yaml
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine import settings
from support import ROOT

HOST_CODE = sorted(path for part in ("modules", "module_utils") for path in (ROOT / "plugins" / part).rglob("*.py"))


@pytest.mark.parametrize("path", HOST_CODE, ids=lambda path: path.name)
def test_host_code_is_python_3_6_and_imports_nothing_of_the_controller(path):
    tree = ast.parse(path.read_text(), feature_version=(3, 6))
    imported = " ".join(ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    for forbidden in ("__future__", "dataclasses", "plugin_utils", "yaml", "jmespath"):
        assert forbidden not in imported


@pytest.mark.parametrize(("role", "page"), [("smoke", "variables.md"), ("hadoop", "provisioning.md")])
def test_defaults_specifications_and_docs_name_the_same_variables(role, page):
    defaults = yaml.safe_load((ROOT / "roles" / role / "defaults/main.yml").read_text())
    specification = yaml.safe_load((ROOT / "roles" / role / "meta/argument_specs.yml").read_text())
    assert defaults.keys() == specification["argument_specs"]["main"]["options"].keys()
    assert [name for name in defaults if f"`{name}`" not in (ROOT / "docs" / page).read_text()] == []
    if role == "smoke":
        assert defaults.keys() == set(settings.VARIABLES)


def test_the_helper_jar_was_built_from_its_source_for_java_8():
    folder = ROOT / "roles/smoke/helper"
    source = {str(p.relative_to(folder)): hashlib.sha256(p.read_bytes()).hexdigest() for p in folder.rglob("*.java")}
    with zipfile.ZipFile(ROOT / "roles/smoke/files/helper.jar") as jar:
        built = dict(reversed(line.split()) for line in jar.read("source.sha256").decode().splitlines())
        assert built == source, "run roles/smoke/helper/build"
        assert {jar.read(name)[7] for name in jar.namelist() if name.endswith(".class")} == {52}
