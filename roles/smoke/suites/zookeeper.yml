---
name: zookeeper
description: Every member is in the quorum, and has what was just written.
service:
  order: 1
  address: SMOKE_ZOOKEEPER
requires: [zookeeper]
parallel: true
files:
  zookeeper: {file: ../files/zookeeper}
tests:
  - name: there is one leader, and every member is in the quorum
    retries: 2
    delay: 5
    steps:
      - run: bash zookeeper modes
        expect:
          - each: mode
            regexp: leader|follower|observer|standalone
            say: "the ZooKeeper member is outside the quorum: {answer}"
            next: echo srvr | nc {host} {port}
          - json: true
            query: length([?mode == 'leader']) == `1` || (length(@) == `1` && @[0].mode == 'standalone')
            say: the members do not have exactly one leader

  - name: a new znode is read back from every member
    needs: ["there is one leader, and every member is in the quorum"]
    jobs: 0
    steps:
      - run: bash zookeeper ask "$SMOKE_ZOOKEEPER" create "/$SMOKE_NAME" "seed$SMOKE_SEED"
        right: CREATE and DELETE on the znode /
      - run: bash zookeeper reads "/$SMOKE_NAME" "seed$SMOKE_SEED"
        expect:
          - each: has_it
            json: true
            say: the ZooKeeper member does not return the new znode
            next: echo srvr | nc {host} {port}
    cleanup:
      - bash zookeeper ask "$SMOKE_ZOOKEEPER" delete "/$SMOKE_NAME" 2>&1 | tee answer >&2 || grep -q 'Node does not exist' answer
