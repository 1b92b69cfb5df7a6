"""Holds the streaming driver's order of keys against Hadoop's own class. It needs the jars, and no daemon."""

import random
import subprocess

from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.key_fields import KeyFields
from support import ROOT


def random_case(chance):
    def position():
        return chance.choice("112230") + chance.choice(["", "", ".1", ".2"]) + chance.choice(["", "n", "n", "r", "nr"])

    def option():
        key = chance.choice(["-k", "-k "]) + position() + chance.choice(["", "," + position()])
        return chance.choice([key, key, key, "-n", "-r", "-nr", "-rn"])

    separator = chance.choice(["\t", ".", "::", "-", "é"])
    letters = [*"000112-..a é", separator, separator]
    start = "".join(chance.choices(letters, k=chance.randint(0, 3)))
    keys = [start + "".join(chance.choices(letters, k=chance.randint(0, 5))) for _ in range(2)]
    return " ".join(option() for _ in range(chance.randint(0, 2))), separator, *keys


def test_keys_compare_as_in_hadoop(sandbox_folder, tmp_path):
    hadoop = sandbox_folder / "current/bin/hadoop"
    classpath = subprocess.check_output([hadoop, "classpath"], text=True).strip()
    subprocess.run(["javac", "-cp", classpath, "-d", tmp_path, ROOT / "tests/sandbox/code/Compare.java"], check=True)
    chance = random.Random(1)
    cases = [random_case(chance) for _ in range(200_000)]
    lines = "".join("|".join(case) + "\n" for case in cases).encode()
    answers = subprocess.check_output(["java", "-cp", f"{tmp_path}:{classpath}", "Compare"], input=lines).split()
    for (options, separator, first, second), answer in zip(cases, answers, strict=True):
        ours = KeyFields(options, separator.encode()).compare(first.encode(), second.encode())
        assert (ours > 0) - (ours < 0) == int(answer), (options, separator, first, second)
