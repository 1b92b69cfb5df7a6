"""Suites and filters that would pass without checking anything."""

import json
from pathlib import Path

import pytest
from ansible.errors import AnsibleFilterError
from ansible_collections.clustersmoke.hadoop.plugins.filter.comparators import FilterModule
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader as yaml_reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal

STEPS = "tests:\n  - name: t\n    steps:\n      - "
EXPECT = STEPS + "run: x\n        expect:\n          - "
ALWAYS = [("substring", ""), ("token", ",\n,")]
ALWAYS += [("regexp_across", each) for each in ("", ".*", "x*", "a|", "(?i)(a)?", "^", "$", "^.*", ".*$", "(?s)^.*$")]
NEVER = [("exact_line", ""), ("exact_line", "a\nb"), ("regexp_across", "costs $5"), ("regexp_across", "a^b")]
NEVER += [("regexp", each) for each in ("", "^$", r"a\nb", "a\nb", r"a\r?\n.*", r"a\Rb", "a[\r\n]+b")]


def read(text, folder=Path()):
    return yaml_reader.read(text if isinstance(text, bytes) else text.encode(), folder / "s.yml")


@pytest.mark.parametrize(("name", "expected"), ALWAYS + NEVER)
def test_an_expectation_that_cannot_fail_is_refused(tmp_path, name, expected):
    (tmp_path / "expected").write_text(expected + "\n")
    for value in (expected, {"file": "expected"}):
        with pytest.raises(Refusal, match=r"s\.yml:6: "):
            read(EXPECT + json.dumps({name: value, "negate": (name, expected) in NEVER}), tmp_path)
    with pytest.raises(AnsibleFilterError):
        FilterModule().filters()[name]("a\nb", expected)


@pytest.mark.parametrize("negate", [False, True])
@pytest.mark.parametrize(
    ("name", "expected"),
    [("substring", ","), ("exact", ""), ("exact_line", "a\n"), ("token", " ")]
    + [("regexp", each) for each in (".*", r"a\n?", r"a\sb", r"[$a]b", r"\$5", r"a$|b", r"[^\n]+", "(a\nb|c)")]
    + [("regexp_across", each) for each in ("^$", r"\A\s*\z", "^.*$", ".+", "^(?!.*ERROR)", "(?m)^$", "^[^#]*$")],
)
def test_an_expectation_that_can_fail_is_taken(name, expected, negate):
    suite = read(EXPECT + json.dumps({name: expected, "negate": negate}))
    assert suite.tests[0].steps[0].expect[0].text == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STEPS + "echo one\n        test 1 = 2", "s.yml:4: this step runs on to the next line"),
        (STEPS + "run: echo one\n          test 1 = 2", "s.yml:4: this step runs on"),
        (STEPS + "fs: -ls a\n          -ls b", "s.yml:4: this step runs on"),
        (STEPS + "x\n    cleanup:\n      - rm a\n        rm b", "s.yml:6: this step runs on"),
        (STEPS + "'# hdfs dfs -ls /'", "s.yml:4: this is only a comment"),
        (STEPS + "|\n        # a\n\n          # b", "s.yml:4: this is only a comment"),
        (STEPS + "{run: x, rc: any}", "s.yml:4: with any exit code right, this test checks nothing"),
        (EXPECT + "exact: {command: '# x', allow_empty: true}", "s.yml:6: this is only a comment"),
        (EXPECT + "{number: 5, min: 9, negate: true}", "s.yml:6: no number can be 5"),
        (EXPECT + "substring: Job #1 isn't", "s.yml:6: YAML ends this value at the #"),
        (EXPECT + "substring: thé #1 isn't", "Put it in quotes: 'thé #1 isn''t'"),
        ((EXPECT + "substring: Job #1").replace("\n", "\r\n").encode("utf-16"), "s.yml:6: YAML ends this value"),
        (EXPECT + "json:\n              name: Job #1", "s.yml:7: YAML ends this value"),
        (STEPS + "driver:\n          mapper: a.B\n          input: a\n          throws: row #1", "s.yml:7: YAML ends"),
    ],
)
def test_traps_are_refused_with_their_line(text, message):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "text"), [("a # why", "a"), ("a#1", "a#1"), ("'a #1' #why", "a #1"), ("a\n          #why", "a")]
)
def test_comments_and_quoted_hashes_are_fine(typed, text):
    assert read(f"{EXPECT}exact: {typed}").tests[0].steps[0].expect[0].text == text


def test_a_step_with_any_exit_code_may_prepare_for_a_check():
    assert len(read(STEPS + "{run: x, rc: any}\n      - >-\n        test -e\n        y").tests[0].steps) == 2


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_an_expected_file_in_a_wide_encoding(tmp_path, encoding):
    (tmp_path / "out").write_bytes("Exception\r\n".encode(encoding))
    with pytest.raises(Refusal, match=rf"s\.yml:6: out is in {encoding[:6].upper()}.*save it as UTF-8"):
        read(EXPECT + "{substring: {file: out}, negate: true}", tmp_path)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("for_each: {Q: [a]}\n    steps: [{run: x, expect: [{substring: no $Q, negate: true}]}]", "always hold"),
        ("steps: [{run: x, expect: [{token: '${SMOKE_NAME}', negate: true}]}]", "always hold"),
        ("for_each:\n      Q:\n        - a\n        -\n    steps: [x]", "a value of Q is missing"),
        ("env: {PATH: '$PATH:/opt'}\n    steps: [x]", "would not be filled in"),
    ],
)
def test_a_variable_where_none_is_filled_in_and_a_missing_value_are_refused(keys, message):
    with pytest.raises(Refusal, match=message):
        read(f"tests:\n  - name: t\n    {keys}\n")
