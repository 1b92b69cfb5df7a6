import shutil

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from support import ROOT
from xml_suites import command_set, itest

SUITE = "name: a\ntests:\n  - name: t\n    steps: [x]\n"
ITEST = f"<bigtop-itest-suite>{itest('t', command_set('x'))}</bigtop-itest-suite>"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "examples", tmp_path / "suites")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data/deep.yml", SUITE),
        ("more.yml.txt", SUITE),
        ("more", SUITE),
        ("more.json", '{"tests": [{"name": "t", "steps": ["x"]}]}'),
        ("data/theirs.xml", ITEST),
        ("data/cli.xml", "<configuration><tests><test><test-commands></test-commands></test></tests></configuration>"),
    ],
)
def test_a_suite_that_the_folder_holds_but_the_run_does_not_take(folder, name, text):
    (folder / name).write_text(text)
    assert loading.not_taken(["default", str(folder), f"{folder}/."]) == [folder / "." / name]
    assert loading.not_taken([str(folder), str(folder / name)]) == []
    assert loading.not_taken([str(folder / "sums.yml")]) == []


def test_other_files_are_no_suites(folder):
    others = {
        "data/core-site.xml": "<configuration><property><name>a</name></property></configuration>",
        "data/hosts.yml": "all:\n  hosts: {a: {}}\n",
        "data/expected.txt": "tests: 3\n",
        "data/report.json": '{"verdict": "go", "tests": [{"steps": []}]}',
        "README.md": SUITE,
        "sums.yml~": SUITE,
        ".hidden": SUITE,
    }
    for name, text in others.items():
        (folder / name).write_text(text)
    (folder / "data/loop").symlink_to(folder)
    assert loading.not_taken([str(folder)]) == []


def test_a_file_that_names_the_hdfs_folder_makes_its_test_require_hdfs(tmp_path):
    (tmp_path / "own.sh").write_text('hdfs dfs -mkdir -p "$SMOKE_HDFS_DIR"')
    (tmp_path / "a.yml").write_text(SUITE + "    files: {x: {file: own.sh}}")
    tests = itest("uses", command_set("bash own.sh")) + itest("other", command_set("true"))
    (tmp_path / "b.xml").write_text(f"<bigtop-itest-suite>{tests}</bigtop-itest-suite>")
    suites = loading.load([str(tmp_path)])
    assert ["hdfs" in test.requires for suite in suites for test in suite.tests] == [True, True, False]
