---
name: canaries
tests:
  - name: canaries are written, and the listed files hashed
    requires: [hdfs]
    jobs: 0
    when: >-
      length(hdfs.active[?cluster_id]) == length(hdfs.nameservices) && hdfs.datanodes != null
      && (yarn.nodemanagers != null && yarn.queues != null || contains(run.skip_tags, 'yarn'))
    otherwise: the cluster's identity, nodes or queues could not be read; without YARN, set smoke_skip_tags=yarn
    files:
      nodes: {facts: "hdfs.datanodes[?condition == 'ok'].address | [:200]"}
      listed: {facts: run.listed_paths}
    steps:
      - run: hadoop jar "$SMOKE_HELPER_JAR" record "$SMOKE_HDFS_DIR" "${SMOKE_HDFS_DIR%/*/*}/clustersmoke-baseline" nodes listed
        expect:
          - each: sha256
            regexp: "[0-9a-f]{64}"
