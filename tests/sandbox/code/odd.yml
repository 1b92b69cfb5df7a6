---
# Each test's name is the status that it must get, and what its message must say.
jar: odd.jar
parallel: true
x-identity: &identity org.apache.hadoop.mapreduce.Mapper
tests:
  - name: "failed in a driver: NoSuchMethodError: 'void org.apache.hadoop.util.VersionInfo.removedInThisRelease()' at odd"
    steps: [driver: {mapper: odd.Odd.Removed, input: [a], output: []}]
  - name: "failed in a job: removedInThisRelease"
    steps: [job: {class: odd.Odd, runner: local, input: a, args: removed $INPUT $OUTPUT}]
  - name: "passed with its printing apart, and cleanup called"
    steps:
      - driver: {mapper: odd.Odd$Noisy, path: /in/orders.csv, input: [a], output: [[orders.csv, null]]}
        expect: [exact: orders.csv, {stream: stderr, token: "on stdout,in the log"}]
  - name: "failed with its printing: printed: WARN Odd$Noisy: in the log"
    steps: [driver: {mapper: odd.Odd.Noisy, input: [a], output: []}]
  - name: "failed: did not throw IOException"
    steps: [driver: {mapper: *identity, input: [a], throws: IOException}]
  - name: "failed: misplaced: [0, a] is at 1, where [2, b] should be"
    steps: [driver: {mapper: *identity, input: [a, b], output: [[2, b], [0, a]]}]
  - name: "passed with numbers in their own order, or in a given one"
    steps:
      - driver: &numbers
          mapper: *identity
          reducer: org.apache.hadoop.mapreduce.Reducer
          types: [Long, Double]
          input: [[10, 1], [9, 2.50]]
          output: [[9, 2.5], [10, 1]]
      - driver: {<<: *numbers, sort: org.apache.hadoop.io.LongWritable.DecreasingComparator, output: [[10, 1], [9, 2.5]]}
  - name: "passed with every type"
    steps:
      - driver: {mapper: *identity, types: [Bytes, Boolean], input: [[00FF, True]], output: [[00 ff, true]]}
      - driver: {mapper: *identity, types: [Null, Float], input: [[null, 0.1]], output: [[null, 0.10]]}
      - driver: {mapper: *identity, types: [VInt, VLong], input: [[1, 2]], output: [[1, 2]]}
      - driver: {mapper: *identity, types: [Byte, Short], input: [[1, 2]], output: [[1, 2]]}
      - driver: {mapper: odd.Odd.Wrap, reducer: org.apache.hadoop.mapred.lib.IdentityReducer, input: [é], output: [[0, own é]]}
      - driver: {mapper: *identity, reducer: org.apache.hadoop.mapreduce.Reducer, input: [], output: []}
  - name: "error: the input '3000000000' does not fit an IntWritable"
    steps: [driver: {mapper: *identity, types: [Int, Text], input: [[3000000000, a]], output: []}]
  - name: "error: neither the jar nor Hadoop has the class odd.Nothing"
    steps: [driver: {mapper: odd.Nothing, input: [a], output: []}]
  - name: "error: the class odd.Odd is no Mapper"
    steps: [driver: {mapper: odd.Odd, input: [a], output: []}]
  - name: "error: there is no jar at /nothing/here.jar"
    steps: [driver: {jar: /nothing/here.jar, mapper: odd.Odd, input: [a], output: []}]
  - name: "error: the jar has no class or program odd.Nothing"
    steps: [job: {class: odd.Nothing, runner: local}]
  - name: "passed locally, though the main class asks for YARN"
    steps:
      - job: {class: odd.Odd, runner: local, input: tea, args: usual $INPUT $OUTPUT}
        expect: [exact: "0\town tea"]
  - name: "failed to reach HDFS: TheLocalRunnerMustNotReachTheCluster"
    steps: [job: {class: odd.Odd, runner: local, input: tea, args: "usual $INPUT hdfs://localhost:20365/tmp/reached"}]
  - name: "failed: the job exited 0, but left no _SUCCESS"
    steps:
      - job:
          class: odd.Odd
          runner: local
          input: tea
          args: careless $INPUT $OUTPUT
          properties: {mapreduce.fileoutputcommitter.marksuccessfuljobs: false}
  - name: "passed with a jar on the host and an input in HDFS"
    files: {words: tea tea}
    setup: [fs: -put words $SMOKE_HDFS_DIR/there]
    steps:
      - job: {jar: $HADOOP_EXAMPLES_JAR, class: wordcount, input: {hdfs: $SMOKE_HDFS_DIR/there}}
        expect: [key_values: tea 2, {counter: TaskCounter.MAP_OUTPUT_RECORDS, number: 2}]
      - fs: -cat $SMOKE_HDFS_DIR/there
        expect: [exact: tea tea]
