import json
import random
import time

import pytest
from ansible.errors import AnsibleFilterError
from ansible_collections.clustersmoke.hadoop.plugins.filter.comparators import FilterModule
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._compare import comparators, patterns

FILTERS = FilterModule().filters()
CASES = [
    ("exact", "a\n", "a", False),
    ("exact", "", "", True),
    ("exact_line", "a\r\n\r\nb", "b", True),
    ("exact_line", "a\x0cb", "a", False),
    ("substring", "Tea", "tea", False),
    ("token", "b a", "a,b\n", True),
    ("token", "a,b", "a, b", False),
    ("regexp", "x\nab", "a.", True),
    ("regexp", "abc", "a.", False),
    ("regexp", "٣", r"\d", False),
    ("regexp", "a.b", r"\Qa.b\E", True),
    ("regexp", "axb", r"\Qa.b\E", False),
    ("regexp", "ab ab", r"(?<w>\p{Lower}+)\h\k<w>", True),
    ("regexp", "$.", r"[$.]+", True),
    ("regexp_across", "a\nb", "a.b", False),
    ("regexp_across", "a\rb", "a.b", False),
    ("regexp_across", "a\nb", "(?s)a.b", True),
    ("regexp_across", "a\nb", "^b", False),
    ("regexp_across", "a\r\nb", "(?m)a$", True),
    ("regexp_across", "a\n", r"a\Z", True),
    ("regexp_across", "a\n", r"a\z", False),
    ("regexp_across", "a\r\nb", r"a\Rb", True),
    ("ignore_whitespace", " a\t1\n2", "a 1 2", True),
    ("ignore_whitespace", "a 1 2", "a 12", False),
    ("unordered_lines", "a\na\nb", "b\na", False),
    ("unordered_lines", "b\na\n", "a\nb", True),
    ("key_values", "a b\t883.0", "a b 883", True),
    ("key_values", "k 9007199254740993", "k 9007199254740992.0", False),
    ("key_values", "k 10000000000.5", "k 10000000000", False),
    ("key_values", "k 0.30000000000000004", "k 0.3", True),
    ("key_values", "k 1\nk 1", "k 1", False),
    ("key_values", "", "k 1", False),
    ("number", " 1e3\n", 1000, True),
    ("number", "1 1", 1, False),
    ("number", "nan", 1, False),
    ("number", "1_0", 10, False),
    ("json", '{"a": [1, 2.0]}', {"a": [1.0, 2]}, True),
    ("json", "true", 1, False),
    ("json", '"1"', 1, False),
    ("json", '"active"', "active", True),
    ("json", "active", "active", False),
]


@pytest.mark.parametrize(("name", "actual", "expected", "holds"), CASES)
def test_meaning(name, actual, expected, holds):
    assert FILTERS[name](actual, expected) is holds
    assert bool(FILTERS["explain"](actual, name, expected)) is not holds


@pytest.mark.parametrize(("name", "holds"), [("exact_line", False), ("regexp", False), ("substring", True)])
def test_empty_text_keeps_hadoop_s_meaning_for_its_xml_suites(name, holds):
    assert (comparators.BUILT_IN[name]("a\n\nb", "") is None) is holds


@pytest.mark.parametrize(
    ("size", "line", "order"), [(10**6, "{}", 1), (10**6, "{}", -1), (200_000, "<{}>", 1), (200_000, "<{}>", -1)]
)
def test_many_tokens(size, line, order):
    tokens = [f"t{n}e" for n in range(size)]
    output, expected = "\n".join(map(line.format, tokens)), "\n".join(tokens[::order])
    started = time.process_time()
    assert FILTERS["token"](output, expected)
    assert FILTERS["explain"](output, "token", expected + ",t7x").startswith("missing 't7x'\n")
    assert not FILTERS["token"](output, expected.replace("e", "x"))
    assert time.process_time() - started < 30


