---
name: httpfs
description: A file goes into HDFS through HttpFS, and comes back.
service:
  order: 8
  address: SMOKE_HTTPFS_URL
  package: hadoop-httpfs
  files: [httpfs-site.xml]
requires: [httpfs, hdfs]
parallel: true
tests:
  - name: a file goes in and comes back
    next: hdfs dfs -ls webhdfs://HOST:14000/
    setup:
      - seq -f "$SMOKE_SEED %g" 20000 > sent
      # HttpFS knows paths, and no file system's name.
      - echo "${SMOKE_HTTPFS_URL%/}/${SMOKE_HDFS_DIR#*://*/}/file" > address
    steps:
      - run: hdfs dfs -put sent "$(< address)"
        right: a login to HttpFS, which must be allowed to act for it
      - fs: -cat $SMOKE_HDFS_DIR/file
        expect:
          - {exact: {command: cat sent}, say: HttpFS stored other content}
      - run: hdfs dfs -cat "$(< address)"
        expect:
          - {exact: {command: cat sent}, say: HttpFS gives back other content}
