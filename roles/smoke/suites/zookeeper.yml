---
name: zookeeper
description: Every member is in the quorum, and has what was just written.
service:
  order: 1
  address: SMOKE_ZOOKEEPER
  files: [zoo.cfg]
  on_hadoop: true
  makes: znode
requires: [zookeeper]
parallel: true
tests:
  - name: there is one leader, and every member is in the quorum
    next: echo srvr | nc HOST PORT
    steps:
      - facts: services.zookeeper.instances
        expect:
          - {id: well, each: fault, exact: "", say: "the {name} {fault}", next: "ssh {host} pgrep -af QuorumPeer"}
          - id: one_leader
            json: true
            query: >-
              length([?state == 'leader' || state == 'standalone']) == `1`
              && (length([?state == 'standalone']) == `0` || length(@) == `1`)
            say: the members do not have exactly one leader

  - name: every member runs the same release
    strict: true
    steps:
      - facts: services.zookeeper.instances[?version]
        expect:
          - {each: version == wanted_version, json: true, allow_empty: true, say: "the {name} runs {version}, not {wanted_version}"}

  - name: a new znode is read back from every member
    when: length(services.zookeeper.instances[?fault == '']) > `0`
    steps:
      # The znode is ephemeral, so it needs no cleanup.
      - service: zookeeper round-trip $SMOKE_NAME seed$SMOKE_SEED
        right: CREATE on the znode /, and any login that the ensemble asks for
        expect:
          - each: read
            exact: {command: printf %s "seed$SMOKE_SEED"}
            say: "the ZooKeeper member does not return the new znode: {read}"
            next: echo srvr | nc {host} {port}

  - name: the canary has its data and its ACL
    when: baseline != null && baseline.canaries.zookeeper != null
    otherwise: no baseline has its canary
    files:
      recorded: {facts: baseline.canaries.zookeeper}
    steps:
      - service: zookeeper read-canary $SMOKE_ZOOKEEPER_CANARY
        expect:
          - {json: {command: cat recorded}, say: the znode from before the upgrade is gone or changed}

  - name: a znode with an ACL is left in ZooKeeper
    id: zookeeper
    during: baseline
    steps:
      - service: zookeeper write-canary $SMOKE_ZOOKEEPER_CANARY
        right: CREATE and DELETE on the znode /

  - name: the canary in ZooKeeper is removed
    during: forget_baseline
    steps:
      - service: zookeeper remove $SMOKE_ZOOKEEPER_CANARY
        right: DELETE on the znode /
