---
- name: Provision the cluster with Kerberos, beside which the tests start the other services
  ansible.builtin.import_playbook: ../secure/converge.yml
  vars:
    hadoop_core_site:
      hadoop.proxyuser.hive.hosts: "*"
      hadoop.proxyuser.hive.users: "*"
      hadoop.proxyuser.httpfs.hosts: "*"
      hadoop.proxyuser.httpfs.users: "*"
