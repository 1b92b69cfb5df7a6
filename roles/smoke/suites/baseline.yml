---
name: baseline
description: Compares the cluster with how baseline.yml found it.
parallel: true
x-compared: &compared
  when: baseline != null
  otherwise: there is no baseline
tests:
  - name: it is the same file system
    <<: *compared
    requires: [hdfs]
    steps:
      - facts: baseline.nameservices
        expect:
          - each: is_same
            json: true
            say: >-
              HDFS was reformatted or is another cluster: it is {now.cluster_id} with {now.files} files,
              and was {before.cluster_id} with {before.files}
            next: hdfs dfs -ls /

  - name: most of the files and blocks are still there
    <<: *compared
    requires: [hdfs]
    needs: [it is the same file system]
    next: hdfs dfs -count '/*'
    steps:
      - facts: baseline.nameservices
        expect:
          - each: min([files_kept_percent, blocks_kept_percent])
            number: {min: 50}
            say: &shrunk HDFS has {now.files} files and {now.blocks} blocks, and had {before.files} and {before.blocks}
          - where: min([files_kept_percent, blocks_kept_percent]) >= `50`
            each: min([files_kept_percent, blocks_kept_percent])
            number: {min: 80}
            allow_empty: true
            severity: warn
            say: *shrunk

  - name: every node is back
    <<: *compared
    steps:
      - facts: "[hdfs.datanodes, yarn.nodemanagers][]"
        expect:
          - each: condition
            exact: down
            negate: true
            say: "{detail}"
            next: ssh {host} pgrep -a java
      - facts: baseline.retired
        expect:
          - each: detail
            exact: ""
            allow_empty: true
            say: "{detail}, and was in service at the baseline; if that is meant, add it to smoke_down_hosts"
            next: hdfs dfsadmin -report; yarn node -list -all

  - name: no more blocks lack a replica than before
    when: baseline != null && baseline.nameservices[0].before.under_replicated_blocks != null
    requires: [hdfs]
    needs: [it is the same file system]
    severity: warn
    steps:
      - facts: baseline.nameservices
        expect:
          - each: under_replication_grew
            json: false
            say: "{now.under_replicated_blocks} blocks are under-replicated, and {before.under_replicated_blocks} were"
            next: hdfs dfsadmin -report

  - name: every DataNode has its capacity
    <<: *compared
    requires: [hdfs]
    steps:
      - facts: baseline.datanodes
        expect:
          - each: size_kept_percent
            number: {min: 90}
            say: the DataNode has {size_kept_percent}% of the capacity that it had
            next: ssh {host} df -h

  - name: every NodeManager has its memory
    <<: *compared
    tags: [yarn]
    requires: [yarn]
    severity: warn
    steps:
      - facts: baseline.nodemanagers
        expect:
          - each: size_kept_percent
            number: {min: 90}
            unknown: skip
            say: the NodeManager offers {size_kept_percent}% of the memory that it did
            next: yarn node -list -showDetails

  - name: every node is in its rack
    <<: *compared
    next: yarn node -list -showDetails
    steps:
      - facts: "[baseline.datanodes, baseline.nodemanagers][]"
        expect:
          - each: rack_change
            exact: lost
            negate: true
            unknown: skip
            say: &rack the {name} is in the rack {rack}, and was in {rack_before}
          - where: rack_change
            each: rack_change
            exact: moved
            negate: true
            unknown: skip
            severity: warn
            say: *rack

  - name: every queue that was running still is
    <<: *compared
    tags: [yarn]
    requires: [yarn]
    steps:
      - facts: baseline.queues
        expect:
          - &running
            where: before != null
            each: state
            exact: RUNNING
            allow_empty: true
            say: the queue {name} is {state}
            next: yarn queue -status {name}
          # The fair scheduler gives no states, and does not say which queues it made on demand.
          - <<: *running
            where: before == null
            severity: warn

  - name: no protection or safeguard of data is weaker
    <<: *compared
    steps:
      - facts: baseline.undeclared[?severity == 'fail' && kind != 'path']
        expect:
          - &none
            each: name
            exact: ""
            allow_empty: true
            say: "{text}"
            next: put it back, or if it is meant, add its exact NAME=VALUE to smoke_expected_changes
      - facts: baseline.uncompared[?kind == 'setting']
        expect: &uncompared
          - where: is_core
            each: text
            exact: ""
            allow_empty: true
            severity: error
            say: "{text}"
          - where: "!is_core"
            each: text
            exact: ""
            allow_empty: true
            severity: skip
            partial: true
            say: "{text}"

  - name: the listed paths have their metadata
    when: baseline != null && baseline.has_paths
    requires: [hdfs]
    needs: [it is the same file system]
    steps:
      - facts: baseline.undeclared[?kind == 'path']
        expect:
          - <<: *none
            where: severity == 'fail'
          - &warns
            where: severity == 'warn'
            each: name
            exact: ""
            allow_empty: true
            severity: warn
            say: "{text}"
      - facts: baseline.uncompared[?kind == 'path']
        expect: *uncompared

  - name: no other setting, queue, heap or limit has changed
    <<: *compared
    steps:
      - facts: baseline.undeclared[?kind != 'path' && kind != 'leftover']
        expect: [*warns]

  - name: nothing is left of the old release
    when: baseline != null && baseline.is_upgraded
    steps:
      - facts: baseline.undeclared[?kind == 'leftover']
        expect: [*warns]

  - name: no daemon logs a new kind of error
    when: baseline != null && length(baseline.logged_roles) > `0`
    severity: warn
    steps:
      - facts: baseline.new_errors
        expect:
          - each: line
            exact: ""
            allow_empty: true
            say: "the {name} logs a new error since {first}: {line}"
            next: ssh {host} grep -A 5 -F {first} {file}
      - facts: configurations[?log_problem]
        expect:
          - each: log_problem
            exact: ""
            allow_empty: true
            severity: skip
            say: a daemon's log cannot be read by this account

  - name: the client's transfers are not several times slower
    when: baseline != null && length(baseline.speeds) > `0`
    requires: [hdfs]
    severity: warn
    # The run's own jobs load a small cluster for a while.
    retries: 2
    delay: 15
    files:
      nodes: {facts: "hdfs.datanodes[?condition == 'ok' && takes_blocks] | [:3].join(`\"\\t\"`, [host, name, address])"}
      limits: {facts: "baseline.speeds[].join(`\"\\t\"`, [name, to_string(before), to_string(least)])"}
    steps:
      - helper: speeds $SMOKE_HDFS_DIR $SMOKE_LOCAL_DIR/nodes $SMOKE_LOCAL_DIR/limits
        expect:
          - where: least
            each: speed >= least
            json: true
            unknown: skip
            say: "the cluster is slow: the best {name} between the client and a DataNode makes {speed} MB/s, and made {before}"
            next: ip -s link; hdfs getconf -confKey dfs.data.transfer.protection

  # A superuser or a policy may rightly allow these, so they are tried only if the baseline saw them refused.
  - name: a forbidden read is still denied
    when: baseline != null && baseline.protections.denies_reads
    requires: [hdfs]
    steps:
      - helper: protections $SMOKE_HDFS_DIR
        expect:
          - each: denies_reads
            json: true
            say: this account can read a file with mode 000, which was denied at the baseline
            next: hdfs getconf -confKey dfs.permissions.enabled; hdfs groups

  - name: a caller without a ticket is still refused
    when: baseline != null && baseline.protections.needs_ticket
    requires: [hdfs]
    steps:
      - helper: protections $SMOKE_HDFS_DIR
        expect:
          - each: needs_ticket
            json: true
            say: HDFS answers a caller without a Kerberos ticket, which it refused at the baseline
            next: hdfs getconf -confKey hadoop.security.authentication

  - name: the canaries and the listed files have their content
    <<: *compared
    requires: [hdfs]
    needs: [it is the same file system]
    jobs: 0
    files:
      hashes: {facts: "baseline.files[].join(`\"\\t\"`, [sha256, to_string(canary), path])"}
    steps:
      - run: hadoop jar "$SMOKE_HELPER_JAR" verify hashes
        expect:
          - each: state
            exact: intact
            say: "{name} {state}"
            next: hdfs fsck {name} -files -blocks -locations
          - where: state == 'intact'
            each: damaged_on
            json: []
            allow_empty: true
            severity: warn
            say: the replica of {name} on {damaged_on} is damaged
            next: hdfs fsck {name} -files -blocks -locations

  - name: no baseline was taken elsewhere
    when: baseline == null
    requires: [hdfs]
    steps:
      # The canaries' folder lies beside the run's own.
      - fs: -stat %n $SMOKE_HDFS_DIR/../../clustersmoke-baseline
        rc: [0, 1]
        expect:
          - exact: ""
            severity: error
            say: a baseline's canaries are in HDFS, but not its file or copy; set smoke_baseline, or run forget_baseline.yml
            next: ls ~/.local/state/clustersmoke
