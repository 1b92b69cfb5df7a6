---
name: spark
description: A cluster-mode job on YARN reads HDFS, shuffles, and writes HDFS.
service:
  order: 2
  address: SMOKE_SPARK_SUBMIT
  commands: {SMOKE_SPARK_SUBMIT: [spark-submit, spark3-submit]}
  files: [spark-defaults.conf]
  when: {spark.master: yarn.*}
requires: [spark, yarn, queue]
tags: [yarn]
parallel: true
tests:
  - name: sums by key agree with awk
    jobs: 1
    next: yarn application -list -appTypes SPARK -appStates ALL
    setup:
      - awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); while (i++ < 5000) printf "key%d,%d\n", rand() * 20, rand() * 2000 - 1000 }' > pairs
      - fs: -put pairs $SMOKE_HDFS_DIR/pairs
    steps:
      - run: >-
          "$SMOKE_SPARK_SUBMIT" --master yarn --deploy-mode cluster ${SMOKE_QUEUE:+--queue "$SMOKE_QUEUE"}
          --conf spark.yarn.tags="$SMOKE_JOB_TAGS" --conf spark.yarn.stagingDir="$SMOKE_HDFS_DIR"
          --conf spark.yarn.maxAppAttempts=1 --conf spark.yarn.submit.waitAppCompletion=true
          --conf spark.sql.catalogImplementation=in-memory --conf spark.sql.warehouse.dir="$SMOKE_HDFS_DIR/warehouse"
          --conf spark.sql.shuffle.partitions=2 --conf spark.dynamicAllocation.enabled=false --num-executors 1
          --name "$SMOKE_NAME" --class clustersmoke.SparkSums "$SMOKE_HELPER_JAR" "$SMOKE_HDFS_DIR"/{pairs,sums}
        right: the right to submit to its queue, and to read Spark's files in HDFS
      - run: hdfs dfs -text "$SMOKE_HDFS_DIR/sums/part-*" | tr , ' '
        expect:
          - key_values:
              command: awk -F, '{ sum[$1] += $2 } END { for (key in sum) print key, sum[key] }' pairs
