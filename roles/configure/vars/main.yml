---
__configure_worker_bind: "{{ 'localhost' if hadoop_loopback_only | bool else '0.0.0.0' }}"
__configure_agents: -javaagent:{{ __hadoop_home }}/share/agents
__configure_agent: "{{ __configure_agents ~ '/LoopbackOnly.jar' if hadoop_loopback_only | bool else '' }}"
__configure_no_native: "{{ __configure_agents ~ '/NoOwnerCheck.jar' if __hadoop_is_secure and not hadoop_archive else '' }}"
__configure_task_options: "-Xmx{{ (hadoop_task_memory_mb | int * 0.75) | int }}m {{ hadoop_jvm_options }} {{ __configure_no_native }}"

__configure_overrides:
  core-site: "{{ hadoop_core_site }}"
  hdfs-site: "{{ hadoop_hdfs_site }}"
  yarn-site: "{{ hadoop_yarn_site }}"
  mapred-site: "{{ hadoop_mapred_site }}"
  capacity-scheduler: "{{ hadoop_capacity_scheduler }}"
