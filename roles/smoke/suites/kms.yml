---
name: kms
description: Each KMS, and a file in an encryption zone. SMOKE_KMS_DIR names a folder in one. It creates no key.
service:
  order: 7
  address: SMOKE_KMS_URI
  when: {hadoop.security.key.provider.path: kms://.*}
  variables: {SMOKE_KMS_URI: hadoop.security.key.provider.path}
  on_hadoop: true
  place: SMOKE_KMS_DIR
  makes: encrypted file
  right: a login to the KMS
requires: [kms]
parallel: true
x-right: &right the right to write in SMOKE_KMS_DIR, and DECRYPT_EEK on its key
tests:
  - name: every KMS answers
    steps:
      - facts: services.kms.instances
        expect:
          - {each: fault, exact: "", say: "the {name} {fault}", next: "ssh {host} pgrep -af kms"}

  - name: a file in an encryption zone comes back
    requires: [hdfs]
    next: hadoop key list -metadata
    steps:
      - service: kms round-trip $SMOKE_NAME seed$SMOKE_SEED
        right: *right
        expect:
          - {each: key, exact: "", negate: true, severity: skip, say: no folder of the run's is in a zone; name one in SMOKE_KMS_DIR}
          - where: key
            each: read
            exact: {command: printf %s "seed$SMOKE_SEED"}
            unknown: skip
            say: "a file under the key {key} comes back changed"
    cleanup:
      - service: kms remove $SMOKE_NAME

  - name: the canary can be decrypted
    requires: [hdfs]
    when: baseline != null && baseline.canaries.kms != null
    next: hadoop key list -metadata
    files:
      recorded: {facts: baseline.canaries.kms}
    steps:
      - service: kms read-canary $SMOKE_KMS_CANARY
        right: *right
        expect:
          - {json: {command: cat recorded}, say: the encrypted file from before the upgrade is gone or changed}

  # Where smoke_hdfs_dir is in a zone, the canaries in HDFS are encrypted already.
  - name: a file is left in the encryption zone
    id: kms
    during: baseline
    when: contains(services.kms.canary, '/')
    steps:
      - service: kms write-canary $SMOKE_KMS_CANARY
        right: *right

  - name: the canary in the encryption zone is removed
    during: forget_baseline
    when: contains(services.kms.canary, '/')
    steps:
      - service: kms remove $SMOKE_KMS_CANARY
        right: *right
