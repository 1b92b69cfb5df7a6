import random

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import CannotCompare
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._steps import counters, pairs


def test_there_is_a_difference_exactly_when_the_lists_differ():
    chance = random.Random(1)
    for _ in range(2000):
        got, wanted = ([(chance.choice("ab"), chance.choice("12")) for _ in range(chance.randrange(4))] for _ in "xy")
        written = [[*pair, "Text", "Text"] for pair in got]
        assert bool(pairs.differences(written, wanted)) == (got != wanted)
        assert bool(pairs.differences(written, wanted, True)) == (sorted(got) != sorted(wanted))


def test_only_numeric_types_compare_as_numbers():
    assert not pairs.differences([["7", "1.0E10", "Text", "DoubleWritable"]], [("7", "10000000000")])
    assert pairs.differences([["07", "1", "Text", "IntWritable"]], [("7", "1")])


def test_counters_are_found_by_the_end_of_their_name_and_summed():
    rows = [("a.Job$Kind", "BAD", 1), ("a.Job$Kind", "BAD", 2), ("Other", "BAD", 4), ("Other", "NOT_BAD", 8)]
    details = {"counters": [dict(zip(("group", "name", "value"), row, strict=True)) for row in rows], "known": ["AD"]}
    assert [counters.value(name, details) for name in ("Kind.BAD", "Job$Kind.BAD", "NOT_BAD", "AD")] == [3, 3, 8, 0]
    for name, given in (("BAD", details), ("Kind.BDA", details), ("BAD", {"counters": None})):
        with pytest.raises(CannotCompare):
            counters.value(name, given)
