---
- name: Smoke-test the cluster
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  roles:
    - clustersmoke.hadoop.smoke
