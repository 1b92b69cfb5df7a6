---
- name: Remove the baseline's canaries, and set its file aside
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  roles:
    - role: clustersmoke.hadoop.smoke
      vars:
        __smoke_purpose: forget_baseline
