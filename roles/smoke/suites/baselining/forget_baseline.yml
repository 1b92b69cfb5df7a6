---
name: canaries
tests:
  - name: the canaries are removed
    id: canaries
    requires: [hdfs]
    files:
      folder: {facts: run.canary_folder}
    setup:
      - '[[ $(< folder) ]] || echo "${SMOKE_HDFS_DIR%/*/*}/clustersmoke-baseline" > folder'
    steps:
      # Only canaries, and then the folder only if that left it empty.
      - hdfs dfs -rm -f -skipTrash "$(< folder)/canary-*"
      - if hdfs dfs -test -e "$(< folder)"; then hdfs dfs -rmdir "$(< folder)"; fi
