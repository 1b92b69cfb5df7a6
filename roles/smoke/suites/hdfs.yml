---
name: hdfs
description: Everyday file operations, each checked by reading its result back.
requires: [hdfs]
parallel: true
tests:
  - name: a file of several blocks comes back with the same checksum
    next: hdfs dfsadmin -report
    files:
      put-blocks: {file: ../files/put-blocks}
    steps:
      - bash put-blocks "$SMOKE_HDFS_DIR/data"
      - fs: -stat '%b bytes in blocks of %o' $SMOKE_HDFS_DIR/data
        expect:
          - exact: {command: echo "$(wc -c < data) bytes in blocks of $(< size)"}
      - fs: -get $SMOKE_HDFS_DIR/data copy
      - run: sha256sum < copy
        expect:
          - exact: {command: sha256sum < data}

  - name: an appended file has both parts
    jobs: 0
    next: hdfs getconf -confKey dfs.replication; hdfs dfsadmin -report -live
    setup:
      - echo "first $SMOKE_SEED" > first && echo "second $SMOKE_SEED" > second
    steps:
      - helper: unstriped $SMOKE_HDFS_DIR
      - fs: -put first $SMOKE_HDFS_DIR/log
      # The client replaces a replica that is not yet reported, and a small cluster has no spare node for that.
      - helper: replicas 15 $SMOKE_HDFS_DIR/log
      - fs: -appendToFile second $SMOKE_HDFS_DIR/log
      - fs: -cat $SMOKE_HDFS_DIR/log
        expect:
          - exact: {command: cat first second}

  - name: names with spaces and accents can be listed, renamed and deleted
    steps:
      - fs: -touchz "$SMOKE_HDFS_DIR/two words" "$SMOKE_HDFS_DIR/café crème" "$SMOKE_HDFS_DIR/to delete"
      - fs: -mv "$SMOKE_HDFS_DIR/café crème" "$SMOKE_HDFS_DIR/thé à l'été"
      - fs: -rm -skipTrash "$SMOKE_HDFS_DIR/to delete"
      - fs: -ls $SMOKE_HDFS_DIR
        expect:
          - exact_line: Found 2 items
          - regexp: -.*/two words
          - regexp: -.*/thé à l'été

  - name: permissions and replication can be changed
    steps:
      - helper: unstriped $SMOKE_HDFS_DIR
      - fs: -touchz $SMOKE_HDFS_DIR/file
      - fs: -chmod 641 $SMOKE_HDFS_DIR/file
      - fs: -ls $SMOKE_HDFS_DIR/file
        expect:
          - regexp: -rw-r----x\+? .*
      - helper: setrep $SMOKE_HDFS_DIR/file
        expect:
          - where: wanted
            each: has == wanted
            json: true
            allow_empty: true
            say: a file that was given {wanted} replicas has {has}
