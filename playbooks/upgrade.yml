---
- name: Move a provisioned cluster to another release
  hosts: >-
    {{ [hadoop_masters_group | default('hadoop_masters'), hadoop_workers_group | default('hadoop_workers'),
        hadoop_clients_group | default('hadoop_clients')] }}
  gather_facts: false
  become: "{{ hadoop_system_wide | bool }}"
  any_errors_fatal: true
  roles:
    - clustersmoke.hadoop.upgrade
