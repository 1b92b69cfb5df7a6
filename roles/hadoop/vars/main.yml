---
__hadoop_marker: "{{ hadoop_root }}/provisioned-by-clustersmoke"
__hadoop_profile: /etc/profile.d/clustersmoke-hadoop.sh
__hadoop_home: "{{ hadoop_root }}/current"
__hadoop_release: "{{ hadoop_root }}/releases/hadoop-{{ hadoop_version }}"
__hadoop_conf: "{{ hadoop_root }}/conf"
__hadoop_data: "{{ hadoop_root }}/data"
__hadoop_control: "{{ hadoop_root }}/control"
__hadoop_accounts: [hdfs, yarn, mapred]

__hadoop_master: "{{ groups[hadoop_masters_group] | first }}"
__hadoop_workers: "{{ groups[hadoop_workers_group] }}"
__hadoop_is_master: "{{ inventory_hostname == __hadoop_master }}"
__hadoop_daemons: >-
  {{ (['namenode', 'secondarynamenode', 'resourcemanager', 'historyserver'] if __hadoop_is_master else [])
     + (['datanode', 'nodemanager'] if inventory_hostname in __hadoop_workers else []) }}

# Apache's defaults, before hadoop_port_offset. A daemon's own name stands for its web port.
__hadoop_ports:
  namenode: 9870
  namenode_rpc: 8020
  secondarynamenode: 9868
  datanode: 9864
  datanode_data: 9866
  datanode_rpc: 9867
  resourcemanager: 8088
  resourcemanager_scheduler: 8030
  resourcemanager_tracker: 8031
  resourcemanager_rpc: 8032
  resourcemanager_admin: 8033
  nodemanager: 8042
  nodemanager_localizer: 8040
  nodemanager_rpc: 8041
  shuffle: 13562
  historyserver: 19888
  historyserver_rpc: 10020
  historyserver_admin: 10033
__hadoop_port: >-
  {{ dict(__hadoop_ports | zip(__hadoop_ports.values() | map('int') | batch(1) | map('sum', start=hadoop_port_offset | int))) }}
