---
- name: Record a good cluster's output as suites' expected files
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  roles:
    - role: clustersmoke.hadoop.smoke
      vars:
        __smoke_purpose: record
