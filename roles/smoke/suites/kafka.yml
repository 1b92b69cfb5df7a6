---
name: kafka
description: The partitions' state, and a round trip through a new topic.
service:
  order: 5
  address: SMOKE_KAFKA_SERVERS
  commands: {SMOKE_KAFKA_TOPICS: [kafka-topics, kafka-topics.sh]}
  files: [client.properties, kafka-client.conf, producer.properties]
requires: [kafka]
parallel: true
files:
  # usage: kafka TOOL OPTION_FOR_SETTINGS ARGUMENTS...
  kafka: |
    if [[ ${SMOKE_PRINCIPAL:-} && ${KAFKA_OPTS:-} != *auth.login.config* ]]; then
      echo 'KafkaClient { com.sun.security.auth.module.Krb5LoginModule required useTicketCache=true; };' > jaas.conf
      export KAFKA_OPTS="${KAFKA_OPTS:-} -Djava.security.auth.login.config=jaas.conf"
    fi
    tool=${SMOKE_KAFKA_TOPICS%topics*}$1${SMOKE_KAFKA_TOPICS##*topics}
    "$tool" --bootstrap-server "$SMOKE_KAFKA_SERVERS" "$2" "${SMOKE_KAFKA_CONFIG:-/dev/null}" "${@:3}"
  # Lists the partitions that lack a leader or a replica, with the brokers that they lack.
  lacking: |
    / *Partition: / {
      for (i = 1; i < NF; i++) field[$i] = $(i + 1)
      if (field["Leader:"] ~ /none|-1/) offline++
      for (n = split(field["Replicas:"], replicas, ","); n; n--)
        if (!index("," field["Isr:"] ",", "," replicas[n] ",")) behind[replicas[n]]++
    }
    END {
      if (offline) print offline, "partitions are offline"
      for (broker in behind) print "broker", broker, "is out of sync for", behind[broker], "partitions"
    }
tests:
  - name: no partition is offline or under-replicated
    jobs: 0
    retries: 2
    delay: 5
    next: kafka-topics --bootstrap-server BROKER --describe --under-replicated-partitions
    steps:
      - run: bash kafka topics --command-config --describe | tee described | awk -f lacking | paste -sd';'
        right: DESCRIBE on the topics
        expect:
          - {exact: "", say: partitions}
      # Kafka leaves out, without a word, the topics that this account may not describe.
      - run: grep -c PartitionCount described
        rc: [0, 1]
        expect:
          - {number: {min: 1}, severity: warn, say: "no topic was checked; if there are any, this account needs DESCRIBE on them"}

  - name: messages come back exactly
    needs: [no partition is offline or under-replicated]
    jobs: 0
    cleanup_timeout: 40
    setup:
      - seq -f "$SMOKE_SEED message %g" 100 > messages
    steps:
      - run: bash kafka topics --command-config --create --topic "$SMOKE_NAME" --partitions 1 --config min.insync.replicas=1
        right: CREATE and DELETE on topics whose names start with clustersmoke-
      - run: bash kafka console-producer --producer.config --topic "$SMOKE_NAME" --sync --request-required-acks all < messages
        right: WRITE on topics whose names start with clustersmoke-
      # One more than was sent, so that a duplicate shows. Naming the partition leaves no consumer group behind.
      - run: >-
          bash kafka console-consumer --consumer.config --topic "$SMOKE_NAME" --partition 0 --offset earliest
          --max-messages 101 --timeout-ms 10000 --consumer-property enable.auto.commit=false
        right: READ on topics whose names start with clustersmoke-
        expect:
          - exact: {command: cat messages}
    cleanup:
      - bash kafka topics --command-config --delete --if-exists --topic "$SMOKE_NAME"
