---
name: health
description: Rules over what the daemons say of themselves. They write nothing, and take seconds.
# Baselines know a problem by its test's name and its expectation's id, so keep both when you reword a rule.
tests:
  - name: every certificate is trusted, and lasts 30 more days
    when: length(certificates) > `0`
    steps:
      - facts: certificates
        expect:
          - id: trusted
            each: trusted
            json: true
            unknown: skip
            say: "the certificate of {url} is not trusted: {problem}"
            next: &show-certificate curl -kvI {url}
          - id: days_left
            where: trusted
            each: days_left
            number: {min: 30}
            unknown: skip
            severity: warn
            say: the certificate of {url} expires in {days_left} days
            next: *show-certificate

  - name: a NameNode is active
    tags: [version]
    requires: [hdfs]
    guards: [hdfs]
    steps:
      - facts: hdfs.nameservices
        expect:
          - id: active
            each: active
            number: 1
            say: "{detail}"
            next: hdfs getconf -namenodes

  - name: every NameNode answers
    requires: [hdfs]
    needs: [a NameNode is active]
    steps:
      - facts: hdfs.namenodes
        expect:
          - id: up
            where: "!declared_down"
            each: up
            json: true
            say: the NameNode does not answer, so HDFS has no standby
            next: hdfs haadmin -getAllServiceState

  - name: every Router serves
    requires: [hdfs]
    when: length(hdfs.routers) > `0`
    steps:
      - facts: hdfs.routers
        expect:
          - id: up
            where: "!declared_down"
            each: up
            json: true
            say: the Router does not answer
            next: ssh {host} pgrep -af dfsrouter
          - id: safe_mode
            where: up
            each: safe_mode
            exact: ""
            allow_empty: true
            say: the Router is in safe mode
            next: hdfs dfsrouteradmin -safemode get

  - name: every standby NameNode could take over
    requires: [hdfs]
    needs: [a NameNode is active]
    when: length(hdfs.standbys) > `0`
    retries: 3
    delay: 5
    steps:
      - facts: hdfs.standbys
        expect:
          - id: unready
            each: unready
            exact: ""
            say: the standby NameNode {unready}
            next: hdfs haadmin -getAllServiceState

  - name: the NameNodes say where their journals and controllers are
    requires: [hdfs]
    when: length(hdfs.active[?is_ha]) > `0`
    steps:
      - facts: hdfs.active[?is_ha]
        expect:
          - id: conf_problem
            each: conf_problem
            exact: ""
            severity: warn
            say: "JournalNodes and failover controllers may have gone untested: {conf_problem}"
            next: curl {url}/conf

  - name: every NameNode has its failover controller
    requires: [hdfs]
    when: length(hdfs.namenodes[?controller_port]) > `0`
    steps:
      - facts: hdfs.namenodes[?controller_port]
        expect:
          - id: controller_up
            each: controller_up
            json: true
            unknown: skip
            say: the failover controller does not listen on port {controller_port}, so failover is not automatic
            next: ssh {host} pgrep -af proc_zkfc

  - name: every JournalNode answers
    requires: [hdfs]
    when: length(hdfs.journalnodes) > `0`
    steps:
      - facts: hdfs.journalnodes
        expect:
          - id: up
            where: "!declared_down"
            each: up
            json: true
            say: the JournalNode does not answer
            next: ssh {host} pgrep -af proc_journalnode

  - name: the client can follow a failover
    requires: [hdfs]
    when: length(hdfs.namenodes[?is_ha]) > `0`
    steps:
      - facts: "{host: run.host, is_pinned: hdfs.is_pinned, default_fs: hdfs.default_fs}"
        expect:
          - id: is_pinned
            each: is_pinned
            json: false
            say: "the client is pinned to one NameNode: fs.defaultFS is {default_fs}, and not the nameservice"
            next: hdfs getconf -confKey dfs.nameservices

  - name: HDFS is out of safe mode
    requires: [hdfs]
    guards: [hdfs]
    needs: [a NameNode is active]
    retries: 5
    delay: 5
    steps:
      - facts: hdfs.active
        expect:
          - id: safe_mode
            each: safe_mode
            exact: ""
            # Not Hadoop's own text, which recommends forcing safe mode off.
            say: "safe mode is on: {safe_mode_reason}"
            next: hdfs dfsadmin -safemode get

  - name: every DataNode is live
    requires: [hdfs]
    needs: [a NameNode is active]
    steps:
      - facts: hdfs.datanodes
        expect:
          - id: condition
            each: condition
            exact: down
            negate: true
            say: "{detail}"
            next: ssh {host} pgrep -af proc_datanode
          - each: condition
            regexp: ok|down
            severity: skip
            say: "{detail}"

  - name: every DataNode serves each nameservice
    requires: [hdfs]
    needs: [a NameNode is active]
    when: length(hdfs.active) > `1`
    retries: 3
    delay: 5
    steps:
      - facts: hdfs.datanodes[?condition == 'ok']
        expect:
          - id: unserved
            each: unserved
            json: []
            say: the DataNode does not serve {unserved}, which its peers do
            next: ssh {host} hdfs getconf -confKey dfs.internal.nameservices
      - facts: hdfs.active
        expect:
          - id: live_datanodes
            each: live_datanodes
            number: {min: 1}
            say: no DataNode serves {service}
            next: hdfs dfsadmin -fs {uri} -report

  - name: HDFS has a DataNode to write to
    requires: [hdfs]
    guards: [hdfs]
    needs: [a NameNode is active]
    next: hdfs dfsadmin -report
    steps:
      - facts: length(hdfs.datanodes[?condition == 'ok'])
        expect:
          - number: {min: 1}
            say: working DataNodes

  - name: HDFS has a DataNode for each replica
    requires: [hdfs]
    needs: [a NameNode is active]
    steps:
      - facts: >-
          {host: run.host, replication: hdfs.replication, required: hdfs.datanodes_to_append,
          datanodes: length(hdfs.datanodes[?!starts_with(admin_state || '', 'Decommission')])}
        expect:
          - id: enough_to_append
            where: required > datanodes
            each: &both_counts join(' on ', [to_string(replication), to_string(datanodes)])
            exact: ""
            allow_empty: true
            say: "dfs.replication is {replication}, which is more than the cluster's DataNodes ({datanodes}), so appends fail"
            next: hdfs getconf -confKey dfs.replication
          - id: enough_datanodes
            where: replication > datanodes && required <= datanodes
            each: *both_counts
            exact: ""
            allow_empty: true
            severity: warn
            say: "dfs.replication is {replication}, which is more than the cluster's DataNodes ({datanodes})"
            next: hdfs getconf -confKey dfs.replication

  - name: the NameNode has counted every block
    requires: [hdfs]
    needs: [a NameNode is active]
    retries: 3
    delay: 5
    steps:
      - facts: hdfs.datanodes[?condition == 'ok']
        expect:
          - id: has_reported
            each: has_reported
            json: true
            unknown: skip
            say: the DataNode has sent no block report, so the NameNode does not know what it stores
            next: ssh {host} hdfs getconf -confKey dfs.blockreport.initialDelay
      - facts: hdfs.active
        expect:
          - id: is_counting_blocks
            each: is_counting_blocks
            json: false
            severity: error
            say: the NameNode is still checking its blocks, so it cannot yet tell how many are missing; run again later

  - name: no block is missing or corrupt
    requires: [hdfs]
    needs: [a NameNode is active]
    next: hdfs fsck / -list-corruptfileblocks
    steps:
      - facts: hdfs.active
        expect:
          - id: missing_blocks
            about: block_pool
            each: missing_blocks
            number: 0
            say: "missing blocks: {missing_blocks}, such as {damaged_files[:1]}"
          - id: corrupt_blocks
            about: block_pool
            each: corrupt_blocks
            number: 0
            severity: warn
            say: "blocks with a corrupt replica: {corrupt_blocks}"

  - name: few blocks lack a replica
    requires: [hdfs]
    needs: [a NameNode is active]
    severity: warn
    next: hdfs dfsadmin -report
    steps:
      - facts: hdfs.active
        expect:
          - id: under_replicated_blocks
            about: block_pool
            where: under_replicated_blocks == null || under_replicated_blocks > usual_under_replicated
            each: under_replicated_blocks
            number: 0
            allow_empty: true
            say: "{under_replicated_blocks} of {blocks} blocks are under-replicated"

  - name: a rolling upgrade has its rollback image
    requires: [hdfs]
    needs: [a NameNode is active]
    severity: warn
    steps:
      - facts: hdfs.active
        expect:
          - id: lacks_rollback_image
            about: block_pool
            each: lacks_rollback_image
            json: false
            say: a rolling upgrade was begun, but no rollback image exists, so HDFS cannot be rolled back
            next: hdfs dfsadmin -rollingUpgrade query

  - name: no disk has failed
    requires: [hdfs]
    needs: [a NameNode is active]
    steps:
      - facts: hdfs.datanodes[?condition == 'ok']
        expect:
          - id: failed_volumes
            each: failed_volumes
            number: 0
            say: "the DataNode's failed volumes: {failed_volumes} {failed_folders}"
            next: ssh {host} df -h
      - facts: hdfs.active
        expect:
          - id: failed_name_folders
            each: failed_name_folders
            json: []
            say: the NameNode cannot write {failed_name_folders}
            next: ssh {host} df -h
          - id: disabled_journals
            each: disabled_journals
            json: []
            unknown: skip
            say: the NameNode has given up {disabled_journals}
            next: ssh {host} df -h

  - name: HDFS has free space
    requires: [hdfs]
    needs: [a NameNode is active]
    next: hdfs dfs -df -h
    steps:
      - facts: hdfs.active
        expect:
          - id: nearly_full
            about: block_pool
            each: used_percent
            number: {max: 90}
            severity: warn
            say: HDFS is {used_percent}% full
          - id: full
            about: block_pool
            each: used_percent
            number: {max: 99}
            say: HDFS is all but full

  - name: checkpoints are being made
    requires: [hdfs]
    needs: [a NameNode is active]
    severity: warn
    steps:
      - facts: hdfs.active
        expect:
          - id: checkpoint_is_late
            about: block_pool
            each: checkpoint_is_late
            json: false
            unknown: skip
            say: >-
              the last checkpoint was {checkpoint_age} s and {transactions_since_checkpoint} transactions ago,
              and one is due every {checkpoint_due} s
            next: hdfs getconf -secondaryNameNodes
      - facts: "[hdfs.secondary][?@]"
        expect:
          - id: secondary_up
            each: up || declared_down
            json: true
            allow_empty: true
            say: the SecondaryNameNode does not answer
            next: ssh {host} pgrep -af proc_secondarynamenode

  - name: ordinary users can write to the shared folders
    requires: [hdfs]
    needs: [a NameNode is active]
    when: hdfs.shared_folders != `[]`
    severity: warn
    steps:
      - facts: hdfs.shared_folders
        expect:
          - id: mode
            each: mode
            regexp: .*[37]
            unknown: skip
            say: "{name} in HDFS has mode {mode}, so not every user can write there"
            next: hdfs dfs -ls -d {name}

  - name: WebHDFS asks for a ticket
    requires: [hdfs]
    when: hdfs.webhdfs_skips_kerberos
    severity: warn
    steps:
      - facts: hdfs.active[?is_default]
        expect:
          - id: skips_kerberos
            about: block_pool
            each: url
            exact: ""
            say: Kerberos is on, but {url} lets anyone read and write HDFS under any name
            next: hdfs getconf -confKey hadoop.http.authentication.type

  - name: a ResourceManager is active
    tags: [yarn]
    requires: [yarn]
    guards: [yarn]
    steps:
      - facts: yarn.service
        expect:
          - id: active
            each: active
            number: 1
            say: "{detail}"
            next: yarn node -list

  - name: every ResourceManager answers
    tags: [yarn]
    requires: [yarn]
    needs: [a ResourceManager is active]
    steps:
      - facts: yarn.resourcemanagers
        expect:
          - id: up
            where: "!declared_down"
            each: up
            json: true
            say: the ResourceManager does not answer, so YARN has no standby
            next: yarn rmadmin -getAllServiceState

  - name: every NodeManager is running and healthy
    tags: [yarn]
    requires: [yarn]
    needs: [a ResourceManager is active]
    steps:
      - facts: yarn.nodemanagers
        expect:
          - id: condition
            each: condition
            exact: down
            negate: true
            say: "{detail}"
            next: yarn node -list -all
          - each: condition
            regexp: ok|down
            severity: skip
            say: "{detail}"

  - name: no running NodeManager reports trouble
    tags: [yarn]
    requires: [yarn]
    needs: [a ResourceManager is active]
    steps:
      - facts: yarn.nodemanagers[?condition == 'ok']
        expect:
          - id: failed_folders
            each: failed_folders
            number: 0
            allow_empty: true
            say: "the NodeManager has lost a disk: {health}"
            next: ssh {host} df -h
          - id: health
            where: failed_folders == `0`
            each: health
            exact: ""
            allow_empty: true
            severity: warn
            say: "the NodeManager reports: {health}"
            next: ssh {host} df -h

  - name: YARN has a NodeManager to run on
    tags: [yarn]
    requires: [yarn]
    guards: [yarn]
    needs: [a ResourceManager is active]
    next: yarn node -list -all
    steps:
      - facts: length(yarn.nodemanagers[?condition == 'ok'])
        expect:
          - number: {min: 1}
            say: working NodeManagers

  - name: the JobHistory server answers
    tags: [yarn]
    when: history != null
    otherwise: the client names no JobHistory server
    steps:
      - facts: history
        expect:
          - id: up
            where: "!declared_down"
            each: up
            json: true
            unknown: skip
            say: the JobHistory server does not answer
            next: ssh {host} pgrep -af proc_historyserver

  - name: the timeline server that jobs need answers
    tags: [yarn]
    guards: [yarn]
    when: timeline != null && timeline.is_needed
    steps:
      - facts: timeline
        expect:
          - id: up
            each: up
            json: true
            say: the timeline server does not answer at {url}, and jobs wait for it
            next: &ask-timeline hdfs getconf -confKey yarn.timeline-service.enabled

  - name: the timeline server answers
    tags: [yarn]
    when: timeline != null && !(timeline.is_needed)
    severity: warn
    steps:
      - facts: timeline
        expect:
          - id: up
            each: up || declared_down
            json: true
            say: the timeline server does not answer at {url}; MapReduce jobs run without it
            next: *ask-timeline

  - name: the daemons' log, temporary and name folders have room
    when: length(disks) > `0`
    steps:
      - facts: disks
        expect:
          - id: full
            where: free_mb < `100`
            each: used_percent
            number: {max: 98}
            allow_empty: true
            say: &room the {role}'s {purpose} folder {name} is {used_percent}% full, with {free_mb} MB free
            next: &ask-room ssh {host} df -h {name}
          - id: nearly_full
            where: free_mb < `10240` && (free_mb >= `100` || used_percent <= `98`)
            each: used_percent
            number: {max: 89}
            allow_empty: true
            severity: warn
            say: *room
            next: *ask-room

  - name: every node is known by its right name
    when: length(daemons[?role == 'DataNode' || role == 'NodeManager']) > `0`
    otherwise: no worker is known
    steps:
      - facts: "[hdfs.datanodes, yarn.nodemanagers][] | [?condition == 'ok']"
        expect:
          - id: name_works
            each: name_works
            json: true
            unknown: skip
            say: the {role} registered as '{name}', which does not lead a client to it
            next: getent hosts {name}

  - name: every node is in the inventory
    when: run.lists_workers
    otherwise: the inventory has no group of workers
    severity: warn
    steps:
      - facts: "[hdfs.datanodes, yarn.nodemanagers][] | [?condition == 'ok']"
        expect:
          - id: in_inventory
            where: is_chosen
            allow_empty: true
            each: in_inventory
            json: true
            unknown: skip
            say: a {role} runs here, but the inventory has no such host
            next: getent hosts {name}

  - name: every worker in the cluster's own files has registered
    when: length(worker_files) > `0` || length(absent_workers) > `0`
    # These files go stale.
    severity: warn
    steps:
      - facts: absent_workers
        expect:
          - id: registered
            each: name
            exact: ""
            allow_empty: true
            say: no {name} has registered from this host, which {file} lists
            next: ssh {host} pgrep -a java

  - name: every daemon runs the expected version
    tags: [version]
    # What was wrong before the upgrade is exactly what the upgrade should have changed.
    strict: true
    steps:
      - facts: daemons
        expect:
          - id: version_is_right
            where: role != 'SecondaryNameNode' && role != 'JobHistoryServer' && role != 'JournalNode'
            each: version_is_right
            json: true
            say: &version the {role} runs {version}, not {wanted_version}
            next: &ask-version ssh {host} hadoop version
          - id: optional_version_is_right
            where: role == 'SecondaryNameNode' || role == 'JobHistoryServer' || role == 'JournalNode'
            each: version_is_right
            json: true
            unknown: skip
            say: *version
            next: *ask-version
      - facts: "{host: run.host, version: run.client_version, wanted_version: daemons[0].wanted_version}"
        expect:
          - id: client_version
            each: version == wanted_version
            where: version && wanted_version
            json: true
            severity: warn
            unknown: skip
            say: the client is {version}, not {wanted_version}
            next: *ask-version

  - name: every daemon runs the same Java
    severity: warn
    steps:
      - facts: daemons
        expect:
          - id: java_is_usual
            each: java_is_usual
            json: true
            unknown: skip
            say: the {role} runs Java {java}, and most daemons run Java {usual_java}
            next: ssh {host} pgrep -a java

  - name: the hosts' clocks agree
    when: length(clocks) > `1`
    otherwise: the run logged in to only one host
    steps:
      - facts: clocks
        expect:
          - id: small_skew
            where: skew <= `300`
            each: skew
            number: {max: 5}
            severity: warn
            say: &clock the clock is {offset} s off the other hosts' time
            next: &ask-time ssh {host} timedatectl
          # Beyond five minutes, Kerberos tickets are refused.
          - id: large_skew
            each: skew
            number: {max: 300}
            say: *clock
            next: *ask-time

  - name: hosts in one role have the same configuration
    severity: warn
    steps:
      - facts: configurations
        expect:
          - id: differences
            each: differences
            json: []
            unknown: skip
            say: "{role}: {differences[:3]}"
            next: ssh {host} ls -lt {folder}

  - name: no client is weaker than the NameNodes' files
    severity: warn
    when: length(configurations[?weaker != null]) > `0`
    steps:
      - facts: configurations[?weaker != null]
        expect:
          - id: weaker
            each: weaker
            json: []
            say: "client: {weaker[:2]}"
            next: ssh {host} ls -lt {folder}

  - name: no daemon is running out of open files
    severity: warn
    when: length(configurations[?open_files_percent != null]) > `0`
    steps:
      - facts: configurations[?open_files_percent != null]
        expect:
          - id: open_files_percent
            each: open_files_percent
            number: {max: 90}
            say: the {role} has {open_files} files open, and may have {open_files_limit}
            next: ssh {host} pgrep -a java

  - name: every daemon has loaded its configuration
    severity: warn
    steps:
      - facts: configurations[?role != 'client']
        expect:
          - id: not_loaded
            each: not_loaded
            json: []
            unknown: skip
            say: the {role} has not loaded the change to {not_loaded[:3]}
            next: ssh {host} ls -lt {folder}
