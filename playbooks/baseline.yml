---
- name: Record the cluster before an upgrade
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  roles:
    - role: clustersmoke.hadoop.smoke
      vars:
        __smoke_purpose: baseline
