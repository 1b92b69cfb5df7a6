---
name: hbase
description: The region servers and a table's life. SMOKE_HBASE_NAMESPACE names another namespace than `default`.
service:
  order: 4
  address: SMOKE_HBASE
  commands: {SMOKE_HBASE: [hbase]}
  files: [hbase-site.xml]
requires: [hbase]
parallel: true
files:
  hbase.rb: {file: ../files/hbase.rb}
  hbase: |
    echo "load './hbase.rb'" | ACTION=$1 "$SMOKE_HBASE" shell -n | sed -n 's/^.*answer: //p'
tests:
  - name: no region server is dead, and no region is stuck
    jobs: 0
    next: echo "status 'simple'" | hbase shell -n
    steps:
      - run: bash -o pipefail hbase servers
        expect:
          - each: state
            exact: well
            say: "{name} is {state}"

  - name: a pre-split table returns what was put
    jobs: 0
    cleanup_timeout: 40
    next: echo "status 'simple'" | hbase shell -n
    setup:
      - for row in a h p x; do echo "$row-$SMOKE_SEED $RANDOM-$SMOKE_NAME"; done > rows
    steps:
      - run: bash -o pipefail hbase table
        right: CREATE on the namespace, which is `default` unless SMOKE_HBASE_NAMESPACE names another
        expect:
          - exact: {command: echo 4 regions; sed 's/^/get /' rows; sed 's/^/scan /' rows; echo dropped}
    cleanup:
      - test -e dropped || bash -o pipefail hbase drop
