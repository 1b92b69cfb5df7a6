from dataclasses import replace
from pathlib import Path

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._engine import selection
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader as yaml_reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal

STEP = "tests:\n  - name: t\n    steps:\n      - run: x\n"
EXPECT = STEP + "        expect:\n          - "
BOMB = "x-0: &a0 [x]\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))
TOWER = "x-0: &a0 [x]\n" + "".join(f"x-{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 1201))


def read(text):
    return yaml_reader.read(text if isinstance(text, bytes) else text.encode(), Path("s.yml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "s.yml:1: the file is empty"),
        ("---\n# nothing\n", "s.yml:1: the file is empty"),
        ("name: x\ntests: []", "s.yml:2: the suite has no tests"),
        ("tests:\n  - name: [", "not valid YAML"),
        ("```yaml\n" + STEP + "```", "s.yml:1: not valid YAML: remove the Markdown fence"),
        ("name:\xa0x\ntests: []", "there is a no-break space here"),
        ("tests:\n\t- name: t", "s.yml:2: not valid YAML: indent with spaces"),
        (b"name: x\ntests: caf\xe9s", "s.yml:2: not valid YAML"),
        (STEP + "---\n" + STEP, "s.yml:6: a file holds one suite"),
        (STEP + "    timout: 3", "s.yml:5: unknown key 'timout' in a test; the nearest is 'timeout'"),
        (STEP + "    steps: [y]", "s.yml:5: the key 'steps' is repeated"),
        (STEP + "    timeout: 5m", "s.yml:5: timeout must be a number of seconds"),
        (STEP + "    needs: [t]", "s.yml:2: needs 't', but no earlier test"),
        (STEP + "      - ! grep x y", "s.yml:5: put text that starts with '!' in quotes"),
        (STEP + "      - echo a: b", "s.yml:5: unknown key 'echo a' in a step. If this is a command, put it in quotes"),
        (STEP + "        rc: [0, x]", "s.yml:5: rc must be a whole number"),
        (STEP + "        expect:", "expect is empty"),
        (STEP + STEP[7:], "s.yml:5: another test is already named 't'"),
        (STEP + "    files: {../x: y}", "must be inside the working directory"),
        (EXPECT + "substing: x", "s.yml:6: unknown comparator or key 'substing'; the nearest is 'substring'"),
        (EXPECT + "regexp: (", "s.yml:6: bad pattern '('"),
        (EXPECT + "substring: ''", "s.yml:6: an empty substring is true of any output"),
        (EXPECT + "exact: #1", "s.yml:6: exact has no expected value"),
        (EXPECT + "{exact: a, substring: b}", "s.yml:6: an expectation has exactly one comparator"),
        (EXPECT + "{exact: a, tolerance: 1}", "s.yml:6: unknown key 'tolerance'"),
        (EXPECT + "{json: 1, query: 'a['}", "s.yml:6: bad query"),
        (EXPECT + "exact: {file: nothing.txt}", "s.yml:6: cannot read nothing.txt"),
        (STEP + "      - job: {jar: nothing.jar}", "s.yml:5: cannot use the jar nothing.jar: No such file"),
        (STEP + "      - job: {input: a}", "s.yml:5: a job has either a `jar` or a streaming `mapper`"),
        (STEP + "      - job: {mapper: cat, runner: local, input: {hdfs: /a}}", "cannot read an HDFS path"),
        (STEP + "      - driver: {mapper: a.B, input: [a]}", "s.yml:5: the driver expects nothing"),
        (STEP + "      - driver: {mapper: cut -f1, input: [a], output: []}", "'cut -f1' is not a class name"),
        (STEP + "      - driver: {mapper: a.B, input: [a], output: [a, 1]}", "an output must be [key, value]"),
        (EXPECT + "{counter: a, number: 0}", "a run step has no counters"),
        ("[" * 60, "s.yml:1: nested more than 50 levels deep"),
        (BOMB, "with its aliases expanded"),
        (TOWER + EXPECT + "json: *a1200", "s.yml:51: with its aliases expanded, this is nested more than 50"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert message in str(refusal.value)


def test_files_as_people_save_them():
    text = EXPECT + "exact: |\n              thé\n              0755\n"
    assert read(text).tests[0].steps[0].expect[0].text == "thé\n0755\n"
    for saved in (text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"), text.encode("utf-16")):
        assert read(saved) == read(text)


def test_anchors_and_merges():
    first, second = read("tests:\n  - &t {name: a, timeout: 5, steps: [x]}\n  - {<<: *t, name: b}").tests
    assert second == replace(first, name="b")


def test_an_expected_file_from_windows(tmp_path):
    (tmp_path / "out.txt").write_bytes("é\r\nb\r\n".encode("utf-8-sig"))
    suite = yaml_reader.read((EXPECT + "exact: {file: out.txt}").encode(), tmp_path / "s.yml")
    assert suite.tests[0].steps[0].expect[0].text == "é\nb\n"


def test_a_test_that_names_the_hdfs_folder_or_a_jar_requires_it():
    (test,) = read(STEP + "      - hadoop jar $HADOOP_EXAMPLES_JAR x $SMOKE_HDFS_DIR").tests
    assert test.requires == {"hadoop", "hdfs", "HADOOP_EXAMPLES_JAR"}


def test_a_selected_test_brings_what_it_needs():
    suite = read("tests: [{name: a, steps: x}, {name: b, steps: x}, {name: c, tags: [c], needs: [a], steps: x}]")
    assert [test.name for test in selection.by_tags([suite], ["c"], [])[0].tests] == ["a", "c"]


def test_a_suite_or_a_file_beyond_its_limit(tmp_path):
    with (tmp_path / "large.yml").open("wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(Refusal, match="a suite file can have at most 16 MiB"):
        loading.load([str(tmp_path / "large.yml")])
    with pytest.raises(Refusal, match=r"s\.yml:6: cannot read .*large\.yml: it is larger than 64 MiB"):
        yaml_reader.read((EXPECT + "exact: {file: large.yml}").encode(), tmp_path / "s.yml")
