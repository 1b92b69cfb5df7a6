---
name: failover
description: Moves the active masters during a write and a job, and moves them back. It needs an administrator's account.
requires: [hdfs]
x-allowed: &allowed
  when: run.allows_failover
  otherwise: the drill changes the cluster's state, so it needs smoke_allow_failover
tests:
  - name: the NameNodes are fit for a drill
    <<: *allowed
    steps:
      - facts: hdfs.default_pair
        expect:
          - each: "active != null && standby != null"
            json: true
            say: the default file system lacks an active NameNode, or a standby that could take over
            next: hdfs haadmin -getAllServiceState

  - name: a write survives a NameNode failover
    <<: *allowed
    needs: [the NameNodes are fit for a drill]
    timeout: 600
    cleanup_timeout: 180
    next: hdfs haadmin -getAllServiceState
    files:
      pair: {facts: "hdfs.default_pair.[service, active || '', standby || '']"}
      move: |
        # usage: move away|back
        { read -r service; read -r from; read -r to; } < pair
        if [ "$1" = back ]; then set -- "$to" "$from"; else set -- "$from" "$to"; fi
        state() { hdfs haadmin -ns "$service" -getServiceState "$1"; }
        [ "$(state "$2")" = active ] || hdfs haadmin -ns "$service" -failover "$1" "$2" >&2
        [ "$(state "$1") $(state "$2")" = "standby active" ]
    setup:
      - head -c 3000000 /dev/urandom > first; head -c 3000000 /dev/urandom > second
    steps:
      - >-
        set +e; { cat first; until [ -e moved ]; do sleep 1; done; cat second; }
        | { hdfs dfs -put - "$SMOKE_HDFS_DIR/data"; echo $? > exited; } > log 2>&1 &
      - {fs: -test -e $SMOKE_HDFS_DIR/data._COPYING_, retries: 60}
      - sh move away && touch moved
      - until [ -s exited ]; do sleep 1; done; cat log >&2; exit "$(< exited)"
      - run: hdfs dfs -cat "$SMOKE_HDFS_DIR/data" | sha256sum
        expect:
          - exact: {command: cat first second | sha256sum}
      - &back {run: sh move back, retries: 5, delay: 10}
    cleanup: [*back]

  - name: the ResourceManagers are fit for a drill
    <<: *allowed
    tags: [yarn]
    requires: [yarn]
    steps:
      - facts: "{states: yarn.resourcemanagers[?recovers_jobs].state}"
        expect:
          - each: contains(states, 'active') && contains(states, 'standby')
            json: true
            say: YARN lacks an active and a standby ResourceManager that recover running jobs
            next: yarn rmadmin -getAllServiceState
      # Any of them may win the election.
      - facts: yarn.resourcemanagers[?up]
        expect:
          - each: preserves_work
            json: true
            say: >-
              a failover would kill every running container: the ResourceManager needs
              yarn.resourcemanager.recovery.enabled and yarn.resourcemanager.work-preserving-recovery.enabled
            next: curl {url}/conf

  - name: a job survives a ResourceManager failover
    <<: *allowed
    tags: [yarn]
    requires: [yarn]
    needs: [the ResourceManagers are fit for a drill]
    jobs: 1
    timeout: 600
    cleanup_timeout: 180
    next: yarn rmadmin -getAllServiceState
    files:
      pair: {facts: "[yarn.resourcemanagers[?state == 'active'] | [0].id, yarn.resourcemanagers[?state == 'standby'] | [0].id]"}
      move: |
        # usage: move away|back. A ResourceManager has no graceful failover, and rmadmin asks before it forces one.
        { read -r from; read -r to; } < pair
        if [ "$1" = back ]; then set -- "$to" "$from"; else set -- "$from" "$to"; fi
        state() { yarn rmadmin -getServiceState "$1"; }
        if [ "$(state "$2")" != active ]; then
          echo Y | yarn rmadmin -transitionToStandby --forcemanual "$1" >&2
          echo Y | yarn rmadmin -transitionToActive --forcemanual "$2" >&2
        fi
        [ "$(state "$1") $(state "$2")" = "standby active" ]
      running: yarn application -list -appStates RUNNING -appTags "$SMOKE_NAME" | grep application_
    setup:
      - shuf -i 1-1000 > numbers
      - fs: -put numbers $SMOKE_HDFS_DIR/in
    steps:
      - >-
        set +e; { hadoop jar "$HADOOP_STREAMING_JAR" -Dmapreduce.job.maps=1 -Dmapreduce.job.reduces=1
        -input "$SMOKE_HDFS_DIR/in" -output "$SMOKE_HDFS_DIR/out" -mapper 'sh -c "cat && sleep 60"' -reducer cat;
        echo $? > exited; } > log 2>&1 &
      - {run: sh running, retries: 60, delay: 2}
      - sh move away
      - run: ls
        expect:
          - {exact_line: exited, negate: true, severity: error, say: the job ended before the failover did}
      - until [ -s exited ]; do sleep 1; done; cat log >&2; exit "$(< exited)"
      - fs: -text $SMOKE_HDFS_DIR/out/part-*
        expect:
          - ignore_whitespace: {command: LC_ALL=C sort numbers}
      - *back
    cleanup: [*back]
