SUITE = r"""
    tests:
      - name: shuffle
        steps:
          - driver:
              mapper: {command: "sed 's/ /\t/'; echo reporter:status:done >&2; echo $site_colour >&2"}
              combiner: {command: uniq}
              reducer: {command: cat}
              properties: {site.colour: green}
              input: [b 1, a 2, B, b 1]
              output: [[B, ""], [a, 2], [b, 1]]
            expect: [{stream: status, exact: done}, {stream: stderr, exact: green}, {counter: unused, number: 0}]
      - name: reducer
        steps: [driver: {reducer: {command: cat}, input: [[b, [1, 2]], [a, [3]]], output: [[b, 1], [b, 2], [a, 3]]}]
      - name: throws
        steps: [driver: {mapper: {command: exit 3}, input: [a], throws: exited 3}]
      - name: crashes
        steps: [driver: {mapper: {command: echo broken >&2; exit 3}, input: [a], output: []}]
      - name: differs
        steps: [driver: {mapper: {command: cat}, input: [a, b, c], output: [[b, ""], [a, ""], [d, ""]]}]
"""


def test_streaming_drivers_need_no_hadoop(project):
    run = project.smoke(SUITE)
    assert [test["name"] for test in run.tests("failed", "error")] == ["crashes", "differs"]
    assert run.test("crashes")["message"].split("\n")[::2] == ["the mapper exited 3", "printed: broken"]
    assert run.test("differs")["message"].split("\n")[:4] == [
        "`driver cat`: 1 missing, 1 unexpected, 2 misplaced",
        "missing: [d, '']",
        "unexpected: [c, '']",
        "misplaced: [a, ''] is at 1, where [b, ''] should be",
    ]


SORTED = r"""
    tests:
      - name: by number, downwards
        steps:
          - driver:
              mapper: {command: cat}
              reducer: {command: cat}
              properties:
                mapred.output.key.comparator.class: org.apache.hadoop.mapred.lib.KeyFieldBasedComparator
                mapreduce.partition.keycomparator.options: -k2,2nr
                map.output.key.field.separator: .
              input: [a.9, b.100, c.85]
              output: [[b.100, ""], [c.85, ""], [a.9, ""]]
"""


def test_keys_are_sorted_as_the_properties_say(project):
    assert project.smoke(SORTED).verdict == "go"
    run = project.smoke(SORTED.replace("KeyFieldBased", "Own"))
    assert run.verdict == "incomplete"
    assert "mine.yml:9: a driver of commands cannot follow the comparator" in run.report["reason"]
