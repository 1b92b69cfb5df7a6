---
name: streaming
parallel: true
x-tasks: &tasks
  mapper: {command: awk -f streaming/split.awk}
  reducer: {command: awk -f streaming/add.awk}
  input: |
    tea milk
    tea
x-counts: &counts
  - exact: "milk\t1\ntea\t2"
  - {counter: Words.lines, number: 2}
tests:
  - name: the scripts count words without Hadoop
    steps:
      - driver: {<<: *tasks, output: [[milk, 1], [tea, 2]]}
        expect: *counts

  - name: they count in the local runner
    tags: [local]
    steps:
      - job: {<<: *tasks, runner: local}
        expect: *counts

  - name: they count on YARN
    tags: [yarn]
    steps:
      - job: {<<: *tasks, properties: {mapreduce.job.maps: 1, mapreduce.job.reduces: 1}}
        expect: *counts
