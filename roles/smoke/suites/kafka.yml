---
name: kafka
description: Each broker, the partitions' state, and a round trip through a new topic.
service:
  order: 5
  address: SMOKE_KAFKA_SERVERS
  commands: {SMOKE_KAFKA_TOPICS: [kafka-topics, kafka-topics.sh]}
  files: [client.properties, kafka-client.conf, producer.properties, consumer.properties]
  makes: topic
  right: a login to Kafka, as SMOKE_KAFKA_CONFIG sets it up
  next: kafka-topics --bootstrap-server BROKER --list
requires: [kafka]
parallel: true
x-right: &right CREATE, DELETE, WRITE and READ on topics whose names start with clustersmoke-
x-group-right: &group-right READ on groups whose names start with clustersmoke-
tests:
  - name: every broker answers
    steps:
      - facts: services.kafka.instances
        expect:
          - {each: fault, exact: "", say: "the {name} {fault}", next: "ssh {host} pgrep -af kafka.Kafka"}

  - name: every broker runs the same release
    strict: true
    steps:
      - facts: services.kafka.instances[?version]
        expect:
          - each: version == wanted_version
            json: true
            allow_empty: true
            say: "the broker runs another release: it speaks {version}, not {wanted_version}"

  - name: no partition is offline or under-replicated
    next: kafka-topics --bootstrap-server BROKER --describe --under-replicated-partitions
    steps:
      - facts: services.kafka.troubles
        expect:
          - {id: in_sync, each: count, number: 0, about: name, allow_empty: true, say: "{text}"}
      # Kafka leaves out, without a word, the topics that this account may not describe.
      - facts: services.kafka
        expect:
          - id: seen
            each: topics
            number: {min: 1}
            severity: warn
            say: no topic was checked; if there are any, this account needs DESCRIBE on them

  - name: messages come back exactly
    cleanup_timeout: 60
    steps:
      - service: kafka round-trip $SMOKE_NAME seed$SMOKE_SEED
        right: *right
        expect:
          - {each: failure, exact: "", say: "the broker takes or gives no message: {failure}"}
          - where: "!failure"
            each: received == sent
            json: true
            allow_empty: true
            say: "the broker gives back other messages than it got: {length(received)} of {length(sent)}, from {received[0]}"
    cleanup:
      - service: kafka remove $SMOKE_NAME

  - name: most of the topics are still there
    when: baseline != null
    next: kafka-topics --bootstrap-server BROKER --list
    steps:
      - facts: baseline.losses[?service == 'kafka']
        expect:
          - {id: most, where: is_gone, each: percent, number: {max: 50}, allow_empty: true, unknown: skip, partial: true, say: "{text}"}
          - {id: some, where: "percent <= `50` || !is_gone", each: percent, number: {max: 20}, allow_empty: true, severity: warn, say: "{text}"}

  - name: the canary has its messages
    when: baseline != null && baseline.canaries.kafka != null
    otherwise: no baseline has its canary
    files:
      recorded: {facts: baseline.canaries.kafka}
    steps:
      - service: kafka read-canary $SMOKE_KAFKA_CANARY
        right: *right
        expect:
          - {json: {command: cat recorded}, say: the messages from before the upgrade are gone or changed}

  - name: the canary's group has its offset
    # Where a broker does not tell, offsets may last only a day.
    when: >-
      baseline != null && baseline.canaries.offset != null && sum([baseline.age_minutes, `15`]) < min(map(
      &(offsets_kept_minutes || `1440`), [services.kafka.instances, baseline.before.services.kafka.instances][]))
    otherwise: no baseline has an offset that cannot have expired
    files:
      recorded: {facts: baseline.canaries.offset}
    steps:
      - service: kafka read-offset $SMOKE_KAFKA_CANARY
        right: *group-right
        expect:
          - {json: {command: cat recorded}, say: the offset that was committed before the upgrade is gone or changed}

  - name: messages that never expire are left in Kafka
    id: kafka
    during: baseline
    steps:
      - service: kafka write-canary $SMOKE_KAFKA_CANARY
        right: *right
        expect:
          - {json: 10, query: length(@), say: the new topic does not give its messages}

  - name: an offset is committed in them
    id: offset
    during: baseline
    steps:
      - service: kafka write-offset $SMOKE_KAFKA_CANARY
        right: *group-right
        expect:
          - {json: 1, query: length(@), say: the new group does not give its offset}

  - name: the canary in Kafka is removed
    during: forget_baseline
    steps:
      - service: kafka remove $SMOKE_KAFKA_CANARY
        right: *right
