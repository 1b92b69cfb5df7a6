---
# Each test's name is the status that it must get, and what its message must say.
jar: shop.jar
parallel: true
x-sorts: &sorts
  reducer: shop.Shop.Sorts
  input: [[[north, 1], [5, -2, 70]]]
x-job: &job
  class: shop.Shop
  runner: local
  input: "north 1 5\nnorth 2 -2\nwest 1 70\n"
tests:
  - name: passed with side files in their order, an archive, and what the code wrote
    files: {z.txt: last, a.txt: first, sub/b.txt: below, closed.zip: {file: closed.zip}}
    steps:
      - driver:
          mapper: shop.Shop.Reads
          input: [a.txt, sub/b.txt, closed.zip/closed]
          output: [[a.txt, first], [sub/b.txt, below], [closed.zip/closed, west], [cached, z.txt], [cached, a.txt], [cached, sub]]
      - run: cat written
        expect: [exact: by the mapper]
  - name: passed with chosen side files under other names
    files: {z.txt: last, a.txt: first, closed: west}
    setup: [tar -czf made.tgz closed]
    steps:
      - driver:
          mapper: shop.Shop.Reads
          cache_files: a.txt#alias
          cache_archives: made.tgz#shops
          input: [alias, shops/closed]
          output: [[alias, first], [shops/closed, west], [cached, a.txt]]
  - name: "error for a file that only another test has: the side file a.txt is not among the test's `files`"
    steps: [driver: {mapper: shop.Shop.Reads, input: [a.txt], output: []}]
  - name: "error for the cache: the side file b.txt is not among the test's `files`"
    steps: [driver: {mapper: shop.Shop.Reads, cache_files: b.txt, input: [], output: []}]
  - name: "error: the archive bad.zip cannot be unpacked"
    files: {bad.zip: text}
    steps: [driver: {mapper: shop.Shop.Reads, input: [], output: []}]
  - name: passed where a missing file is expected
    steps: [driver: {mapper: shop.Shop.Reads, input: [a.txt], throws: NoSuchFileException}]

  - name: passed with outputs by name and by base path
    steps:
      - driver: {<<: *sorts, output: [[north, 5]], outputs: {refunds: [[north, -2]], large/north: [[north, 70]]}}
        expect: [{output: refunds, key_values: north -2}]
      - driver: {reducer: shop.Shop.OldSorts, input: [[a, [-1, 600]]], output: [], outputs: {refunds: [[a, -1]], large_a: [[a, 600]]}}
  - name: "failed: in the output refunds: 1 missing, 1 unexpected"
    steps: [driver: {<<: *sorts, outputs: {refunds: [[north, 2]], large/north: [[north, 70]]}}]
  - name: "failed: in the output large/north: 1 unexpected"
    steps: [driver: {<<: *sorts, output: [[north, 5]], outputs: {refunds: [[north, -2]]}}]
  - name: "error: the named output refunds is not among the test's `outputs`"
    steps: [driver: {<<: *sorts, output: [[north, 5]]}]
  - name: "error in the old API: the named output refunds is not among the test's `outputs`"
    steps: [driver: {reducer: shop.Shop.OldSorts, input: [[a, [-1]]], output: []}]
  - name: passed with a job's outputs apart
    steps:
      - job: {<<: *job, strict_counters: true, outputs: {part: [[north, 5]], refunds: [[north, -2]], large/west: [[west, 70]]}}
        expect:
          - {output: refunds, exact: "north\t-2"}
          - exact: "west\t70\nnorth\t5\nnorth\t-2"
          - {counter: Lines.READ, number: 3}
          - {counter: REFUNDS, number: 1}
          - {counter: NUM_FAILED_MAPS, number: 0}
  - name: "failed in a job: in the output refunds: 1 unexpected"
    steps: [job: {<<: *job, outputs: {large/west: [[west, 70]]}}]
  - name: "error: no output is named refund; there are"
    steps: [{job: *job, expect: [{output: refund, substring: north, negate: true}]}]

  - name: passed with the user's own classes on both sides
    steps:
      - driver: {reducer: shop.Shop.Add, input: [[[north, 7], [1, 2]]], output: [[[north, 7], 3]]}
      - driver: {reducer: shop.Shop.Add, input: [[{shop: "7", day: 7}, 1]], output: [[{day: 7, shop: 7}, 1]]}
      - driver: {mapper: shop.Shop.Echoes, input: [[{a: 1, b: 2}, [3, 4]]], output: [[{b: 2, a: 1}, [3, 4]]]}
      - driver:
          reducer: org.apache.hadoop.mapreduce.Reducer
          types: [shop.Shop.Day, Array<Long>]
          input: [[[a, 1], [[5, 6], []]]]
          output: [[[a, 1], [5, 6]], [[a, 1], []]]
      - driver: {mapper: org.apache.hadoop.mapreduce.Mapper, types: [Text, "Map<Text, Int>"], input: [[k, {a: +1}]], output: [[k, {a: 1}]]}
  - name: "failed: missing: ['{shop: north, day: 8"
    steps: [driver: {reducer: shop.Shop.Add, input: [[[north, 7], [1]]], output: [[[north, 8], 1]]}]
  - name: passed with numbers in a stripe, and an array of strings, before an exception
    steps:
      - driver:
          mapper: shop.Shop.Careless
          input: [stripe, strings, other]
          output: [[stripe, {stripe: 0.0001}], [strings, [a, b]]]
          throws: NullPointerException
  - name: "failed for a field that is not written: unexpected: [lossy, '{kept: 1, lost: 0}']"
    steps: [driver: {mapper: shop.Shop.Careless, input: [lossy], output: [[lossy, [1, 2]]]}]
  - name: "failed though a method has that name: not Malformed"
    steps: [driver: {mapper: shop.Shop.Careless, input: [other], throws: Malformed}]
  - name: "warned: never closed the output side"
    steps: [driver: {mapper: shop.Shop.Careless, input: [open], outputs: {side: [[open, open]]}}]
  - name: "failed as a job would: Type mismatch"
    steps: [driver: {mapper: shop.Shop.ByDay, combiner: shop.Shop.Listed, reducer: shop.Shop.Add, input: [a 1 1], output: []}]
  - name: "error: the input '[north, seven]' fits no constructor of Day, which has () and (String, int)"
    steps: [driver: {reducer: shop.Shop.Add, input: [[[north, seven], [1]]], output: []}]
  - name: "error: the constructor of Day refuses the input '[north, -1]'"
    steps: [driver: {reducer: shop.Shop.Add, input: [[[north, -1], [1]]], output: []}]
  - name: "error: Day has no field date; it has shop, day"
    steps: [driver: {reducer: shop.Shop.Add, input: [[{date: 1}, [1]]], output: []}]
  - name: "error: the input '[a, b]' does not fit a Text"
    steps: [driver: {mapper: shop.Shop.ByDay, input: [[0, [a, b]]], output: []}]

  - name: passed with a counter that the code has and did not use
    steps:
      - driver: {mapper: shop.Shop.ByDay, input: [north 1 5], strict_counters: true}
        expect: [{counter: Lines.REFUNDS, number: 0}, {counter: READ, number: 1}, {counter: Shops.Rome, number: 0, allow_empty: true}]
  - name: "error: no counter is named Lines.REFUNS, and the code has no such name"
    steps: [{driver: {mapper: shop.Shop.ByDay, input: [north 1 5]}, expect: [{counter: Lines.REFUNS, number: 0}]}]
  - name: "error for the wrong group: it used shop.Shop.Lines.READ"
    steps: [{driver: {mapper: shop.Shop.ByDay, input: [north 1 5]}, expect: [{counter: Shops.READ, number: 0}]}]
  - name: "error in a job: no counter is named REFUNS"
    steps: [{job: *job, expect: [{counter: REFUNS, number: 0}]}]
  - name: "failed: used counters that the test does not name: shop.Shop.Lines.REFUNDS"
    steps: [{driver: {mapper: shop.Shop.ByDay, input: [north 1 -5], strict_counters: true}, expect: [{counter: READ, number: 1}]}]

  - name: passed though an earlier test changed a static field, a system property and the time zone
    steps:
      - driver: &counts {mapper: shop.Shop.Counts, input: [a, b], output: [[unset false, 1], [set true, 2]]}
      - driver: *counts
