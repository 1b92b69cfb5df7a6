"""Driver tests: each feature and bad input, and the same code through MRUnit. They need the jars, and no daemon."""

import json
import random
import subprocess
import zipfile
from pathlib import Path

import pytest
import yaml

CODE = Path(__file__).with_name("code")


@pytest.fixture
def classpath(sandbox):
    """Builds shop.jar and an archive beside the suite."""
    folder, hadoop = sandbox.folder, sandbox.run("hadoop", "classpath").strip()
    options = ["-nowarn", "-proc:none", "-cp", hadoop, "-d", folder / "classes"]
    subprocess.run(["javac", *options, CODE / "shop/Shop.java"], check=True)
    subprocess.run(["jar", "--create", "--file", folder / "shop.jar", "-C", folder / "classes", "shop"], check=True)
    with zipfile.ZipFile(folder / "closed.zip", "w") as archive:
        archive.writestr("closed", "west\n")
    return f"{folder}/classes:{hadoop}"


def test_each_feature_and_bad_input(sandbox, classpath):
    suite = (CODE / "shop.yml").read_text()
    run = sandbox.smoke(suite)
    for name in (test["name"] for test in yaml.safe_load(suite)["tests"]):
        result = run.test(name)
        assert result["status"] == name.split()[0].rstrip(":"), (name, result["message"])
        assert name.partition(": ")[2] in result["message"]
        assert result["status"] != "error" or "\n" not in result["message"]


def cases(rows):
    """What WithMRUnit.java does, as driver steps."""
    lines, shop = [" ".join(map(str, row)) for row in rows], "shop.Shop.{}".format
    old_add = {"reducer": shop("OldAdd")}
    return {
        "map": {"mapper": shop("ByDay"), "input": lines},
        "cache": {"mapper": shop("Open"), "input": lines},
        "reduce": {"reducer": shop("Listed"), "input": [[[name, day], [amount, 1]] for name, day, amount in rows]},
        "combine": {"mapper": shop("ByDay"), "combiner": shop("Add"), "reducer": shop("Listed"), "input": lines},
        "sort": {"mapper": shop("ByDay"), "reducer": shop("Listed"), "input": lines}
        | {"sort": shop("LatestFirst"), "group": shop("SameShop")},
        "mappers": {
            "reducer": shop("Add"),
            "mappers": [
                {"mapper": shop("ByDay"), "input": lines},
                {"mapper": shop("OfOneDay"), "path": "/sales/2", "input": [f"{row[2]},{row[0]}" for row in rows]},
            ],
        },
        "old map": {"mapper": shop("OldByShop"), "input": lines},
        "old reduce": old_add | {"input": [[name, [amount, 1]] for name, _, amount in rows]},
        "old combine": old_add | {"mapper": shop("OldByShop"), "combiner": shop("OldAdd"), "input": lines},
        "old mappers": old_add
        | {
            "mappers": [
                {"mapper": shop("OldByShop"), "input": lines},
                {"mapper": shop("OldByParity"), "input": [["north", 4]]},
            ]
        },
        "pipeline": old_add
        | {"mapper": shop("OldByShop"), "input": lines, "then": [old_add | {"mapper": shop("OldByParity")}]},
    }


def test_mrunit_gives_the_same_pairs_and_counters(sandbox, classpath):
    folder, chance = sandbox.folder, random.Random(1)
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
    subprocess.run(["mvn", "-B", "-q", "-f", CODE / "mrunit.xml", goal, f"-Dmdep.outputFile={folder}/jars"], check=True)
    classpath += ":" + (folder / "jars").read_text()
    options = ["-nowarn", "-proc:none", "-cp", classpath, "-d", folder / "classes"]
    subprocess.run(["javac", *options, CODE / "shop/WithMRUnit.java"], check=True)
    shops = ["north", "south", "east", "west", "7"]
    rows = [(chance.choice(shops), chance.randint(1, 4), chance.randint(-20, 99)) for _ in range(60)]
    (folder / "lines").write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
    (folder / "closed.txt").write_text("east\n")
    java = ["java", "--add-opens=java.base/java.lang=ALL-UNNAMED", f"-Djava.io.tmpdir={folder}", "-cp", classpath]
    printed = subprocess.check_output([*java, "shop.WithMRUnit"], cwd=folder, text=True)
    answers = [line.split("\t") for line in printed.splitlines()]

    tests = []
    for name, driver in cases(rows).items():
        own = {kind: [each[2:] for each in answers if each[:2] == [name, kind]] for kind in ("pair", "counter")}
        assert own["pair"], name
        output = [[key.split("\1") if "\1" in key else key, value] for key, value in own["pair"]]
        step = {"driver": driver | {"output": output, "strict_counters": True}}
        step |= (
            {"expect": [{"counter": key, "number": value} for key, value in own["counter"]]} if own["counter"] else {}
        )
        files = {each: {"file": each} for each in ("closed.txt", "closed.zip") if name in ("cache", "old map")}
        tests.append({"name": name, "files": files, "steps": [step]})
    run = sandbox.smoke(json.dumps({"jar": "shop.jar", "tests": tests}))
    assert (run.verdict, {run.test(each["name"])["status"] for each in tests}) == ("go", {"passed"})
