---
name: nodes
description: Each node proves itself by name, with one JVM and at most one application for each test.
parallel: true
# The helper gives each node one result.
x-results:
  - &broken {each: result, exact: broken, negate: true, say: "{detail}"}
  - &busy {each: result, exact: busy, negate: true, severity: error, say: "{detail}"}
  - &ineligible {each: result, exact: ineligible, negate: true, severity: skip, say: "{detail}"}
tests:
  - name: no node is down
    steps:
      - facts: "[hdfs.datanodes, yarn.nodemanagers][]"
        expect:
          - each: condition
            exact: down
            negate: true
            unknown: skip
            say: "{detail}"
            next: ssh {host} pgrep -a java
          - each: condition
            regexp: ok|down
            unknown: skip
            severity: skip
            say: "{detail}"
          - where: role == 'DataNode' && condition == 'ok'
            each: takes_blocks
            json: true
            allow_empty: true
            severity: skip
            say: the DataNode has only {storage_types} storage

  - name: every NodeManager runs a container
    tags: [yarn, containers, workers]
    requires: [yarn, queue]
    when: length(run.nodes) == `0` || length((yarn.nodemanagers || `[]`)[?condition == 'ok' && is_chosen]) > `0`
    jobs: 1
    # The probe bounds each of its waits. On thousands of nodes, they add up.
    timeout: 1800
    files: &workers
      nodemanagers:
        facts: >-
          yarn.nodemanagers[?condition == 'ok']
          .[host, name, address, rack || '', is_chosen, free_mb || `0`, join(',', labels || `[]`)]
      datanodes: {facts: "(hdfs.datanodes || `[]`)[?condition == 'ok' && takes_blocks].[host, name, address, rack || '', is_chosen]"}
      scheduling:
        facts: >-
          yarn.resourcemanagers[?state == 'active'] | [0].scheduling
          | [minimum_mb, step_mb, kill_wait_ms, monitor_interval_ms, fair_threshold]
    steps:
      # This step judges the links between workers, and their speed, by itself.
      - containers: 120
        expect:
          - <<: *broken
            next: yarn logs -applicationId {application}
          - <<: *busy
            next: yarn node -list -showDetails
          - *ineligible
          - {each: result, exact: full, negate: true, severity: skip, partial: true, say: "{detail}"}
          - json: true
            query: "!contains([].result, 'full') || length([?result == 'full']) < length([?result == 'proved'])"
            severity: error
            say: too many NodeManagers are full of other containers to be tested
            next: yarn node -list -showDetails
          - json: true
            query: length([?result != 'ineligible']) > `0`
            severity: error
            say: the queue can run on none of the NodeManagers
            next: yarn node -list -showDetails
          - where: result == 'proved'
            each: contains(services, 'mapreduce_shuffle')
            json: true
            allow_empty: true
            say: the NodeManager has no mapreduce_shuffle service, so MapReduce tasks fail there
            next: yarn node -list -showDetails
          - json: true
            query: length([?result == 'proved' && log_returned == null]) == `0`
            severity: skip
            say: log aggregation is off, so the containers' output was not read
          - where: log_returned != null
            each: log_returned
            json: true
            allow_empty: true
            say: "log aggregation is broken: what a container printed did not come back from yarn logs"
            next: yarn logs -applicationId {application}
          - where: java
            each: java == usual_java
            json: true
            allow_empty: true
            severity: warn
            say: containers run Java {java}, and on most nodes Java {usual_java}
            next: ssh {host} java -version
          - where: release
            each: release == usual_release
            json: true
            allow_empty: true
            say: tasks load the jars of {release}, and should load those of {usual_release}
            next: hdfs getconf -confKey mapreduce.application.classpath
          - where: result == 'proved'
            each: broken_codecs
            json: []
            allow_empty: true
            say: tasks cannot use {broken_codecs}
            next: ssh {host} hadoop checknative
          - where: result == 'proved'
            each: unusable_codecs
            json: []
            allow_empty: true
            severity: warn
            say: tasks that choose it cannot use {unusable_codecs}
            next: ssh {host} hadoop checknative

  - name: a peer can use the named hosts that only store
    tags: [yarn, containers, workers]
    requires: [yarn, queue]
    when: >-
      length(run.nodes) > `0` && length((hdfs.datanodes || `[]`)[?condition == 'ok' && takes_blocks && is_chosen]) > `0`
      && length((yarn.nodemanagers || `[]`)[?condition == 'ok']) > `0` && length(yarn.nodemanagers[?is_chosen]) == `0`
    jobs: 1
    files: *workers
    steps:
      - containers: 120

  - name: the client can write to each nameservice
    requires: [hdfs]
    when: length(hdfs.active) > `0`
    steps:
      - run: cat "$SMOKE_NAMESERVICES.json"
        expect:
          - <<: *broken
            next: hdfs getconf -nnRpcAddresses
          - {<<: *ineligible, partial: true}

  - name: every DataNode stores a block and returns it
    tags: [workers]
    requires: [hdfs]
    when: length(run.nodes) == `0` || length((hdfs.datanodes || `[]`)[?condition == 'ok' && takes_blocks && is_chosen]) > `0`
    jobs: 0
    files:
      nodes:
        facts: hdfs.datanodes[?condition == 'ok' && takes_blocks && is_chosen].join(`"\t"`, [[host, name, address], nameservices][])
    steps:
      - run: hadoop jar "$SMOKE_HELPER_JAR" datanodes "$SMOKE_NAMESERVICES" nodes
        expect:
          - <<: *broken
            next: ssh {host} ss -ltn
          - <<: *busy
            next: hdfs dfsadmin -report -live

  - name: an erasure-coded file comes back
    requires: [hdfs]
    when: length(hdfs.active[?striped_blocks > `0`]) > `0`
    jobs: 0
    files:
      nodes:
        facts: hdfs.datanodes[?condition == 'ok' && takes_blocks].join(`"\t"`, [[host, name, address], nameservices][])
    steps:
      - run: hadoop jar "$SMOKE_HELPER_JAR" striped "$SMOKE_NAMESERVICES" nodes
        expect:
          - <<: *broken
            unknown: skip
            say: "a file with the policy {name} does not come back: {detail}"
            next: hdfs ec -listPolicies

  - name: WebHDFS stores a file, and every DataNode serves it
    tags: [workers]
    requires: [hdfs]
    when: hdfs.has_webhdfs && (length(run.nodes) == `0` || length((hdfs.datanodes || `[]`)[?condition == 'ok' && is_chosen]) > `0`)
    otherwise: the default file system has no WebHDFS, or no chosen DataNode
    files:
      webhdfs: {file: ../files/webhdfs}
      cancel-tokens: {file: ../files/cancel-tokens}
      named: {facts: hdfs.webhdfs_skips_kerberos}
      namenodes: {facts: "[hdfs.active, hdfs.namenodes[?state != 'active']][].join(' ', [url, service])"}
      nodes: {facts: "hdfs.datanodes[?condition == 'ok'].join(' ', [[url, host], nameservices][])"}
      chosen: {facts: "hdfs.datanodes[?condition == 'ok' && is_chosen].url"}
    steps:
      - run: bash webhdfs "$SMOKE_NAMESERVICES"
        expect:
          - <<: *broken
            next: curl -sS {url}/jmx
    cleanup:
      - {run: bash cancel-tokens, retries: 10, delay: 3}

  - name: every JournalNode takes edits
    requires: [hdfs]
    when: length(hdfs.journalnodes[?up]) > `0`
    jobs: 0
    files:
      journals: {file: ../files/journals}
      nodes: {facts: "hdfs.journalnodes[?up].join(' ', [url, service, host, nameservice])"}
      seconds: {facts: "max(hdfs.namenodes[].edits_due)"}
    steps:
      - run: bash journals "$SMOKE_NAMESERVICES" "$(< seconds)" nodes
        expect:
          - <<: *broken
            next: ssh {host} pgrep -af proc_journalnode
          - *busy
          - {<<: *ineligible, partial: true}

  - name: the configured codecs work on the client
    requires: [hdfs]
    jobs: 0
    steps:
      - helper: codecs
        expect:
          - <<: *broken
            say: "the codec {name} does not work: {detail}"
            next: hadoop checknative
          - each: result
            exact: ineligible
            negate: true
            severity: warn
            say: "the codec {name} is listed, but jobs that choose it will fail: {detail}"
            next: hadoop checknative

  - name: a finished job can be fetched from the JobHistory server
    tags: [yarn]
    requires: [yarn, queue]
    when: history != null && history.up
    otherwise: no JobHistory server answers
    jobs: 1
    steps:
      - >-
        hadoop jar "$HADOOP_EXAMPLES_JAR" pi -Dmapreduce.job.ubertask.enable=true
        -conf "$SMOKE_OWN_HOME" 1 1
      - helper: jobs $SMOKE_NAME
        retries: 10
        delay: 2
        expect:
          - each: state
            exact: SUCCEEDED
            say: the JobHistory server has {name} as {state}
