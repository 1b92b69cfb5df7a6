---
name: sums
jar: examples.jar
parallel: true
tests:
  - name: sums are exact beyond 32 bits
    steps:
      - driver:
          mapper: examples.SumByKey.Parse
          reducer: org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer
          input: [[b, 4000000000], [a, -5], [b, 1]]
          output: [[a, -5], [b, 4000000001]]

  - name: two reducers agree with awk in the local runner
    tags: [local]
    steps:
      - job: &job
          class: examples.SumByKey
          runner: local
          properties: {mapreduce.job.reduces: 2}
          inputs:
            pairs:
              command: >-
                awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed);
                while (i++ < 2000) printf "key%d\t%d\n", rand() * 30, rand() * 2000 - 1000 }'
        expect: &sums
          - key_values:
              command: awk '{ sum[$1] += $2 } END { for (key in sum) print key, sum[key] }' inputs/pairs

  - name: two reducers agree with awk on YARN
    tags: [yarn]
    steps:
      - job: {<<: *job, runner: yarn}
        expect: *sums