@pytest.mark.parametrize("seed", range(20))
def test_the_index_of_tokens_agrees_with_a_plain_search(seed):
    chance = random.Random(seed)
    output = "".join(chance.choices("abcd ,\n", [9, 9, 9, 9, 3, 1, 1], k=5000))
    starts = chance.sample(range(5000), 3000)
    expected = ",".join(output[at : at + chance.randint(1, 40)] for at in starts)
    assert FILTERS["token"](output, expected)
    for extra in ("".join(chance.choices("abcd ", k=length)) for length in range(3, 10)):
        assert FILTERS["token"](output, f"{expected},{extra}") is (extra in output)


def test_options():
    assert FILTERS["number"]("0.4", 0.3, tolerance=0.1)
    assert not FILTERS["number"]("0.41", 0.3, tolerance=0.1)
    assert [FILTERS["number"](str(n), min=1, max=2) for n in range(4)] == [False, True, True, False]
    assert FILTERS["json"]('{"a": [{"b": 2}]}', [2], query="a[].b")
    assert not FILTERS["json"]("{}", 2, query="a")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("regexp", ["("]),
        ("regexp", ["[a-z&&[^b]]"]),
        ("regexp_across", [r"\p{IsGreek}"]),
        ("number", []),
        ("number", ["many"]),
        ("key_values", ["k 1\nk 2"]),
        ("json", ["{oops"]),
        ("exact", [None]),
    ],
)
def test_a_bad_expected_value_is_an_error(name, arguments):
    with pytest.raises(AnsibleFilterError):
        FILTERS[name]("", *arguments)


def test_a_runaway_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(patterns, "PATTERN_SECONDS", 0.1)
    with pytest.raises(AnsibleFilterError, match="took more than"):
        FILTERS["regexp"]("a" * 60 + "!", "(a+)+")


def test_explanations_are_short_and_name_the_difference():
    lines = [f"line {n}" for n in range(100_000)]
    changed = [*lines[:70_000], "changed", *lines[70_001:]]
    for name in ("exact", "unordered_lines"):
        explanation = FILTERS["explain"]("\n".join(changed), name, "\n".join(lines))
        assert "line 70000" in explanation
        assert "changed" in explanation
        assert len(explanation.splitlines()) <= 10


@pytest.mark.parametrize("seed", range(200))
def test_properties(seed):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices("abé01.*[({|$^+?-", k=chance.randint(1, 6)))

    pairs = {word(): chance.randint(-(10**20), 10**20) for _ in range(chance.randint(1, 8))}
    lines = [f"{key} {value}" for key, value in pairs.items()]
    text, shuffled = "\n".join(lines), "\n".join(chance.sample(lines, len(lines)))
    key = chance.choice(list(pairs))
    off_by_one = "\n".join(f"{k} {value + (k == key)}" for k, value in pairs.items())

    for name in ("exact", "ignore_whitespace", "unordered_lines", "key_values"):
        assert FILTERS[name](text, text)
        assert not FILTERS[name](off_by_one, text)
        assert not FILTERS[name](text + "\n" + lines[0], text)
    for name in ("unordered_lines", "key_values", "token"):
        assert FILTERS[name](shuffled, text)
    line = f"{key} {pairs[key]}"
    for name, expected in [("exact_line", line), ("substring", line), ("regexp", rf"\Q{line}\E")]:
        assert FILTERS[name](shuffled, expected)
        assert not FILTERS[name](shuffled.replace(line, "gone"), expected)
    assert FILTERS["regexp_across"](text, rf"\A\Q{text}\E\z")
    assert FILTERS["ignore_whitespace"](text.replace(" ", "\t \n"), text)
    assert FILTERS["json"](json.dumps(pairs, indent=2), dict(reversed(pairs.items())))
    assert FILTERS["number"](str(pairs[key]), pairs[key] + 1, tolerance=1)
    assert not FILTERS["number"](str(pairs[key]), pairs[key] + 1)
