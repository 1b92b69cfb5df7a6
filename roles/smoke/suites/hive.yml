---
name: hive
description: A table's life through HiveServer2. SMOKE_HIVE_DATABASE names another database than `default`.
service:
  order: 3
  address: SMOKE_HIVE_URL
  commands: {SMOKE_BEELINE: [beeline]}
  files: [beeline-site.xml, beeline-hs2-connection.xml, hive-site.xml]
requires: [hive]
parallel: true
files:
  # In its argument, @ stands for this test's table.
  sql: |
    table="\`${SMOKE_HIVE_DATABASE:-default}\`.${SMOKE_NAME//-/_}"
    url=${SMOKE_HIVE_URL:-}
    # Every account on the host can list a command's arguments.
    if [[ ${url,,} == *password=* ]]; then export BEELINE_URL_SMOKE=$url; url=smoke; fi
    "$SMOKE_BEELINE" ${url:+-u "$url" -n "$SMOKE_USER"} \
      ${SMOKE_QUEUE:+--hiveconf "tez.queue.name=$SMOKE_QUEUE" --hiveconf "mapreduce.job.queuename=$SMOKE_QUEUE"} \
      --silent=true --showHeader=false --outputformat=tsv2 -e "${1//@/$table}"
tests:
  - name: generated rows are loaded, and their sums agree with awk
    jobs: 0
    timeout: 600
    cleanup_timeout: 40
    next: beeline -e 'SHOW DATABASES'
    setup:
      - awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); while (i++ < 200) printf "key%d,%d\n", rand() * 20, rand() * 2000 - 1000 }' > pairs
    steps:
      - run: bash sql 'CREATE TABLE @ (k STRING, v BIGINT)'
        right: CREATE on the database, which is `default` unless SMOKE_HIVE_DATABASE names another
      - run: bash sql "INSERT INTO @ VALUES $(sed "s/\(.*\),\(.*\)/('\1', \2)/" pairs | paste -sd,)"
        right: INSERT on its own table
      - run: bash sql 'SELECT k, SUM(v) FROM @ GROUP BY k' | grep -o 'key[0-9].*'
        expect:
          - key_values:
              command: awk -F, '{ sum[$1] += $2 } END { for (key in sum) print key, sum[key] }' pairs
      - bash sql 'DROP TABLE @ PURGE' && touch dropped
    cleanup:
      - test -e dropped || bash sql 'DROP TABLE IF EXISTS @ PURGE'
