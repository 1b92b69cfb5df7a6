---
name: record
tests:
  - name: canaries are written, and the listed files hashed
    requires: [hdfs]
    jobs: 0
    when: length(hdfs.active[?cluster_id]) == length(hdfs.nameservices)
    otherwise: the cluster's identity could not be read
    files:
      helper.jar: {file: ../../files/helper.jar}
      folder: {facts: run.canary_folder}
      nodes: {facts: "hdfs.datanodes[?condition == 'ok'].address | [:200]"}
      listed: {facts: run.listed_paths}
    steps:
      - run: hadoop jar helper.jar record folder nodes listed
        expect:
          - each: sha256
            regexp: "[0-9a-f]{64}"
