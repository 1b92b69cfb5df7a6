---
- name: Provision the cluster
  ansible.builtin.import_playbook: ../../playbooks/provision.yml
  vars:
    ansible_user: admin
    ansible_pipelining: true
    hadoop_core_site:
      hadoop.proxyuser.batch.hosts: "*"
      hadoop.proxyuser.batch.users: "*"
