---
name: mapreduce
description: Jobs on YARN whose results are compared with an independent computation.
requires: [hdfs, yarn, queue]
tags: [yarn]
parallel: true
tests:
  - name: sums by key agree with awk
    tags: [sums]
    jobs: 1
    setup:
      - >-
        awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); for (i = 0; i < 5000; i++)
        printf "key%d\t%d\n", int(rand() * 40), int(rand() * 200000) - 100000 }' > pairs
    steps:
      - fs: -put pairs $SMOKE_HDFS_DIR/pairs
      - >-
        hadoop jar "$HADOOP_STREAMING_JAR" -Dmapreduce.job.reduces=2 -Dmapreduce.job.maps=1
        -Dmapreduce.output.fileoutputformat.compress=false
        -input "$SMOKE_HDFS_DIR/pairs" -output "$SMOKE_HDFS_DIR/sums"
        -mapper 'sed s/^/LongValueSum:/' -reducer aggregate
      - fs: -get $SMOKE_HDFS_DIR/sums sums
      - run: find sums -name 'part-*' -size +0 | wc -l
        expect:
          - number: 2
            say: both reducers wrote sums
      - run: cat sums/part-*
        expect:
          - key_values:
              command: awk '{ sum[$1] += $2 } END { for (key in sum) printf "%s %d\n", key, sum[key] }' pairs

  - name: pi 5 5 says 3.68
    jobs: 1
    steps:
      # The job writes to the HDFS home, which this moves into the scratch folder.
      - run: hadoop jar "$HADOOP_EXAMPLES_JAR" pi -conf "$SMOKE_OWN_HOME" 5 5
        expect:
          - regexp: Estimated value of Pi is 3[.,]680*

  - name: word counts agree with coreutils
    jobs: 1
    setup:
      - >-
        awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); for (i = 1; i <= 6000; i++)
        printf "%s%d%s", (i % 3 ? "tea" : "Thé"), int(rand() * rand() * 200), (i % 8 ? " " : "\n") }' > words
    steps:
      - fs: -put words $SMOKE_HDFS_DIR/words
      - >-
        hadoop jar "$HADOOP_EXAMPLES_JAR" wordcount -Dmapreduce.job.reduces=1
        -Dmapreduce.output.fileoutputformat.compress=false "$SMOKE_HDFS_DIR/words" "$SMOKE_HDFS_DIR/counts"
      - fs: -get $SMOKE_HDFS_DIR/counts counts
      - run: ls counts
        expect:
          - exact_line: _SUCCESS
      - run: cat counts/part-*
        expect:
          - key_values:
              command: tr ' ' '\n' < words | LC_ALL=C sort | LC_ALL=C uniq -c | awk '{print $2, $1}'
