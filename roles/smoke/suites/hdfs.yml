---
name: hdfs
description: Everyday file operations, each checked by reading its result back.
requires: [hdfs]
parallel: true
tests:
  - name: a file of several blocks comes back with the same checksum
    next: hdfs dfsadmin -report
    setup:
      - head -c 2500000 /dev/urandom > data
    steps:
      - hdfs dfs -Ddfs.blocksize=1048576 -put data "$SMOKE_HDFS_DIR/data"
      - run: hdfs dfs -stat '%b bytes in blocks of %o' "$SMOKE_HDFS_DIR/data"
        expect:
          - exact: 2500000 bytes in blocks of 1048576
      - run: hdfs dfs -cat "$SMOKE_HDFS_DIR/data" | sha256sum
        expect:
          - exact: {command: sha256sum < data}

  - name: an appended file has both parts
    setup:
      - echo "first $SMOKE_SEED" > first && echo "second $SMOKE_SEED" > second
    steps:
      - hdfs dfs -put first "$SMOKE_HDFS_DIR/log"
      - hdfs dfs -appendToFile second "$SMOKE_HDFS_DIR/log"
      - run: hdfs dfs -cat "$SMOKE_HDFS_DIR/log"
        expect:
          - exact: {command: cat first second}

  - name: names with spaces and accents can be listed, renamed and deleted
    files:
      # Java reads its arguments in the locale's encoding.
      utf8: export LC_ALL=$(locale -a | grep -iE '^(C|en_US)\.utf-?8$' | sed -n 1p)
    steps:
      - . ./utf8; hdfs dfs -touchz "$SMOKE_HDFS_DIR"/{'two words','café crème','to delete'}
      - . ./utf8; hdfs dfs -mv "$SMOKE_HDFS_DIR/café crème" "$SMOKE_HDFS_DIR/thé à l'été"
      - . ./utf8; hdfs dfs -rm -skipTrash "$SMOKE_HDFS_DIR/to delete"
      - run: . ./utf8; hdfs dfs -ls "$SMOKE_HDFS_DIR" | sed -n 's|^-.*/||p'
        expect:
          - unordered_lines: |
              two words
              thé à l'été

  - name: permissions and replication can be changed
    steps:
      - echo content | hdfs dfs -Ddfs.replication=1 -put - "$SMOKE_HDFS_DIR/file"
      - hdfs dfs -chmod 641 "$SMOKE_HDFS_DIR/file"
      - hdfs dfs -setrep 2 "$SMOKE_HDFS_DIR/file"
      - run: hdfs dfs -ls "$SMOKE_HDFS_DIR/file" | awk '{print substr($1, 1, 10), $2}'
        expect:
          - exact: -rw-r----x 2
