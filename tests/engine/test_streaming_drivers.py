import pytest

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
            expect:
              - {stream: status, exact: done}
              - {stream: stderr, exact: green}
              - {counter: unused, number: 0, allow_empty: true}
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


STAGES = r"""
    tests:
      - name: two mappers, and a second job
        steps:
          - driver:
              mappers:
                - {mapper: {command: "sed 's/,/\\t/'"}, input: ["tea,1", "jam,2"]}
                - {mapper: {command: "awk '{ print $2 \"\\t\" $1 }'"}, input: [4 tea]}
              reducer: {command: "awk '{ n[$1] += $2 } END { for (k in n) print k \"\\t\" n[k] }'"}
              then:
                - mapper: {command: "awk '{ print $2 \"\\t\" $1 }'; echo reporter:counter:Items,Seen,2 >&2"}
                  reducer: {command: cat}
              output: [[2, jam], [5, tea]]
              strict_counters: true
            expect: [{counter: Items.Seen, number: 2}]
      - name: a misspelt counter
        steps:
          - driver: {mapper: {command: "cat; true || echo reporter:counter:Items,Lost,1 >&2"}, input: [a]}
            expect: [{counter: Items.Lost, number: 0}, {counter: Items.Lots, number: 0}]
"""


def test_stages_and_counters(project):
    run = project.smoke(STAGES)
    (wrong,) = run.tests("failed", "error")
    assert wrong["message"].startswith("no counter is named Items.Lots, and the code has no such name")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("mapred.partitioner.class: a.Own", "cannot follow the partitioner 'a.Own'"),
        ("stream.map.output: typedbytes", "cannot follow stream.map.output=typedbytes"),
        ("mapreduce.job.reduces: 0", "with a reducer, mapreduce.job.reduces must be from 1"),
    ],
)
def test_a_property_that_is_not_followed_is_refused(project, given, said):
    run = project.smoke(SORTED.replace("map.output.key.field.separator: .", given))
    assert (run.verdict, said in run.report["reason"]) == ("incomplete", True)
