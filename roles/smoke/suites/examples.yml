---
name: examples
description: Apache's other example jobs, each with its output verified.
requires: [hdfs, yarn, queue]
tags: [yarn]
parallel: true
files:
  make-words: |
    awk -v seed="$SMOKE_SEED$1" 'BEGIN { srand(seed % 1000000007); for (i = 1; i <= 2000; i++)
      printf "w%d%s", int(rand() * rand() * 100), (i % 8 ? " " : "\n") }'
  count-words: |
    cat words/* | tr ' ' '\n' | sort | uniq -c | awk '{print $2, $1}'
  histogram: |
    sh count-words | sort -k2,2n | awk 'NR == 1 { least = $2 } END { print "WORD_HISTOGRAM", NR, least, $2 }'
  # Prints the right output, unless the job has only counted its lines on a release that is known to.
  unless-known: |
    case $HADOOP_VERSION in 2.* | 3.[0-3].*) grep -q ^record_count got && exec echo record_count "$(cat words/* | wc -l)" ;; esac
    sh -c "$1"
x-known: &known
  run: grep -c ^record_count got || true
  expect:
    - number: 0
      severity: warn
      say: this release's aggregate jobs lose their descriptors, and only count records (MAPREDUCE-7376)
x-words: &put-words
  - mkdir words && sh make-words 1 > words/one && sh make-words 2 > words/two
  - hdfs dfs -put words "$SMOKE_HDFS_DIR/in"
tests:
  - name: multifilewc counts the words of two files
    jobs: 1
    setup: *put-words
    steps:
      - hadoop jar "$HADOOP_EXAMPLES_JAR" multifilewc -Dmapreduce.job.reduces=1 "$SMOKE_HDFS_DIR"/{in,out}
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/out/part-*"
        expect:
          - key_values: {command: sh count-words}

  - name: grep counts the matches
    jobs: 2
    setup: *put-words
    steps:
      - >-
        hadoop jar "$HADOOP_EXAMPLES_JAR" grep -Dmapreduce.job.reduces=1 -conf "$SMOKE_OWN_HOME"
        "$SMOKE_HDFS_DIR"/{in,out} 'w1[0-9]'
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/out/part-*" | awk '{print $2, $1}'
        expect:
          - key_values:
              command: cat words/* | grep -o 'w1[0-9]' | sort | uniq -c | awk '{print $2, $1}'

  - name: secondarysort orders pairs by both numbers
    jobs: 1
    setup:
      - awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); while (i++ < 500) print int(rand() * 20), int(rand() * 999) }' > pairs
      - hdfs dfs -put pairs "$SMOKE_HDFS_DIR/in"
    steps:
      - hadoop jar "$HADOOP_EXAMPLES_JAR" secondarysort -Dmapreduce.job.reduces=1 "$SMOKE_HDFS_DIR"/{in,out}
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/out/part-*" | grep -v '^--'
        expect:
          - ignore_whitespace:
              command: sort -k1,1n -k2,2n pairs

  - name: sleep runs its maps and its reducer
    jobs: 1
    steps:
      # By its class, because the jar's own list of programs does not load on every release.
      - run: HADOOP_CLASSPATH=$HADOOP_TESTS_JAR hadoop org.apache.hadoop.mapreduce.SleepJob -m 2 -r 1 -mt 100 -rt 100
        expect:
          - regexp: \s*Map input records=2
            stream: stderr
          - regexp: \s*Reduce input groups=1
            stream: stderr

  - name: randomtextwriter writes 2 MB of words
    jobs: 1
    steps:
      # Without totalbytes, this job writes 10 GiB on every node.
      - >-
        hadoop jar "$HADOOP_EXAMPLES_JAR" randomtextwriter
        -Dmapreduce.randomtextwriter.totalbytes=2000000 -Dmapreduce.randomtextwriter.bytespermap=1000000
        -outFormat org.apache.hadoop.mapreduce.lib.output.TextOutputFormat "$SMOKE_HDFS_DIR/out"
      - hdfs dfs -text "$SMOKE_HDFS_DIR/out/part-*" > text
      - run: tr -d '\t\n' < text | wc -c
        expect:
          - number: {min: 2000000, max: 2010000}
      - run: awk -F'\t' 'NF != 2 || /[^A-Za-z \t-]/' text
        expect:
          - exact: ""

  - name: aggregatewordcount counts the words
    jobs: 1
    setup: *put-words
    steps:
      - hadoop jar "$HADOOP_EXAMPLES_JAR" aggregatewordcount "$SMOKE_HDFS_DIR"/{in,out} 1 textinputformat
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/out/part-*" | tee got
        expect:
          - key_values: {command: sh unless-known 'sh count-words'}
      - *known

  - name: aggregatewordhist gives the number of words, and the least and greatest count
    jobs: 1
    setup: *put-words
    steps:
      - hadoop jar "$HADOOP_EXAMPLES_JAR" aggregatewordhist "$SMOKE_HDFS_DIR"/{in,out} 1 textinputformat
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/out/part-*" | tee got | awk '{print $1, $2, $3, $5}' | sed 's/ *$//'
        expect:
          - exact: {command: sh unless-known 'sh histogram'}
      - *known

  - name: terasort sorts what teragen wrote, and teravalidate agrees
    jobs: 3
    timeout: 600
    steps:
      - hadoop jar "$HADOOP_EXAMPLES_JAR" teragen -Dmapreduce.job.maps=2 10000 "$SMOKE_HDFS_DIR/rows"
      - hadoop jar "$HADOOP_EXAMPLES_JAR" terasort -Dmapreduce.job.reduces=2 "$SMOKE_HDFS_DIR"/{rows,sorted}
      - hadoop jar "$HADOOP_EXAMPLES_JAR" teravalidate "$SMOKE_HDFS_DIR"/{sorted,verdict}
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/verdict/part-*"
        expect:
          - regexp_across: \Achecksum\t[0-9a-f]+\z
      - run: hdfs dfs -cat "$SMOKE_HDFS_DIR/sorted/part-*" | od -An -v -tx1 -w100
        expect:
          - exact:
              command: hdfs dfs -cat "$SMOKE_HDFS_DIR/rows/part-*" | od -An -v -tx1 -w100 | LC_ALL=C sort
