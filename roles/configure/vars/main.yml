---
__configure_worker_bind: "{{ 'localhost' if hadoop_loopback_only | bool else '0.0.0.0' }}"
__configure_agent: "{{ '-javaagent:' ~ __hadoop_home ~ '/share/loopback/agent.jar' if hadoop_loopback_only | bool else '' }}"
__configure_task_options: "-Xmx{{ (hadoop_task_memory_mb | int * 0.75) | int }}m {{ hadoop_jvm_options }}"

__configure_overrides:
  core-site: "{{ hadoop_core_site }}"
  hdfs-site: "{{ hadoop_hdfs_site }}"
  yarn-site: "{{ hadoop_yarn_site }}"
  mapred-site: "{{ hadoop_mapred_site }}"
  capacity-scheduler: "{{ hadoop_capacity_scheduler }}"
