---
name: calls
jar: examples.jar
parallel: true
tests:
  - name: the mapper keeps only type 1
    steps:
      - driver:
          mapper: examples.Calls.ByStatus
          input: |
            101;1;555-0101;555-0102;delivered
            102;0;555-0103;555-0104;failed
            103;1;555-0105
          output: [[delivered, 1]]
        expect:
          - {counter: Records.OTHER_TYPE, number: 1}
          - {counter: Records.MALFORMED, number: 1}
          - {stream: status, exact: malformed record at byte 65}

  - name: a type that is no number stops the task
    steps:
      - driver:
          mapper: examples.Calls.ByStatus
          input: [104;one;555-0101;555-0102;failed]
          throws: NumberFormatException

  - name: the job agrees with awk in the local runner
    tags: [local]
    steps:
      - job: &job
          class: examples.Calls
          runner: local
          inputs:
            calls:
              command: >-
                awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); split("delivered failed expired", status)
                ; while (++id <= 900) print id ";" int(rand() * 3) ";555-0101;555-0102;" status[1 + int(rand() * 3)] }'
        expect: &counts
          - key_values:
              command: awk -F';' '$2 == 1 { n[$5]++ } END { for (s in n) print s, n[s] }' inputs/calls
          - counter: OTHER_TYPE
            number: {command: "awk -F';' '$2 != 1' inputs/calls | wc -l"}

  - name: the job agrees with awk on YARN
    tags: [yarn]
    steps:
      - job: {<<: *job, runner: yarn}
        expect: *counts
