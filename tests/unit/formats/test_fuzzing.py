"""Each reader reads a damaged suite, or refuses it with its file and line. FUZZ_ROUNDS sets how many each file gets."""

import copy
import os
import random
import re
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
import yaml
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats import loading, xml_reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._formats.yaml import reader as yaml_reader
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.errors import Refusal
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.suite import ReadOptions
from support import ROOT
from xml_suites import case, cli_suite, command_set, itest

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 100))
YAML = sorted([*loading.BUILT_IN_FOLDER.glob("*.yml"), *ROOT.glob("examples/*.yml")])
XML = {
    "itest": "<bigtop-itest-suite>{}</bigtop-itest-suite>".format(
        itest("a", command_set("cat ./data/* 'b c'"), command_set("hadoop jar x", "a.RegexpComparator", "echo a"))
    ),
    "cli": cli_suite(case(["-put CLITEST_DATA/data 'a b'", "admin -report"], ["-rm $a"], [("Regexp", "a+USERNAME")])),
}
PIECES = [b"", b"\n", b": ", b"- ", b"[", b"{", b"&a ", b"*a", b"\xff", b"'", b"#", b"? ", b"<", b"&", b"$", b"\\"]
TEXTS = [
    *(
        "",
        " ",
        ".",
        "..",
        "/",
        "./",
        "*",
        "a/**",
        "[",
        "(",
        "$",
        "${",
        "${}",
        "{a",
        "'",
        "\\",
        "-",
        "-1",
        "1e999",
        "nan",
    ),
    *("\u0663", "\xb2", "\xe9" * 300, "a/" * 3000, "9" * 5000, "(" * 2000, "a{99999999999}", "\\x{110000}", "\\Q"),
    *("a.b.c", "a..b.", "~nobody", "null", "any", "`1`[::0]", "nothing(@)", "-fs", "-setfacl -m", "hdfs://", "file:"),
]
VALUES = [*TEXTS, "\0", "a\0b", None, [], {}, [[]], [{}], [[[]], [[]]], {"": ""}, {"file": "."}, {"command": []}]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Has the files that the suites name."""
    root = tmp_path_factory.mktemp("fuzzing")
    shutil.copytree(ROOT / "roles/smoke/files", root / "files")
    shutil.copytree(ROOT / "examples", root / "suites")
    zipfile.ZipFile(root / "suites/examples.jar", "w").close()
    return root / "suites"


def damaged_bytes(content, chance):
    at = chance.randrange(len(content))
    return content[:at] + chance.choice(PIECES) + content[at + chance.randint(0, 20) :]


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def damaged_yaml(content, chance):
    document = yaml.load(content, yaml.CBaseLoader)
    every = list(places(document))
    (parent, key), (other, its_key) = chance.choices(every, k=2)
    value = copy.deepcopy(chance.choice([other[its_key], chance.choice(VALUES), chance.choice(VALUES)]))
    if isinstance(parent, dict) and chance.random() < 0.3:
        key = chance.choice([str(its_key), chance.choice(TEXTS)])
    parent[key] = value
    return yaml.dump(document, Dumper=yaml.CSafeDumper).encode()


def damaged_xml(content, chance):
    root = ElementTree.fromstring(content)
    element, other = chance.choices(list(root.iter()), k=2)
    if chance.random() < 0.3:
        element[:] = [*element[chance.randint(0, 1) :], copy.deepcopy(other)]
    else:
        element.text = chance.choice([element.text or "", ""]) + chance.choice(["", " "]) + chance.choice(TEXTS)
    return ElementTree.tostring(root)


def fuzz(read, path, content, damaged_structure):
    options, chance, refused = ReadOptions(has_disposable_cluster=True), random.Random(1), 0
    assert read(content, path, options).tests
    for damage in [damaged_bytes, damaged_structure] * (ROUNDS // 2):
        try:
            read(damage(content, chance), path, options)
        except Refusal as refusal:
            assert re.match(r"/.*:\d+: ", str(refusal))
            refused += 1
    assert ROUNDS / 10 < refused < ROUNDS


@pytest.mark.parametrize("path", YAML, ids=lambda path: path.stem)
def test_yaml(folder, path):
    fuzz(yaml_reader.read, folder / path.name, path.read_bytes(), damaged_yaml)


@pytest.mark.parametrize("name", XML)
def test_xml(folder, name):
    fuzz(xml_reader.read, folder / "s.xml", XML[name].encode(), damaged_xml)
