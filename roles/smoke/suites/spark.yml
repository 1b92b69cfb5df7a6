---
name: spark
description: With each installed Spark, a cluster-mode job on YARN reads HDFS, shuffles, and writes HDFS.
service:
  order: 2
  address: SMOKE_SPARK_SUBMIT
  files: [spark-defaults.conf]
requires: [spark]
tags: [yarn]
parallel: true
files:
  # usage: query SPARK_SUBMIT CATALOG QUERY [CSV_FILE]     It prints the query's rows.
  # The site's dynamic allocation and shuffle service stay on. Only the job's size is held down.
  query: |
    "$1" --master yarn --deploy-mode cluster ${SMOKE_QUEUE:+--queue "$SMOKE_QUEUE"} --name "$SMOKE_NAME" \
      --conf spark.yarn.tags="$SMOKE_JOB_TAGS" --conf spark.yarn.stagingDir="$SMOKE_HDFS_DIR" \
      --conf spark.yarn.maxAppAttempts=1 --conf spark.yarn.submit.waitAppCompletion=true \
      --conf spark.sql.catalogImplementation="$2" --conf spark.sql.warehouse.dir="$SMOKE_HDFS_DIR/warehouse" \
      --conf spark.sql.shuffle.partitions=2 --num-executors 1 --conf spark.dynamicAllocation.minExecutors=0 \
      --conf spark.dynamicAllocation.initialExecutors=1 --conf spark.dynamicAllocation.maxExecutors=1 \
      --class clustersmoke.SparkQuery "$SMOKE_HELPER_JAR" "$(printf %s "$3" | base64 -w 0)" "$SMOKE_HDFS_DIR/rows" "${@:4}" >&2
    hdfs dfs -text "$SMOKE_HDFS_DIR/rows/part-*"
x-job: &job
  jobs: 1
  next: yarn application -list -appTypes SPARK -appStates ALL
x-read-canaries: &read-canaries
  run: |
    table="\`${SMOKE_HIVE_CANARY%.*}\`.${SMOKE_HIVE_CANARY##*.}"
    columns='id, hex(word), CAST(moment AS STRING), CAST(day AS STRING), CAST(amount AS STRING), part'
    from() { echo "SELECT '$1', $columns FROM ${table}_$1"; }
    bash -e query "$SMOKE_SPARK_FOR_HIVE" hive "$(from textfile) UNION ALL $(from orc) UNION ALL $(from parquet)" | LC_ALL=C sort
  right: the right to read its own tables' files
tests:
  - name: every Spark starts
    steps:
      - facts: services.spark.instances
        expect:
          # An upgrade may replace one Spark with another.
          - {id: well, where: "!starts_with(fault, 'was')", each: fault, exact: "", say: "{id} {fault}", next: "{id} --version"}
          - {id: kept, each: "starts_with(fault, 'was')", json: false, severity: warn, say: "{id} {fault}"}

  - name: sums by key agree with awk
    <<: *job
    requires: [yarn, queue]
    when: length(services.spark.instances[?fault == '']) > `0`
    for_each: {SPARK: {facts: "services.spark.instances[?fault == ''].id"}}
    setup:
      - awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); while (i++ < 5000) printf "key%d,%d\n", rand() * 20, rand() * 2000 - 1000 }' > pairs
      - fs: -put pairs $SMOKE_HDFS_DIR/pairs
    steps:
      - run: >-
          bash -e query "$SPARK" in-memory 'SELECT _c0, SUM(CAST(_c1 AS BIGINT)) FROM pairs GROUP BY _c0' "$SMOKE_HDFS_DIR/pairs"
          | tr , ' '
        right: the right to submit to its queue, and to read Spark's files in HDFS
        expect:
          - key_values:
              command: awk -F, '{ sum[$1] += $2 } END { for (key in sum) print key, sum[key] }' pairs
            say: Spark's sums are wrong

  - name: Hive's canaries give Spark the same rows
    <<: *job
    requires: [yarn, queue, hive]
    tags: [hive]
    when: baseline != null && baseline.canaries.hive_in_spark != null
    files:
      recorded: {facts: baseline.canaries.hive_in_spark}
    steps:
      - <<: *read-canaries
        expect:
          - {exact: {command: cat recorded}, say: Spark reads other rows than before the upgrade}

  - name: Spark reads Hive's canaries
    <<: *job
    id: hive_in_spark
    during: baseline
    requires: [yarn, queue, hive]
    tags: [hive]
    when: length(services.spark.instances[?state == 'shares the metastore']) > `0`
    steps:
      - *read-canaries
