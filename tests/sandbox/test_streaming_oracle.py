"""Holds the streaming driver against Hadoop's local runner, on generated keys and options."""

import itertools
import json
import random
import subprocess
from pathlib import Path

from ansible_collections.clustersmoke.hadoop.plugins.module_utils._steps.key_fields import KeyFields

LIB = "org.apache.hadoop.mapred.lib"
# Its marks show where each pair went and how it was cut.
REDUCER = 'sed "s/^/$mapreduce_task_partition>/; s/\\t/TAB/g"'


def random_case(chance):
    separator = chance.choice([".", ",", "\t", "é"])
    in_key = chance.randint(2, 3)
    words = ["a", "b", "B", "é" if separator != "é" else "ü", "1", "02", "2", "10", "-3", "ab"]
    lines = [separator.join(chance.choices(words, k=chance.choice([in_key, 4, 4]))) for _ in range(30)]

    def fields(flags):
        chosen = chance.sample(range(1, in_key + 1), chance.randint(1, 2))
        # Over several fields, Hadoop's order of numbers is not transitive.
        options = [(n, chance.choice(flags)) for n in chosen]
        return " ".join(f"-k{n}{f',{n}' if 'n' in own else chance.choice(['', f',{n}'])}{own}" for n, own in options)

    properties = {
        "stream.map.output.field.separator": separator,
        "stream.num.map.output.key.fields": in_key,
        chance.choice(["map.output.key.field.separator", "mapreduce.map.output.key.field.separator"]): separator,
        "mapreduce.job.reduces": chance.choice([1, 2, 3, 7]),
    }
    choices = [
        {"stream.reduce.input.field.separator": chance.choice(["=", "::"])},
        {"stream.reduce.output.field.separator": ">", "stream.num.reduce.output.key.fields": chance.randint(0, 2)},
        {"mapreduce.output.textoutputformat.separator": ";"},
        {"mapred.partitioner.class": f"{LIB}.KeyFieldBasedPartitioner"}
        | chance.choice(
            [
                {},
                {"num.key.fields.for.partition": 1},
                *[{"mapreduce.partition.keypartitioner.options": fields([""])}] * 2,
            ]
        ),
        {"mapreduce.job.output.key.comparator.class": f"{LIB}.KeyFieldBasedComparator"}
        | {"mapreduce.partition.keycomparator.options": fields(["", "n", "r", "nr"])},
    ]
    # After a separator of several bytes, Hadoop's comparator misses fields, and then gives no order at all.
    for each in choices[:-1] if separator == "é" else choices:
        properties |= each if chance.random() < 0.6 else {}
    if chance.random() < 0.2:
        properties |= {"stream.map.input.ignoreKey": "false", "stream.map.input.field.separator": separator}
    return lines, {name: str(value) for name, value in properties.items()}


def without_ties(text, properties):
    """Hadoop's sort promises no order among equal keys, so each run of them is sorted."""
    separator = properties["stream.map.output.field.separator"]
    order = KeyFields(properties.get("mapreduce.partition.keycomparator.options", ""), separator.encode())
    written = properties.get("mapreduce.output.textoutputformat.separator", "\t")
    read = properties.get("stream.reduce.input.field.separator", "TAB")

    def key_of(line):
        number, _, rest = line.removesuffix(written).replace(written, ">", 1).partition(">")
        fields = rest.replace("TAB", "\t").replace(read.replace("TAB", "\t"), separator).split(separator)
        return number, separator.join(fields[: int(properties["stream.num.map.output.key.fields"])]).encode()

    lines, runs = text.split("\n")[:-1], itertools.count()
    keys = list(map(key_of, lines))
    numbers = [next(runs)]
    for (number, key), (next_number, next_key) in itertools.pairwise(keys):
        numbers.append(numbers[-1] if number == next_number and order.compare(key, next_key) == 0 else next(runs))
    return sorted(zip(numbers, lines, strict=True))


def test_the_driver_writes_what_the_local_runner_does(sandbox):
    folder, chance = sandbox.folder, random.Random(1)
    cases = [random_case(chance) for _ in range(30)]
    (folder / "reduce.sh").write_text(REDUCER)
    local = {"fs.defaultFS": "file:///", "mapreduce.framework.name": "local", "mapreduce.task.io.sort.mb": 1}
    local |= {"hadoop.tmp.dir": folder / "tmp", "mapreduce.jobtracker.staging.root.dir": folder / "staging"}
    local |= {f"mapreduce.client.{name}.pollinterval": 20 for name in ("completion", "progressmonitor")}
    for number, (lines, properties) in enumerate(cases):
        (folder / f"in{number}").write_text("\n".join(lines) + "\n")
        words = [word for name, value in (local | properties).items() for word in ("-D", f"{name}={value}")]
        words += ["-input", f"in{number}", "-output", f"out{number}", "-mapper", "cat", "-reducer", "bash reduce.sh"]
        (folder / f"job{number}").write_text("\n".join(words))
    classpath = f"{folder}:{sandbox.run('hadoop', 'classpath').strip()}:{sandbox.root}/current/share/hadoop/tools/lib/*"
    subprocess.run(
        ["javac", "-proc:none", "-cp", classpath, "-d", folder, Path(__file__).with_name("code") / "Streams.java"],
        check=True,
    )
    jobs = [f"job{number}" for number in range(len(cases))]
    java = ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", classpath, "Streams", *jobs]
    done = subprocess.run(java, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-3000:]

    tasks = {"mapper": {"command": "cat"}, "reducer": {"command": REDUCER}}
    steps = [
        {"driver": tasks | {"input": lines, "properties": own}, "expect": {"regexp": "[0-9].*"}} for lines, own in cases
    ]
    run = sandbox.smoke(json.dumps({"tests": [{"name": str(n), "steps": [step]} for n, step in enumerate(steps)]}))
    assert run.verdict == "go"
    for number, (_, properties) in enumerate(cases):
        theirs = "".join(path.read_text() for path in sorted((folder / f"out{number}").glob("part-*")))
        ours = run.test(str(number))["commands"][0]["stdout"]
        assert without_ties(ours, properties) == without_ties(theirs, properties), properties
