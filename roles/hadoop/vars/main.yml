---
__hadoop_root: "{{ __hadoop_resolved.stdout }}"
__hadoop_marker: "{{ __hadoop_root }}/provisioned-by-clustersmoke"
__hadoop_profile: /etc/profile.d/clustersmoke-hadoop.sh
__hadoop_home: "{{ __hadoop_root }}/current"
__hadoop_release: "{{ __hadoop_root }}/releases/hadoop-{{ hadoop_version }}"
__hadoop_conf: "{{ __hadoop_root }}/conf"
__hadoop_data: "{{ __hadoop_root }}/data"
__hadoop_control: "{{ __hadoop_root }}/control"
__hadoop_accounts: [hdfs, yarn, mapred]

__hadoop_is_ha: "{{ hadoop_zookeeper | length > 0 }}"
__hadoop_is_secure: "{{ hadoop_kerberos_realm | length > 0 }}"
__hadoop_scheme: "{{ 'https' if __hadoop_is_secure else 'http' }}"
__hadoop_master: "{{ groups[hadoop_masters_group] | first }}"
__hadoop_masters: "{{ groups[hadoop_masters_group][: (2 if __hadoop_is_ha else 1)] }}"
__hadoop_workers: "{{ groups[hadoop_workers_group] }}"
__hadoop_journals: "{{ __hadoop_workers[:3] if __hadoop_is_ha else [] }}"
__hadoop_is_master: "{{ inventory_hostname == __hadoop_master }}"
__hadoop_master_daemons: [namenode, "{{ 'zkfc' if __hadoop_is_ha else 'secondarynamenode' }}", resourcemanager]
__hadoop_daemons: >-
  {{ (__hadoop_master_daemons if inventory_hostname in __hadoop_masters else [])
     + (['historyserver'] if __hadoop_is_master else [])
     + (['journalnode'] if inventory_hostname in __hadoop_journals else [])
     + (['datanode', 'nodemanager'] if inventory_hostname in __hadoop_workers else []) }}

# Apache's defaults, before hadoop_port_offset. A daemon's own name stands for its web port.
__hadoop_ports:
  namenode: "{{ 9871 if __hadoop_is_secure else 9870 }}"
  namenode_rpc: 8020
  secondarynamenode: "{{ 9869 if __hadoop_is_secure else 9868 }}"
  datanode: "{{ 9865 if __hadoop_is_secure else 9864 }}"
  journalnode: "{{ 8481 if __hadoop_is_secure else 8480 }}"
  journalnode_rpc: 8485
  zkfc: 8019
  datanode_data: 9866
  datanode_rpc: 9867
  resourcemanager: "{{ 8090 if __hadoop_is_secure else 8088 }}"
  resourcemanager_scheduler: 8030
  resourcemanager_tracker: 8031
  resourcemanager_rpc: 8032
  resourcemanager_admin: 8033
  nodemanager: "{{ 8044 if __hadoop_is_secure else 8042 }}"
  nodemanager_localizer: 8040
  nodemanager_rpc: 8041
  shuffle: 13562
  historyserver: "{{ 19890 if __hadoop_is_secure else 19888 }}"
  historyserver_rpc: 10020
  historyserver_admin: 10033
__hadoop_port: >-
  {{ dict(__hadoop_ports | zip(__hadoop_ports.values() | map('int') | batch(1) | map('sum', start=hadoop_port_offset | int))) }}
