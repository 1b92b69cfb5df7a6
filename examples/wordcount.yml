---
name: wordcount
jar: examples.jar
parallel: true
tests:
  - name: the mapper gives each word a 1
    steps:
      - driver:
          mapper: examples.WordCount.Split
          input: [tea milk tea]
          output: [[tea, 1], [milk, 1], [tea, 1]]

  - name: the reducer adds
    steps:
      - driver:
          reducer: examples.WordCount.Add
          input: [[tea, [1, 2]], [milk, [1]]]
          output: [[tea, 3], [milk, 1]]

  - name: together they count, in the order of the keys
    steps:
      - driver:
          mapper: examples.WordCount.Split
          combiner: examples.WordCount.Add
          reducer: examples.WordCount.Add
          properties: {words.fold-case: true}
          input: [Tea milk, tea]
          output: [[milk, 1], [tea, 2]]

  - name: the job counts in the local runner
    tags: [local]
    steps:
      - job: &job
          class: examples.WordCount
          runner: local
          properties: {words.fold-case: true, mapreduce.output.fileoutputformat.compress: true}
          input: |
            Tea milk
            tea
        expect: &counts
          - key_values: |
              milk 1
              tea 2
          - counter: MAP_INPUT_RECORDS
            number: 2

  - name: the job counts on YARN
    tags: [yarn]
    steps:
      - job: {<<: *job, runner: yarn}
        expect: *counts
