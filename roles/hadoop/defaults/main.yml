---
hadoop_version: 3.5.0
hadoop_archive: ""
hadoop_archive_checksum: ""
hadoop_maven_jobs_version: 3.4.2
hadoop_cache_dir: >-
  {{ lookup('ansible.builtin.env', 'XDG_CACHE_HOME') or lookup('ansible.builtin.env', 'HOME') ~ '/.cache' }}/clustersmoke

hadoop_root: /opt/hadoop-test
hadoop_java_home: ""
hadoop_system_wide: true
hadoop_loopback_only: false

hadoop_clients_group: hadoop_clients
hadoop_masters_group: hadoop_masters
hadoop_workers_group: hadoop_workers

hadoop_port_offset: 0
hadoop_daemon_heap_mb: 512
hadoop_node_memory_mb: 4096
hadoop_task_memory_mb: 512
hadoop_jvm_options: -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData

hadoop_core_site: {}
hadoop_hdfs_site: {}
hadoop_yarn_site: {}
hadoop_mapred_site: {}
hadoop_capacity_scheduler: {}

hadoop_zookeeper: ""
hadoop_kerberos_realm: ""
hadoop_keys_dir: /etc/hadoop-keys
hadoop_keystore_password: ""
