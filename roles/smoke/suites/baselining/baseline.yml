---
name: canaries
tests:
  - name: the last upgrade was finalized
    requires: [hdfs]
    severity: warn
    steps:
      - facts: hdfs.active
        expect:
          - each: rollback_possible
            json: false
            unknown: skip
            say: an earlier upgrade was never finalized, and HDFS starts no other until it is
            next: hdfs dfsadmin -rollingUpgrade query; hdfs dfsadmin -upgrade query

  - name: the masters' and clients' settings can be read
    severity: warn
    steps:
      - facts: configurations[?own_effective == null && role != 'DataNode' && role != 'NodeManager']
        expect:
          - each: name
            exact: ""
            allow_empty: true
            say: "the baseline will lack the {role}'s settings: {problem}"

  - name: the listed paths can be read
    requires: [hdfs]
    steps:
      - facts: run
        expect:
          - each: paths_problem
            exact: ""
            say: "smoke_baseline_paths: {paths_problem}"
      - facts: paths || `[]`
        expect:
          - each: kind
            exact: absent
            negate: true
            allow_empty: true
            say: "smoke_baseline_paths: {path} does not exist"

  # The baseline is made of what the tests below print.
  - name: the client's transfers are timed
    id: speeds
    requires: [hdfs]
    needs: [the listed paths can be read]
    when: hdfs.datanodes != null
    files:
      nodes: {facts: "(hdfs.datanodes || `[]`)[?condition == 'ok' && takes_blocks] | [:3].join(`\"\\t\"`, [host, name, address])"}
    steps:
      - helper: speeds $SMOKE_HDFS_DIR $SMOKE_LOCAL_DIR/nodes

  - name: it is known what HDFS refuses
    id: protections
    requires: [hdfs]
    needs: [the listed paths can be read]
    steps:
      - helper: protections $SMOKE_HDFS_DIR

  - name: canaries are written, and the listed files hashed
    id: canaries
    requires: [hdfs]
    needs: [it is known what HDFS refuses]
    jobs: 0
    when: >-
      length(hdfs.active[?cluster_id]) == length(hdfs.nameservices) && hdfs.datanodes != null
      && (yarn.nodemanagers != null && yarn.queues != null || contains(run.skip_tags, 'yarn'))
    otherwise: the cluster's identity, nodes or queues could not be read; without YARN, set smoke_skip_tags=yarn
    files:
      nodes: {facts: "hdfs.datanodes[?condition == 'ok'].address | [:200]"}
      listed: {facts: "(paths || `[]`)[?kind == 'file' && fits_hashing].path"}
    steps:
      - run: hadoop jar "$SMOKE_HELPER_JAR" record "$SMOKE_HDFS_DIR" "${SMOKE_HDFS_DIR%/*/*}/clustersmoke-baseline" nodes listed
        expect:
          - each: sha256
            regexp: "[0-9a-f]{64}"

  - name: an erasure-coded canary is written
    id: striped
    requires: [hdfs]
    needs: [canaries]
    jobs: 0
    when: length(hdfs.active[?striped_blocks > `0`]) > `0`
    files:
      nodes: {facts: "hdfs.datanodes[?condition == 'ok'].address"}
    steps:
      - hadoop jar "$SMOKE_HELPER_JAR" record-striped "$SMOKE_HDFS_DIR" "${SMOKE_HDFS_DIR%/*/*}/clustersmoke-baseline" nodes
