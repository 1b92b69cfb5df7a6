---
name: hive
description: Each HiveServer2 and metastore, and a table's life. SMOKE_HIVE_DATABASE names another database than `default`.
service:
  order: 3
  address: SMOKE_HIVE_URL
  commands: {SMOKE_BEELINE: [beeline]}
  files: [beeline-site.xml, beeline-hs2-connection.xml, hive-site.xml]
  makes: table
  right: a login to HiveServer2 and to the metastore; SMOKE_HIVE_METASTORES=none leaves out the second
  next: beeline -e 'SHOW DATABASES'
requires: [hive]
parallel: true
files:
  # In statements, $TABLE is the step's table, and the rows that start with 'smoke-row' are its answer.
  read.sql: |
    SELECT 'smoke-row', 'text', id, hex(word), moment, day, amount, part FROM ${TABLE}_textfile;
    SELECT 'smoke-row', 'ORC', id, hex(word), moment, day, amount, part FROM ${TABLE}_orc;
    SELECT 'smoke-row', 'Parquet', id, hex(word), moment, day, amount, part FROM ${TABLE}_parquet
x-queries: &queries
  when: length(services.hive.instances[?name == 'HiveServer2' && fault == '']) > `0`
  timeout: 600
  next: beeline -e 'SHOW DATABASES'
x-right: &right CREATE on the database, which is `default` unless SMOKE_HIVE_DATABASE names another, and the use of its own tables
tests:
  - name: every HiveServer2 and metastore answers
    steps:
      - facts: services.hive.instances
        expect:
          - {each: fault, exact: "", unknown: skip, partial: true, say: "the {name} {fault}", next: "ssh {host} pgrep -af hive"}

  - name: every server runs the same release
    strict: true
    steps:
      - facts: services.hive.instances[?version]
        expect:
          - {each: version == wanted_version, json: true, allow_empty: true, say: "the {name} runs {version}, not {wanted_version}"}

  - name: generated rows are loaded, and their sums agree with awk
    <<: *queries
    cleanup_timeout: 60
    for_each: {SERVER: {facts: "services.hive.instances[?name == 'HiveServer2' && fault == ''].address"}}
    setup:
      - awk -v seed="$SMOKE_SEED" 'BEGIN { srand(seed); while (i++ < 200) printf "key%d,%d\n", rand() * 20, rand() * 2000 - 1000 }' > pairs
      - |
        cat > sums.sql << END
        CREATE TABLE \$TABLE (k STRING, v BIGINT);
        INSERT INTO \$TABLE VALUES $(sed "s/\(.*\),\(.*\)/('\1', \2)/" pairs | paste -sd,);
        SELECT 'smoke-row', k, SUM(v) FROM \$TABLE GROUP BY k;
        DROP TABLE \$TABLE PURGE
        END
    steps:
      - service: hive run $SMOKE_NAME sums.sql $SERVER
        right: *right
        expect:
          - query: "[].row"
            json:
              command: >-
                awk -F, '{ sum[$1] += $2 } END { for (key in sum) printf "[\"%s\", \"%d\"]\n", key, sum[key] }' pairs
                | LC_ALL=C sort | paste -sd, | sed 's/.*/[&]/'
            say: Hive's sums are wrong
    cleanup:
      - service: hive remove $SMOKE_NAME

  - name: most of the databases, tables and partitions are still there
    when: baseline != null
    next: beeline -e 'SHOW DATABASES'
    steps:
      - facts: baseline.losses[?service == 'hive']
        expect:
          - {id: most, where: is_gone, each: percent, number: {max: 50}, allow_empty: true, unknown: skip, partial: true, say: "{text}"}
          - {id: some, where: "percent <= `50` || !is_gone", each: percent, number: {max: 20}, allow_empty: true, severity: warn, say: "{text}"}

  - name: the canaries in text, ORC and Parquet have their rows
    <<: *queries
    when: baseline != null && baseline.canaries.hive != null && length(services.hive.instances[?name == 'HiveServer2' && fault == '']) > `0`
    otherwise: no baseline has its canary
    files:
      recorded: {facts: baseline.canaries.hive}
    steps:
      - service: hive run $SMOKE_HIVE_CANARY read.sql
        right: SELECT on the baseline's tables
        expect:
          - {json: {command: cat recorded}, say: the tables from before the upgrade give other rows}

  - name: tables in text, ORC and Parquet are left in Hive
    <<: *queries
    id: hive
    during: baseline
    files:
      version: {facts: "services.hive.instances[?name == 'HiveServer2'].version | [0] || ''"}
      # Before 1970, in summer time, and on a leap day.
      write.sql: |
        DROP TABLE IF EXISTS ${TABLE}_FORMAT PURGE;
        CREATE KIND TABLE ${TABLE}_FORMAT (id INT, word STRING, moment TIMESTAMP, day DATE, amount DECIMAL(20, 4))
          PARTITIONED BY (part STRING) STORED AS FORMAT TBLPROPERTIES ('transactional' = 'false', 'external.table.purge' = 'true');
        INSERT INTO ${TABLE}_FORMAT PARTITION (part = 'first') VALUES
          (1, 'Z\u00fcrich', '1969-07-20 20:17:40.123', '1969-07-20', '1234567890123456.7891'),
          (2, 'Krak\u00f3w', '2021-03-28 04:30:00.5', '2020-02-29', '-0.0001'),
          (3, NULL, NULL, NULL, NULL);
    setup:
      # Spark must be able to read them, and their files must go with them. Hive 4 and the vendors' Hive 3 need an external
      # table for the first, and Apache's Hive 3 and older a managed one for the second.
      - |
        grep -qE '^([4-9]|3(\.[0-9]+){3})' version && kind=EXTERNAL || kind=
        for format in textfile orc parquet; do sed "s/KIND/$kind/; s/FORMAT/$format/g" write.sql; done | cat - read.sql > all.sql
    steps:
      - service: hive run $SMOKE_HIVE_CANARY all.sql
        right: *right
        expect:
          - {json: 9, query: length(@), say: the new tables do not give their rows}

  - name: the canaries in Hive are removed
    during: forget_baseline
    steps:
      - service: hive remove $SMOKE_HIVE_CANARY
        right: DROP on the baseline's tables
