---
name: hbase
description: Each master and region server, and a table's life. SMOKE_HBASE_NAMESPACE names another namespace than `default`.
service:
  order: 4
  address: SMOKE_HBASE
  commands: {SMOKE_HBASE: [hbase]}
  files: [hbase-site.xml]
  makes: table
  right: a login to HBase, and the right to read its status
  next: &status echo "status 'simple'" | hbase shell -n
requires: [hbase]
parallel: true
x-right: &right CREATE on the namespace, which is `default` unless SMOKE_HBASE_NAMESPACE names another, and the use of its own tables
tests:
  - name: no region server is dead, and no region is stuck
    next: *status
    steps:
      - facts: services.hbase.instances
        expect:
          - {id: well, each: fault, exact: "", say: "the {name} {fault}"}
          - where: state == 'removed'
            each: host
            exact: ""
            allow_empty: true
            severity: skip
            say: a dead region server that nothing lists is taken as removed
      - facts: services.hbase.troubles
        expect:
          - {id: stuck, each: count, number: 0, about: name, allow_empty: true, say: "{text}"}

  - name: every server runs the same release
    strict: true
    steps:
      - facts: services.hbase.instances[?version]
        expect:
          - {each: version == wanted_version, json: true, allow_empty: true, say: "the {name} runs {version}, not {wanted_version}"}

  - name: a pre-split table returns what was put
    cleanup_timeout: 60
    next: *status
    steps:
      - service: hbase round-trip $SMOKE_NAME seed$SMOKE_SEED
        right: *right
        expect:
          - {where: sent, each: failure, exact: "", say: "the region server takes or gives no row: {failure}"}
          - where: sent && !failure
            each: got == sent && scanned == sent
            json: true
            allow_empty: true
            say: "the region server got {sent}, but a get gives {got} and a scan {scanned}"
          - {where: "!sent", each: host, exact: "", allow_empty: true, severity: skip, say: it holds no region of the run's table}
    cleanup:
      - service: hbase remove $SMOKE_NAME

  - name: most of the tables are still there
    when: baseline != null
    next: echo list | hbase shell -n
    steps:
      - facts: baseline.losses[?service == 'hbase']
        expect:
          - {id: most, where: is_gone, each: percent, number: {max: 50}, allow_empty: true, unknown: skip, partial: true, say: "{text}"}
          - {id: some, where: "percent <= `50` || !is_gone", each: percent, number: {max: 20}, allow_empty: true, severity: warn, say: "{text}"}

  - name: the canary has every version of its rows
    when: baseline != null && baseline.canaries.hbase != null
    otherwise: no baseline has its canary
    next: echo list | hbase shell -n
    files:
      recorded: {facts: baseline.canaries.hbase}
    steps:
      - service: hbase read-canary $SMOKE_HBASE_CANARY
        right: READ on the baseline's table
        expect:
          - {json: {command: cat recorded}, say: the rows from before the upgrade are gone or changed}

  - name: flushed rows with three versions are left in HBase
    id: hbase
    during: baseline
    steps:
      - service: hbase write-canary $SMOKE_HBASE_CANARY
        right: *right
        expect:
          - {json: 6, query: length(@), say: the new table does not give its rows}

  - name: the canary in HBase is removed
    during: forget_baseline
    steps:
      - service: hbase remove $SMOKE_HBASE_CANARY
        right: *right
