---
name: tez
description: A Tez job on YARN, from the site's own archive.
service:
  order: 6
  address: SMOKE_TEZ_JAR
  files: [tez-site.xml]
  when: {tez.lib.uris: \S.*}
  stock: {tez.lib.uris: "${fs.default.name}/apps/tez/lib/tez.tar.gz"}
  beside: hive
  folder: SMOKE_TEZ_CONF_DIR
  jars: {SMOKE_TEZ_JAR: tez-examples*.jar}
requires: [tez, yarn, queue]
tags: [yarn]
parallel: true
tests:
  - name: word counts agree with coreutils
    jobs: 1
    next: grep -A 1 tez.lib.uris /etc/tez/conf/tez-site.xml
    setup:
      - awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); while (i++ < 2000) printf "word%d\n", rand() * 50 }' > words
      - fs: -put words $SMOKE_HDFS_DIR/words
    steps:
      - run: >-
          home=${SMOKE_TEZ_JAR%/*}; HADOOP_CLASSPATH="$SMOKE_TEZ_CONF_DIR:$home/*:$home/lib/*${HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}"
          hadoop jar "$SMOKE_TEZ_JAR" orderedwordcount -Dtez.application.tags="$SMOKE_JOB_TAGS" -Dtez.staging-dir="$SMOKE_HDFS_DIR/staging"
          ${SMOKE_QUEUE:+-Dtez.queue.name="$SMOKE_QUEUE"} "$SMOKE_HDFS_DIR"/{words,counts}
        right: the right to submit to its queue, and to read Tez's archive in HDFS
      - fs: -text $SMOKE_HDFS_DIR/counts/part-*
        expect:
          - key_values: {command: "sort words | uniq -c | awk '{ print $2, $1 }'"}
            say: Tez's counts are wrong
